const STEP_MS = 1000 / 60;
const MOST_STEPS = 3; // a slower machine plays in slow motion and does not fall ever further behind
const FORGIVE_EVERY = 6, MOST_FORGIVEN = 5; // frames a step on average, and steps in a row; see #tick
const LEAST_SEEN = 0.2; // of the canvas

/** Calls `onFrame(steps)` so that steps come 60 a second on any screen, while `canvas` can be seen. */
export class Loop {
  onScreen = true;
  #request = null;
  #last = null;
  #owed = 0;
  #busy = false;
  #pardons = 0;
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

  #pauseOrResume() {
    cancelAnimationFrame(this.#request);
    this.#last = null;
    if (this.onScreen && !document.hidden && !this.failed) this.#request = requestAnimationFrame(this.#tick);
  }

  #tick = (now) => {
    const elapsed = now - (this.#last ?? now - STEP_MS);
    this.#last = now;
    this.#elapsed += elapsed;
    this.#owed = Math.min(this.#owed + elapsed / STEP_MS, MOST_STEPS);
    // Rounding keeps a 60 Hz screen at one step a frame despite jitter in its clock.
    let steps = Math.round(this.#owed);
    this.#owed -= steps;
    // On a busy machine, making up for one late frame would make the next one late too, and so on.
    this.#pardons = Math.min(this.#pardons + 1 / FORGIVE_EVERY, MOST_FORGIVEN);
    for (; steps > 1 && this.#busy && this.#pardons >= 1; steps--) this.#pardons -= 1;
    try {
      if (steps > 0) {
        this.#frames += 1;
        const began = performance.now();
        this.onFrame(steps);
        this.#busy = performance.now() - began > STEP_MS / 3;
      }
      this.#request = requestAnimationFrame(this.#tick);
    } catch (error) {
      this.failed = true;
      this.onFailure(error);
    }
  };
}
