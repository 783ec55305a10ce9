const STEP_MS = 1000 / 60;

/**
 * Calls `onFrame(steps)` so that steps come 60 a second on any screen, unless it is paused or the page is hidden.
 * `onFrame` returns whether it drew.
 */
export class Loop {
  #paused = false;
  #request = null;
  #last = null;
  #owed = 0;
  #frames = 0;
  #elapsed = 0;

  constructor(onFrame, onFailure) {
    Object.assign(this, { onFrame, onFailure, failed: false });
    document.addEventListener("visibilitychange", () => this.#pauseOrResume());
    this.#pauseOrResume();
  }

  get paused() {
    return this.#paused;
  }

  set paused(paused) {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#pauseOrResume();
  }

  /** Frames drawn a second since the last call, or null if there were none. */
  takeRate() {
    const rate = this.#frames && this.#elapsed ? (1000 * this.#frames) / this.#elapsed : null;
    this.#frames = this.#elapsed = 0;
    return rate;
  }

  /** Stops until `recover` is called. */
  fail(error) {
    this.failed = true;
    this.#pauseOrResume();
    this.onFailure(error);
  }

  recover() {
    this.failed = false;
    this.#pauseOrResume();
  }

  #pauseOrResume() {
    cancelAnimationFrame(this.#request);
    this.#last = null;
    if (!this.#paused && !document.hidden && !this.failed) this.#request = requestAnimationFrame(this.#tick);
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
      this.#request = requestAnimationFrame(this.#tick);
      if (steps > 0 && this.onFrame(steps)) this.#frames += 1;
    } catch (error) {
      this.fail(error);
    }
  };
}
