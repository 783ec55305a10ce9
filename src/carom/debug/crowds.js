// Paints a crowd of small marks straight into pixels, and hands them to the canvas as one image: a browser spends
// several microseconds on a path, however small it is.
//
// Poses are rounded so that no point moves by more than about a third of a pixel, and each pose's pixels are kept as a
// stamp for later frames. painter.js describes the buffer.
(outline, stamper) => {
  "use strict";
  const { stamp, LONGEST } = stamper;
  const RECORD = 8, NODE = 5, HEAD = 5;
  const LARGEST = 24, LARGEST_DOT = 8, WIDEST_PEN = 3; // of a small mark, in pixels; the first two are radii
  const REACH = 36, BORDER = 2 * REACH; // the image has a border, so that no stamp needs clipping
  const FEWEST = 64, PIXELS_A_MARK = 1200; // a smaller or thinner crowd does not repay the image
  const PHASES = 3, MOST_TURNS = 320, POSES = PHASES * PHASES * MOST_TURNS;
  const ROOM = 1 << 21, MOST_LOOKS = 1 << 14; // past these, all the stamps are forgotten
  const LITTLE_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 1;

  const looks = new Map(); // by a figure's serial number: how it was last painted
  const places = new Map(); // by look and pose: where the stamps of its inside and its ink are
  let stamps = null, used = 0, lookCount = 0;
  let layer = null, image = null, pixels = null, stride = 0;

  /** Returns the context's transform if it only zooms and moves, or null. */
  function uprightTransform(context) {
    const transform = context.getTransform();
    const { a, b, c, d } = transform;
    return LITTLE_ENDIAN && a === d && a > 0 && !b && !c ? transform : null;
  }

  /** Returns the end of the run of small marks that starts at `at`. */
  function runEnd(data, at, to, zoom, dot) {
    for (; at < to && data[at] >= 0 && dot * zoom <= LARGEST_DOT; at += RECORD) {
      const radius = data[data[at] + 3] * zoom, squared = data[at + 3] * data[at + 3] + data[at + 4] * data[at + 4];
      if (!(radius * radius * squared <= LARGEST * LARGEST && data[at + 7] * zoom <= WIDEST_PEN)) break;
    }
    return at;
  }

  function isCrowd({ width, height }, from, to) {
    const count = (to - from) / RECORD;
    return count >= FEWEST && count * PIXELS_A_MARK >= width * height && width <= 16384;
  }

  function forget() {
    looks.clear();
    places.clear();
    used = lookCount = 0;
  }

  function lookOf(data, figure, scale, width, stroked, dot) {
    let look = looks.get(data[figure + 4]);
    if (look?.width === width && look.stroked === stroked && look.dot === dot) {
      if (Math.abs(look.scale - scale) <= 1e-6 * scale) return look;
    }
    const round = data[figure] === HEAD + 2 + NODE && data[figure + HEAD + 1] === 1;
    const turns = round ? 1 : 4 * Math.ceil(Math.PI * Math.max(1, data[figure + 3] * scale)); // quarters are exact
    look = { id: lookCount++, scale, width, stroked, dot, turns, ...outline(data, figure, scale, width, stroked, dot) };
    looks.set(data[figure + 4], look);
    return look;
  }

  function placeOf(look, turn, phaseX, phaseY) {
    const key = look.id * POSES + (turn * PHASES + phaseY) * PHASES + phaseX;
    let place = places.get(key);
    if (place === undefined) {
      places.set(key, (place = used));
      const angle = (2 * Math.PI * turn) / look.turns, cos = Math.cos(angle), sin = Math.sin(angle);
      for (const rings of [look.inside, look.ink]) {
        used = stamp(rings, phaseX / PHASES, phaseY / PHASES, cos, sin, stride, stamps, used);
      }
    }
    return place;
  }

  /** Lays a stamp on the image, whose colours are not multiplied by alpha. */
  function press(place, origin, color) {
    const target = pixels, source = stamps, opacity = (color & 255) + 1;
    const rgb = (color >>> 24) | ((color >> 8) & 0xff00) | ((color & 0xff00) << 8);
    for (let k = place + 1, end = place + source[place]; k < end; k++) {
      const entry = source[k], at = (origin + (entry >> 8)) | 0, old = target[at];
      const alpha = Math.imul(entry & 255, opacity) >> 8;
      target[at] = old === 0 ? rgb | (alpha << 24) : over(rgb, alpha, old);
    }
  }

  function over(rgb, alpha, old) {
    const total = alpha + (((old >>> 24) * (255 - alpha) * 257 + 32768) >> 16), share = total ? ((alpha << 8) / total) | 0 : 0;
    const redBlue = (Math.imul(rgb & 0xff00ff, share) + Math.imul(old & 0xff00ff, 256 - share) + 0x800080) >>> 8;
    const green = ((rgb & 0xff00) * share + (old & 0xff00) * (256 - share) + 0x8000) >> 8;
    return (redBlue & 0xff00ff) | (green & 0xff00) | (total << 24);
  }

  /** Returns the box around the middles of the marks that it painted. */
  function paintMarks(data, from, to, { a: zoom, e: shiftX, f: shiftY }, dot, width, height) {
    let left = width, top = height, right = 0, bottom = 0;
    for (let at = from; at < to; at += RECORD) {
      const figure = data[at] | 0, cos = data[at + 3] * zoom, sin = data[at + 4] * zoom;
      const x = shiftX + zoom * data[at + 1] + cos * data[figure + 1] - sin * data[figure + 2];
      const y = shiftY + zoom * data[at + 2] + sin * data[figure + 1] + cos * data[figure + 2];
      if (!(x > -REACH && y > -REACH && x < width + REACH - 1 && y < height + REACH - 1)) continue;
      if (used + 2 * LONGEST > ROOM || lookCount === MOST_LOOKS) forget();
      const fill = data[at + 5] | 0, stroke = data[at + 6] | 0;
      const look = lookOf(data, figure, Math.sqrt(cos * cos + sin * sin), data[at + 7] * zoom, stroke !== 0, dot * zoom);
      const turn = look.turns === 1 ? 0 : ((Math.atan2(sin, cos) / (2 * Math.PI) + 1) * look.turns + 0.5) | 0;
      const stepsX = ((x + BORDER) * PHASES + 0.5) | 0, stepsY = ((y + BORDER) * PHASES + 0.5) | 0;
      const place = placeOf(look, turn % look.turns, stepsX % PHASES, stepsY % PHASES);
      const origin = (((stepsY / PHASES) | 0) * stride + ((stepsX / PHASES) | 0)) | 0;
      if (fill) press(place, origin, fill);
      press(place + stamps[place], origin, stroke || fill);
      (left = x < left ? x : left), (right = x > right ? x : right);
      (top = y < top ? y : top), (bottom = y > bottom ? y : bottom);
    }
    return [left, top, right, bottom].map(Math.round);
  }

  function paint(context, data, from, to, transform, dot) {
    const { width, height } = context.canvas;
    if (layer?.canvas.width !== width || layer.canvas.height !== height) {
      layer = new OffscreenCanvas(width, height).getContext("2d");
      image = layer.createImageData((stride = width + 2 * BORDER), height + 2 * BORDER);
      pixels = new Int32Array(image.data.buffer);
      stamps ??= new Int32Array(ROOM);
      forget();
    }
    const [left, top, right, bottom] = paintMarks(data, from, to, transform, dot, width, height);
    const x = Math.max(left - REACH, 0), w = Math.min(right + REACH, width) - x;
    const y = Math.max(top - REACH, 0), h = Math.min(bottom + REACH, height) - y;
    if (w > 0 && h > 0) {
      layer.putImageData(image, -BORDER, -BORDER, x + BORDER, y + BORDER, w, h);
      context.resetTransform();
      context.drawImage(layer.canvas, x, y, w, h, x, y, w, h);
      context.setTransform(transform);
    }
    for (let row = top + BORDER - REACH; row < bottom + BORDER + REACH; row++) {
      pixels.fill(0, row * stride + left + BORDER - REACH, row * stride + right + BORDER + REACH);
    }
  }

  return { uprightTransform, runEnd, isCrowd, paint };
}
