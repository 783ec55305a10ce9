const STEP_MS = 1000 / 60;
const LEAST_SEEN = 0.2; // of the canvas

/**
 * Calls `onFrame(steps)` so that steps come 60 a second on any screen, while `canvas` can be seen.
 * `onFrame` returns whether it drew.
 */
export class Loop {
  onScreen = true;
  #request = null;
  #last = null;
  #owed = 0;
  #frames = 0;
  #elapsed = 0;

  constructor(canvas, onFrame, onFailure) {
    Object.assign(this, { onFrame, onFailure, failed: false });
    document.addEventListener("visibilitychange", () => this.#pauseOrResume());
    const onScroll = (entries) => {
      this.onScreen = entries.at(-1).intersectionRatio >= LEAST_SEEN;
      this.#pauseOrResume();
    };
    new IntersectionObserver(onScroll, { threshold: LEAST_SEEN }).observe(canvas);
    this.#pauseOrResume();
  }

  /** Frames drawn a second since the last call, or null if there were none. */
  takeRate() {
    const rate = this.#frames && this.#elapsed ? (1000 * this.#frames) / this.#elapsed : null;
    this.#frames = this.#elapsed = 0;
    return rate;
  }

  /** Stops for good. */
  fail(error) {
    this.failed = true;
    this.#pauseOrResume();
    this.onFailure(error);
  }

  #pauseOrResume() {
    cancelAnimationFrame(this.#request);
    this.#last = null;
    if (this.onScreen && !document.hidden && !this.failed) this.#request = requestAnimationFrame(this.#tick);
  }

  #tick = (now) => {
    const elapsed = now - (this.#last ?? now - STEP_MS);
    this.#last = now;
    this.#elapsed += elapsed;
    this.#owed += elapsed / STEP_MS;
    // Rounding keeps a 60 Hz screen at one step a frame despite jitter in its clock.
    const steps = Math.round(this.#owed);
    this.#owed -= steps;
    try {
      if (steps > 0 && this.onFrame(steps)) this.#frames += 1;
      this.#request = requestAnimationFrame(this.#tick);
    } catch (error) {
      this.fail(error);
    }
  };
}
