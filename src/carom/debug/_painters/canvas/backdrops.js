// Keeps a scene's background and first records as an image, for as long as they stay the same from frame to frame.
//
// That image, or else the plain background, is the scene's backdrop, which has:
//   end                                 where in the buffer it ends
//   paint(context)                      covers a canvas with it
//   copyRow(x, y, count, pixels, at)    writes some of a row to an Int32Array over an ImageData
({ RECORD, FIRST, rgbOf }) => {
  const FEWEST = 16; // records: fewer are quicker to paint than the image
  const LOOK_AHEAD = 64; // records noted past the first change, so that many moving marks are not copied
  const STEADY_FRAMES = 20; // frames for which they must have stayed the same
  const states = new WeakMap(); // by context

  /** Returns what a number of the buffer stands for: a figure's place and a text's index change between frames. */
  function identity(data, texts, at) {
    if (at < FIRST) return data[at];
    if (at % RECORD === 0) return data[at] < 0 ? -1 : data[data[at] + 4];
    return at % RECORD === 6 && data[at - 6] < 0 ? texts[data[at]] : data[at];
  }

  /** Returns where the frame first differs from `values`, which it updates to a little past there. */
  function compare(values, { width, height }, data, texts) {
    const valueAt = (at) => (at === 0 ? width : at === 1 ? height : identity(data, texts, at));
    let same = 0;
    while (same < data[0] && values[same] === valueAt(same)) same++;
    values.length = same;
    for (let at = same; at < Math.min(data[0], same + LOOK_AHEAD * RECORD); at++) values.push(valueAt(at));
    return same - (same % RECORD);
  }

  function plainBackdrop(color) {
    const pixel = rgbOf(color) | (255 << 24);
    return {
      end: FIRST,
      paint(context) {
        context.fillStyle = `#${color.toString(16).padStart(8, "0")}`;
        context.fillRect(0, 0, context.canvas.width, context.canvas.height);
      },
      copyRow: (x, y, count, pixels, at) => pixels.fill(pixel, at, at + count),
    };
  }

  function cachedBackdrop({ width, height }, end, paintStart) {
    const image = new OffscreenCanvas(width, height).getContext("2d", { alpha: false });
    paintStart(image, end);
    let kept = null;
    return {
      end,
      paint: (context) => context.drawImage(image.canvas, 0, 0),
      copyRow(x, y, count, pixels, at) {
        kept ??= new Int32Array(image.getImageData(0, 0, width, height).data.buffer);
        pixels.set(kept.subarray(y * width + x, y * width + x + count), at);
      },
    };
  }

  /** Returns this frame's backdrop. `paintStart(context, end)` paints the background and the records before `end`. */
  return (context, data, texts, paintStart) => {
    if (!states.has(context)) states.set(context, { values: [], backdrop: null, steady: 0, frames: 0 });
    const state = states.get(context), same = compare(state.values, context.canvas, data, texts);
    if (!state.backdrop || same < state.backdrop.end) state.backdrop = plainBackdrop(data[2]);
    state.steady = state.frames ? Math.min(state.steady, same) : same;
    state.frames = (state.frames + 1) % STEADY_FRAMES;
    if (state.frames === 0 && state.steady > state.backdrop.end && state.steady >= FIRST + FEWEST * RECORD) {
      state.backdrop = cachedBackdrop(context.canvas, state.steady, paintStart);
    }
    return state.backdrop;
  };
}
