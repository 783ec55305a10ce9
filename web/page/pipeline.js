const MOST_LEAD = 3; // frames
const MOST_STEPS = 3; // in one frame; a slower machine plays in slow motion and does not fall ever further behind
const CALM = 180; // frames that must each have had a spare one behind them before the lead is shortened
const HOPELESS_MS = 40; // no lead makes frames this slow smooth, and each one of it delays the player's input

/**
 * Has Python make frames while the page paints earlier ones. It keeps one frame ahead, and up to three while frames
 * have lately come late.
 */
export class Pipeline {
  #ready = [];
  #asked = 0; // and not yet taken
  #lead = 1;
  #owed = 0; // steps
  #calm = 0;
  #usualMs = 0;

  /** `make(steps)` resolves to a frame's `value` and the `ms` that it took. */
  constructor(make, onFailure) {
    Object.assign(this, { make, onFailure });
  }

  /** Notes that `steps` have gone by, and returns the frame to show now, if there is one. */
  next(steps) {
    const frame = this.#ready.shift();
    this.#owed = Math.min(this.#owed + steps, MOST_STEPS);
    this.#calm = this.#ready.length ? this.#calm + 1 : 0;
    if (frame) this.#asked -= 1;
    if (this.#usualMs > HOPELESS_MS) {
      this.#lead = 1;
    } else if (!frame && this.#asked) {
      this.#lead = Math.min(this.#lead + 1, MOST_LEAD);
    } else if (this.#calm >= CALM) {
      this.#lead = Math.max(this.#lead - 1, 1);
      this.#calm = this.#owed = 0; // the spare frame has taken these steps already
    }
    if (this.#asked < this.#lead) this.#ask();
    return frame;
  }

  #ask() {
    this.make(Math.max(this.#owed, 1)).then(({ value, ms }) => {
      this.#ready.push(value);
      this.#usualMs += (ms - this.#usualMs) / 16;
    }, this.onFailure);
    this.#asked += 1;
    this.#owed = 0;
  }
}
