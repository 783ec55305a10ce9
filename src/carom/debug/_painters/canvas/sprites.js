// Paints a batch of small marks as sprites, straight into pixels, and hands them to the canvas as one image. A browser
// spends several microseconds on a path, however small it is.
//
// The image is made one band at a time, because marks scattered over the whole of it would miss the processor's cache.
({ RECORD }, bitmaps) => {
  const LARGEST = 24, LARGEST_DOT = 8, WIDEST_LINE = 3; // of a small mark, in pixels; the first two are radii
  const REACH = 36, BORDER = 2 * REACH; // a band has a border, so that no bitmap needs clipping
  const BAND = 100; // rows
  const FEWEST = 64, PIXELS_A_MARK = 1200; // for fewer or sparser marks, paths are quicker
  const LITTLE_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 1;

  const layers = { clear: null, opaque: null };
  let band = null, pixels = null;
  let circles = new Float32Array(0); // for each mark: its middle's x and y in pixels, and how far it reaches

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
      if (!(radius * radius * squared <= LARGEST * LARGEST && data[at + 7] * zoom <= WIDEST_LINE)) break;
    }
    return at;
  }

  function isWorthBatching({ width, height }, from, to) {
    const count = (to - from) / RECORD;
    return count >= FEWEST && count * PIXELS_A_MARK >= width * height && width <= 16384;
  }

  /** Fills in `circles`, and returns the part of `box` that the marks reach. A mark outside `box` reaches nowhere. */
  function locate(data, from, to, { a: zoom, e: shiftX, f: shiftY }, dot, [minX, minY, maxX, maxY]) {
    if (circles.length < (3 * (to - from)) / RECORD) circles = new Float32Array((6 * (to - from)) / RECORD);
    const found = circles;
    let left = maxX, top = maxY, right = minX, bottom = minY;
    for (let at = from, circle = 0; at < to; at += RECORD, circle += 3) {
      const figure = data[at] | 0, cos = data[at + 3] * zoom, sin = data[at + 4] * zoom;
      const x = shiftX + zoom * data[at + 1] + cos * data[figure + 1] - sin * data[figure + 2];
      const y = shiftY + zoom * data[at + 2] + sin * data[figure + 1] + cos * data[figure + 2];
      const reach = data[figure + 3] * Math.sqrt(cos * cos + sin * sin) + Math.max(data[at + 7], dot) * zoom + 1.5;
      const shows = x + reach > minX && y + reach > minY && x - reach < maxX && y - reach < maxY;
      (found[circle] = x), (found[circle + 1] = y), (found[circle + 2] = shows ? reach : -Infinity);
      if (!shows) continue;
      (left = Math.min(left, x - reach)), (right = Math.max(right, x + reach));
      (top = Math.min(top, y - reach)), (bottom = Math.max(bottom, y + reach));
    }
    // With no mark in it, the box is inside out, and so adds nothing to a union.
    const low = [Math.max(Math.floor(left), minX), Math.max(Math.floor(top), minY)];
    return [...low, Math.min(Math.ceil(right), maxX), Math.min(Math.ceil(bottom), maxY)];
  }

  /** Draws the marks that reach the rows from `top` to `bottom` into the band. */
  function fillBand(data, from, to, zoom, dot, top, bottom, opaque) {
    const found = circles;
    for (let at = from, circle = 0; at < to; at += RECORD, circle += 3) {
      const y = found[circle + 1], reach = found[circle + 2];
      if (y + reach > top && y - reach < bottom) {
        bitmaps.draw(data, at, zoom, dot, found[circle] + BORDER, y - top + BORDER, opaque);
      }
    }
  }

  /** Returns a layer of the canvas's size, and makes the band as wide. */
  function layerFor({ width, height }, kind) {
    if (band?.width !== width + 2 * BORDER) {
      band = new ImageData(width + 2 * BORDER, BAND + 2 * BORDER);
      bitmaps.setTarget((pixels = new Int32Array(band.data.buffer)), band.width);
    }
    if (layers[kind]?.image.canvas.width !== width || layers[kind].image.canvas.height !== height) {
      layers[kind] = { image: new OffscreenCanvas(width, height).getContext("2d", { alpha: kind === "clear" }) };
    }
    return layers[kind];
  }

  /** Replaces a box of `image` by the marks, over `backdrop` or else over nothing. */
  function paintBox(image, [left, top, right, bottom], backdrop, data, from, to, zoom, dot) {
    const width = right - left, stride = band.width;
    for (let first = top; first < bottom; first += BAND) {
      const rows = Math.min(BAND, bottom - first);
      for (let row = 0, at = BORDER * stride + BORDER + left; row < rows; row++, at += stride) {
        if (backdrop) backdrop.copyRow(left, first + row, width, pixels, at);
        else pixels.fill(0, at, at + width);
      }
      fillBand(data, from, to, zoom, dot, first, first + rows, backdrop !== null);
      image.putImageData(band, -BORDER, first - BORDER, left + BORDER, BORDER, width, rows);
    }
  }

  /** Paints the marks over whatever the canvas shows. */
  function paint(context, data, from, to, transform, dot) {
    const box = locate(data, from, to, transform, dot, [0, 0, context.canvas.width, context.canvas.height]);
    const [left, top, right, bottom] = box, area = [left, top, right - left, bottom - top];
    if (left >= right) return;
    const { image } = layerFor(context.canvas, "clear");
    paintBox(image, box, null, data, from, to, transform.a, dot);
    context.resetTransform();
    context.drawImage(image.canvas, ...area, ...area);
    context.setTransform(transform);
  }

  /**
   * Covers the canvas with `backdrop` (see backdrops.js) and the marks within `clip`, a box of whole pixels. One opaque
   * image spares the browser from blending, and from keeping the last frame.
   */
  function paintOnBackdrop(context, data, from, to, transform, dot, clip, backdrop) {
    const layer = layerFor(context.canvas, "opaque"), box = locate(data, from, to, transform, dot, clip);
    if (layer.backdrop !== backdrop) {
      backdrop.paint(layer.image);
      Object.assign(layer, { backdrop, marked: box });
    }
    const changed = box.map((side, k) => (k < 2 ? Math.min : Math.max)(side, layer.marked[k]));
    paintBox(layer.image, changed, backdrop, data, from, to, transform.a, dot);
    layer.marked = box;
    context.drawImage(layer.image.canvas, 0, 0);
  }

  return { uprightTransform, runEnd, isWorthBatching, paint, paintOnBackdrop };
}
