// The page's end of worker.js.

export class Python {
  #worker;
  #waiting = new Map();
  #nextId = 0;
  #failure = null;

  /** `early` holds the events that the worker has sent so far. */
  constructor(worker, early, onProgress) {
    this.#worker = worker;
    worker.onmessage = ({ data }) => {
      if ("progress" in data) return onProgress(data.progress);
      const { resolve, reject } = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ("failure" in data) reject(new Error(data.failure));
      else resolve(data);
    };
    worker.onerror = ({ message }) => {
      this.#failure = new Error(message || "Could not download worker.js.");
      for (const { reject } of this.#waiting.values()) reject(this.#failure);
    };
    for (const event of early) worker[`on${event.type}`](event);
  }

  /** Calls a function by its dotted name, such as "host.start"; or "run", with some code. Calls are made in order. */
  async call(name, ...given) {
    return (await this.timed(name, ...given)).value;
  }

  /** Does the same, and resolves to the `value` and the `ms` that it took. */
  timed(name, ...given) {
    if (this.#failure) return Promise.reject(this.#failure);
    const id = this.#nextId++;
    this.#worker.postMessage({ id, name, given });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }
}
