// Works out how much of each pixel some rings cover. Each edge adds the signed area to its right to a grid, and a running
// sum along each row is then the coverage.
() => {
  const SIDE = 80, MIDDLE = 40; // rings lie within this grid
  const cover = new Int32Array(SIDE * SIDE); // a whole pixel is 2 ** 16

  /** Adds to `cover` the area that lies to the right of an edge: positive going down, negative going up. */
  function addEdge(x0, y0, x1, y1) {
    if (y0 === y1) return;
    const down = y0 < y1, sign = down ? 65536 : -65536, slope = (x1 - x0) / (y1 - y0), end = down ? y1 : y0;
    let x = down ? x0 : x1, y = down ? y0 : y1;
    for (let row = y | 0; y < end; row++) {
      const below = end < row + 1 ? end : row + 1, next = x + slope * (below - y), height = sign * (below - y);
      const low = x < next ? x : next, high = x < next ? next : x;
      let column = low | 0, cell = row * SIDE + column;
      if (high <= column + 1) {
        const beyond = (height * (0.5 * (low + high) - column)) | 0;
        cover[cell] += (height | 0) - beyond;
        cover[cell + 1] += beyond;
      } else {
        const rise = height / (high - low);
        for (let from = low; from < high; from = ++column, cell++) {
          const to = high < column + 1 ? high : column + 1, part = rise * (to - from);
          const beyond = (part * (0.5 * (from + to) - column)) | 0;
          cover[cell] += (part | 0) - beyond;
          cover[cell + 1] += beyond;
        }
      }
      (x = next), (y = below);
    }
  }

  /**
   * Writes the bitmap of rings, turned by a unit vector and moved by less than a pixel, to `out` from `at` on.
   * It is its own length, the length of its start up to the last wholly covered pixel, and then the pixels, those first.
   * A pixel is its place in rows of `stride`, times 256, plus its coverage.
   */
  function rasterize(rings, x, y, cos, sin, stride, out, at) {
    let minX = SIDE, minY = SIDE, maxX = 0, maxY = 0;
    for (const ring of rings) {
      for (let k = -2, lastX = 0, lastY = 0; k < ring.length; k += 2) {
        const point = k < 0 ? ring.length - 2 : k;
        const px = MIDDLE + x + cos * ring[point] - sin * ring[point + 1];
        const py = MIDDLE + y + sin * ring[point] + cos * ring[point + 1];
        if (k >= 0) addEdge(lastX, lastY, px, py);
        (lastX = px), (lastY = py);
        (minX = px < minX ? px : minX), (maxX = px > maxX ? px : maxX);
        (minY = py < minY ? py : minY), (maxY = py > maxY ? py : maxY);
      }
    }
    let end = at + 2, solidEnd = end;
    for (let row = minY | 0; row < maxY; row++) {
      for (let column = (minX | 0) - 1, sum = 0; column < maxX + 2; column++) {
        sum += cover[row * SIDE + column];
        cover[row * SIDE + column] = 0;
        const alpha = Math.min(255, (Math.abs(sum) + 128) >> 8);
        if (!alpha) continue;
        const pixel = (((row - MIDDLE) * stride + column - MIDDLE) << 8) | alpha;
        const place = alpha === 255 ? solidEnd++ : end;
        out[end++] = out[place];
        out[place] = pixel;
      }
    }
    (out[at] = end - at), (out[at + 1] = solidEnd - at);
    return end;
  }

  return { rasterize, LONGEST: SIDE * SIDE };
}
