// A canvas that shows the pictures which host.py packs.

let painter = null;

export async function loadPainter(python) {
  painter = (0, eval)(await python.call("host.painter_source")); // carom's own script, from its wheel
}

export class Screen {
  constructor(canvas) {
    Object.assign(this, { canvas, context: canvas.getContext("2d", { alpha: false }) });
  }

  /** The width and height that give it one pixel for each of the display's, and how many that is to a CSS pixel. */
  wanted() {
    const pixels = (length) => Math.max(1, Math.round(length * devicePixelRatio));
    return [pixels(this.canvas.clientWidth), pixels(this.canvas.clientHeight), Math.max(1, devicePixelRatio)];
  }

  show([numbers, text, width, height]) {
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    painter.paintNumbers(this.context, numbers, text);
  }
}
