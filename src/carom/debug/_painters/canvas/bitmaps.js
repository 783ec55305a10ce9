// Draws small marks from cached bitmaps. Poses are rounded so that no point moves by more than about a third of a pixel, and
// each pose's bitmap is kept for later frames.
({ NODE, FIGURE_HEAD, rgbOf }, outline, { rasterize, LONGEST }) => {
  const SUBPIXELS = 3; // places within a pixel, along each axis
  const CAPACITY = 1 << 21, MOST_SPRITES = 1 << 14; // past these, all the bitmaps are dropped

  const sprites = new Map(); // by a figure's serial number: the size and stroke that it last had, and its bitmaps
  let bitmaps = null, used = 0;
  let pixels = null, stride = 0;

  function clearCache() {
    sprites.clear();
    used = 1;
  }

  /** Sets the pixels that later marks go into, as rows of `width`. */
  function setTarget(target, width) {
    (pixels = target), (stride = width);
    bitmaps ??= new Int32Array(CAPACITY);
    clearCache();
  }

  function spriteOf(data, figure, scale, width, stroked, dot) {
    const sprite = sprites.get(data[figure + 4] | 0);
    const same = sprite !== undefined && sprite.width === width && sprite.stroked === stroked && sprite.dot === dot;
    return same && Math.abs(sprite.scale - scale) <= 1e-6 * scale ? sprite : newSprite(data, figure, scale, width, stroked, dot);
  }

  function newSprite(data, figure, scale, width, stroked, dot) {
    const round = data[figure] === FIGURE_HEAD + 2 + NODE && data[figure + FIGURE_HEAD + 1] === 1;
    const rotations = round ? 1 : 4 * Math.ceil(Math.PI * Math.max(1, data[figure + 3] * scale)); // quarters are exact
    const { inside, strokes } = outline(data, figure, scale, width, stroked, dot);
    // For each pose, `bitmaps` has a place that says where the bitmaps of its fill and its stroke are, or 0.
    const sprite = { scale, width, stroked, dot, rotations, inside, strokes, poses: used };
    bitmaps.fill(0, used, (used += rotations * SUBPIXELS * SUBPIXELS));
    sprites.set(data[figure + 4] | 0, sprite);
    return sprite;
  }

  function newBitmaps(sprite, rotation, subpixelX, subpixelY) {
    const place = used, angle = (2 * Math.PI * rotation) / sprite.rotations, cos = Math.cos(angle), sin = Math.sin(angle);
    for (const rings of [sprite.inside, sprite.strokes]) {
      used = rasterize(rings, subpixelX / SUBPIXELS, subpixelY / SUBPIXELS, cos, sin, stride, bitmaps, used);
    }
    return place;
  }

  /** Draws the mark whose record is at `at`, with its middle at a place that leaves room for all of it. */
  function draw(data, at, zoom, dot, x, y, opaque) {
    if (used + 3 * LONGEST > CAPACITY || sprites.size === MOST_SPRITES) clearCache();
    const cos = data[at + 3] * zoom, sin = data[at + 4] * zoom, fill = data[at + 5] | 0, stroke = data[at + 6] | 0;
    const sprite = spriteOf(data, data[at] | 0, Math.sqrt(cos * cos + sin * sin), data[at + 7] * zoom, stroke !== 0, dot * zoom);
    const { rotations } = sprite;
    const rotation = rotations === 1 ? 0 : (((Math.atan2(sin, cos) / (2 * Math.PI) + 1) * rotations + 0.5) | 0) % rotations;
    const stepsX = (x * SUBPIXELS + 0.5) | 0, stepsY = (y * SUBPIXELS + 0.5) | 0;
    const subpixelX = stepsX % SUBPIXELS, subpixelY = stepsY % SUBPIXELS;
    const pose = sprite.poses + (rotation * SUBPIXELS + subpixelY) * SUBPIXELS + subpixelX;
    const place = (bitmaps[pose] ||= newBitmaps(sprite, rotation, subpixelX, subpixelY));
    const origin = (((stepsY / SUBPIXELS) | 0) * stride + ((stepsX / SUBPIXELS) | 0)) | 0;
    const blit = opaque ? blitOnOpaque : blitOnClear;
    if (fill) blit(place, origin, fill);
    blit(place + bitmaps[place], origin, stroke || fill);
  }

  function blitOnOpaque(place, origin, color) {
    const target = pixels, source = bitmaps, opacity = (color & 255) + 2;
    const rgb = rgbOf(color), redBlue = rgb & 0xff00ff, green = rgb & 0xff00;
    let k = (place + 2) | 0;
    if ((color & 255) === 255) {
      const solid = rgb | (255 << 24);
      for (const end = (place + source[place + 1]) | 0; k < end; k = (k + 1) | 0) target[(origin + (source[k] >> 8)) | 0] = solid;
    }
    for (const end = (place + source[place]) | 0; k < end; k = (k + 1) | 0) {
      const entry = source[k], at = (origin + (entry >> 8)) | 0, old = target[at];
      const share = Math.imul(entry & 255, opacity) >> 8, oldRedBlue = old & 0xff00ff, oldGreen = old & 0xff00;
      target[at] =
        ((oldRedBlue + (Math.imul(redBlue - oldRedBlue, share) >> 8)) & 0xff00ff) |
        ((oldGreen + (Math.imul(green - oldGreen, share) >> 8)) & 0xff00) |
        (255 << 24);
    }
  }

  /** The pixels' colours are not multiplied by alpha. */
  function blitOnClear(place, origin, color) {
    const target = pixels, source = bitmaps, opacity = (color & 255) + 1;
    const rgb = rgbOf(color);
    for (let k = place + 2, end = place + source[place]; k < end; k++) {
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

  return { setTarget, draw };
}
