// Runs the engines frame by frame in turn on one scene, so that all meet the same machine.

import { carom, check2d, rapier } from "./engines.js";
import { Scene } from "./scene.js";

const WARM_UP = 10;

export async function race(python, kinds, count, frames) {
  const scene = new Scene(kinds, count);
  const engines = { carom: carom(scene, python), rapier: await rapier(scene) };
  if (!kinds.includes("capsule")) engines.check2d = check2d(scene);

  const results = Object.fromEntries(Object.keys(engines).map((name) => [name, { times: [], pairs: 0, differing: 0 }]));
  for (let frame = -WARM_UP; frame < frames; frame++) {
    scene.advance();
    let expected;
    for (const [name, engine] of Object.entries(engines)) {
      const started = performance.now();
      const pairs = engine.frame();
      if (frame >= 0) results[name].times.push(performance.now() - started);

      const found = new Set();
      for (let i = 0; i < pairs.length; i += 2) found.add(pairs[i] * count + pairs[i + 1]);
      expected ??= found;
      results[name].pairs += found.size;
      results[name].differing += found.symmetricDifference(expected).size;
    }
  }
  for (const engine of Object.values(engines)) engine.free();
  return results;
}
