// Presses small marks into pixels. Poses are rounded so that no point moves by more than about a third of a pixel, and
// each pose's pixels are kept as a stamp for later frames.
({ NODE, FIGURE_HEAD, rgbOf }, outline, { stamp, LONGEST }) => {
  const PHASES = 3; // places within a pixel, along each axis
  const ROOM = 1 << 21, MOST_LOOKS = 1 << 14; // past these, all the stamps are forgotten

  const looks = new Map(); // by a figure's serial number: how it was last painted
  let stamps = null, used = 0;
  let pixels = null, stride = 0;

  function forget() {
    looks.clear();
    used = 1;
  }

  /** Sets the pixels that later marks go into, as rows of `width`. */
  function aimAt(target, width) {
    (pixels = target), (stride = width);
    stamps ??= new Int32Array(ROOM);
    forget();
  }

  function lookOf(data, figure, scale, width, stroked, dot) {
    const look = looks.get(data[figure + 4] | 0);
    const same = look !== undefined && look.width === width && look.stroked === stroked && look.dot === dot;
    return same && Math.abs(look.scale - scale) <= 1e-6 * scale ? look : newLook(data, figure, scale, width, stroked, dot);
  }

  function newLook(data, figure, scale, width, stroked, dot) {
    const round = data[figure] === FIGURE_HEAD + 2 + NODE && data[figure + FIGURE_HEAD + 1] === 1;
    const turns = round ? 1 : 4 * Math.ceil(Math.PI * Math.max(1, data[figure + 3] * scale)); // quarters are exact
    const { inside, ink } = outline(data, figure, scale, width, stroked, dot);
    // For each pose, `stamps` has a place that says where the stamps of its inside and its ink are, or 0.
    const look = { scale, width, stroked, dot, turns, inside, ink, poses: used };
    stamps.fill(0, used, (used += turns * PHASES * PHASES));
    looks.set(data[figure + 4] | 0, look);
    return look;
  }

  function newStamps(look, turn, phaseX, phaseY) {
    const place = used, angle = (2 * Math.PI * turn) / look.turns, cos = Math.cos(angle), sin = Math.sin(angle);
    for (const rings of [look.inside, look.ink]) {
      used = stamp(rings, phaseX / PHASES, phaseY / PHASES, cos, sin, stride, stamps, used);
    }
    return place;
  }

  /** Presses the mark whose record is at `at`, with its middle at a place that leaves room for all of it. */
  function press(data, at, zoom, dot, x, y, opaque) {
    if (used + 3 * LONGEST > ROOM || looks.size === MOST_LOOKS) forget();
    const cos = data[at + 3] * zoom, sin = data[at + 4] * zoom, fill = data[at + 5] | 0, stroke = data[at + 6] | 0;
    const look = lookOf(data, data[at] | 0, Math.sqrt(cos * cos + sin * sin), data[at + 7] * zoom, stroke !== 0, dot * zoom);
    const turn = look.turns === 1 ? 0 : (((Math.atan2(sin, cos) / (2 * Math.PI) + 1) * look.turns + 0.5) | 0) % look.turns;
    const stepsX = (x * PHASES + 0.5) | 0, stepsY = (y * PHASES + 0.5) | 0;
    const phaseX = stepsX % PHASES, phaseY = stepsY % PHASES, pose = look.poses + (turn * PHASES + phaseY) * PHASES + phaseX;
    const place = (stamps[pose] ||= newStamps(look, turn, phaseX, phaseY));
    const origin = (((stepsY / PHASES) | 0) * stride + ((stepsX / PHASES) | 0)) | 0;
    const lay = opaque ? layOnOpaque : layOnClear;
    if (fill) lay(place, origin, fill);
    lay(place + stamps[place], origin, stroke || fill);
  }

  function layOnOpaque(place, origin, color) {
    const target = pixels, source = stamps, opacity = (color & 255) + 2;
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
  function layOnClear(place, origin, color) {
    const target = pixels, source = stamps, opacity = (color & 255) + 1;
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

  return { aimAt, press };
}
