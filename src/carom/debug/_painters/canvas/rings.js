// Turns a figure into rings of points whose insides are its fill and its stroke.
({ NODE, FIGURE_HEAD, LINE, DOT }, sag) => {
  /** Adds points along an arc. They lie a little outside it, so that the chords keep its area. */
  function addArc(points, x, y, radius, start, sweep) {
    const steps = Math.max(2, Math.ceil(sweep * Math.max(1.2, Math.sqrt(radius / (8 * sag)))));
    const step = sweep / steps, outer = radius * Math.sqrt(step / Math.sin(step));
    for (let k = 0; k <= steps; k++) points.push(x + outer * Math.cos(start + k * step), y + outer * Math.sin(start + k * step));
  }

  /** Returns a path's corners in pixels about the figure's middle, with no corner twice in a row. */
  function corners(data, figure, path, scale) {
    const points = [];
    for (let node = path + 2; node < path + 2 + NODE * data[path + 1]; node += NODE) {
      const x = (data[node] - data[figure + 1]) * scale, y = (data[node + 1] - data[figure + 2]) * scale;
      if (data[node + 2] > 0) addArc(points, x, y, data[node + 2] * scale, data[node + 3], data[node + 4]);
      else points.push(x, y);
    }
    const kept = [];
    const differs = (k, other) => !(Math.abs(points[k] - kept[other]) + Math.abs(points[k + 1] - kept[other + 1]) < 1e-3);
    for (let k = 0; k < points.length; k += 2) {
      const closes = k && k === points.length - 2 && data[path] !== LINE && !differs(k, 0);
      if (differs(k, kept.length - 2) && !closes) kept.push(points[k], points[k + 1]);
    }
    return kept;
  }

  function reversed(points) {
    return points.map((_, k) => points[points.length - 2 - k + 2 * (k & 1)]);
  }

  /** Returns the ring that runs `half` to the right of a ring, with a point at each sharp outer corner. */
  function offsetRing(points, half) {
    const ring = [], count = points.length;
    let ax = points[0] - points[count - 2], ay = points[1] - points[count - 1];
    let length = Math.sqrt(ax * ax + ay * ay);
    (ax /= length), (ay /= length);
    for (let k = 0; k < count; k += 2) {
      const x = points[k], y = points[k + 1];
      let bx = points[(k + 2) % count] - x, by = points[(k + 3) % count] - y;
      length = Math.sqrt(bx * bx + by * by);
      (bx /= length), (by /= length);
      const cosine = ax * bx + ay * by;
      if (cosine > 0.7) {
        ring.push(x + (half * (ay + by)) / (1 + cosine), y - (half * (ax + bx)) / (1 + cosine));
      } else {
        ring.push(x + half * ay, y - half * ax);
        const reach = (1.2 * half) / Math.sqrt(2 - 2 * cosine);
        if (ax * by - ay * bx > -1e-9) ring.push(x + reach * (ax - bx), y + reach * (ay - by));
        ring.push(x + half * by, y - half * bx);
      }
      (ax = bx), (ay = by);
    }
    return ring;
  }

  function disc(x, y, radius) {
    const ring = [];
    addArc(ring, x, y, radius, 0, 2 * Math.PI);
    return ring.slice(2);
  }

  /** Returns the rings of a figure's fill, and those of its strokes and dots. */
  function outline(data, figure, scale, width, stroked, dot) {
    const inside = [], strokes = [];
    for (let path = figure + FIGURE_HEAD; path < figure + data[figure]; path += 2 + NODE * data[path + 1]) {
      const role = data[path], points = corners(data, figure, path, scale);
      if (role < LINE) inside.push(points);
      if (role < LINE && !stroked) continue;
      if (role === DOT) strokes.push(disc(points[0], points[1], Math.max(dot, width / 2)));
      else if (points.length === 2) strokes.push(disc(points[0], points[1], width / 2));
      else if (role === LINE) strokes.push(offsetRing(points.concat(reversed(points).slice(2, -2)), width / 2));
      else for (const way of [points, reversed(points)]) strokes.push(offsetRing(way, width / 2));
    }
    return { inside, strokes };
  }

  return outline;
}
