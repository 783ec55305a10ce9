// Keeps a scene's background and first records as an image, for as long as they stay the same from frame to frame.
// painter.js describes the buffer.
() => {
  "use strict";
  const RECORD = 8, FIRST = 2 * RECORD;
  const FEWEST = 16; // records: fewer are quicker to paint than the image
  const LOOK_AHEAD = 64; // records noted past the first change, so that a moving crowd is not copied
  const PATIENCE = 20; // frames for which they must have stayed the same
  const states = new WeakMap(); // by context

  /** Returns what a number of the buffer stands for: a figure's place and a text's index change between frames. */
  function meaning(data, texts, at) {
    if (at < FIRST) return data[at];
    if (at % RECORD === 0) return data[at] < 0 ? -1 : data[data[at] + 4];
    return at % RECORD === 6 && data[at - 6] < 0 ? texts[data[at]] : data[at];
  }

  /** Returns where the frame first differs from `values`, which it updates to a little past there. */
  function compare(values, { width, height }, data, texts) {
    const valueAt = (at) => (at === 0 ? width : at === 1 ? height : meaning(data, texts, at));
    let same = 0;
    while (same < data[0] && values[same] === valueAt(same)) same++;
    values.length = same;
    for (let at = same; at < Math.min(data[0], same + LOOK_AHEAD * RECORD); at++) values.push(valueAt(at));
    return same - (same % RECORD);
  }

  /**
   * Paints the kept image if there is one, and returns where in the buffer it leaves off; or 0.
   * `paintStart(context, end)` paints the background and the records before `end`.
   */
  return (context, data, texts, paintStart) => {
    if (!states.has(context)) states.set(context, { values: [], image: null, kept: 0, steady: 0, frames: 0 });
    const state = states.get(context), { width, height } = context.canvas;
    const same = compare(state.values, context.canvas, data, texts);
    if (same < state.kept) state.kept = 0;
    state.steady = state.frames ? Math.min(state.steady, same) : same;
    state.frames = (state.frames + 1) % PATIENCE;
    if (state.frames === 0 && state.steady > state.kept && state.steady >= FIRST + FEWEST * RECORD) {
      state.image ??= new OffscreenCanvas(1, 1).getContext("2d", { alpha: false });
      Object.assign(state.image.canvas, { width, height });
      paintStart(state.image, (state.kept = state.steady));
    }
    if (state.kept) context.drawImage(state.image.canvas, 0, 0);
    return state.kept;
  };
}
