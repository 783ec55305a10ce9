// The page's end of worker.js.

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #waiting = new Map();
  #nextId = 0;

  constructor(onProgress) {
    this.#worker.onmessage = ({ data }) => {
      if ("progress" in data) return onProgress(data.progress);
      const { resolve, reject } = this.#waiting.get(data.id);
      this.#waiting.delete(data.id);
      if ("failure" in data) reject(new Error(data.failure));
      else resolve(data);
    };
    this.#worker.onerror = ({ message }) => {
      for (const { reject } of this.#waiting.values()) reject(new Error(message ?? "Could not download the page's scripts."));
    };
  }

  /** Calls a function by its dotted name, such as "host.start"; or "run", with some code. Calls are made in order. */
  async call(name, ...given) {
    return (await this.timed(name, ...given)).value;
  }

  /** Does the same, and resolves to the `value` and the `ms` that it took. */
  timed(name, ...given) {
    const id = this.#nextId++;
    this.#worker.postMessage({ id, name, given });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }
}
