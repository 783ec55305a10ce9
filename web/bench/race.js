// Runs the engines by turns on one scene, so that all meet the same machine. A turn is `turn` frames. With 1, each frame
// finds the processor's caches filled by another engine.

import { carom, check2d, rapier } from "./engines.js";
import { Scene } from "./scene.js";

const WARM_UP = 10;

export async function race(python, kinds, count, frames, turn) {
  const scene = new Scene(kinds, count);
  const engines = { carom: carom(scene, python), rapier: await rapier(scene) };
  if (!kinds.includes("capsule")) engines.check2d = check2d(scene);

  const results = Object.fromEntries(Object.keys(engines).map((name) => [name, { times: [], pairs: 0, differing: 0 }]));
  for (let first = -WARM_UP; first < frames; first += turn) {
    const poses = Array.from({ length: turn }, () => (scene.advance(), [scene.positions.slice(), scene.angles.slice()]));
    const expected = [];
    for (const [name, engine] of Object.entries(engines)) {
      const answers = poses.map(([positions, angles], frame) => {
        scene.positions.set(positions);
        scene.angles.set(angles);
        const started = performance.now();
        const pairs = engine.frame();
        if (first + frame >= 0) results[name].times.push(performance.now() - started);
        return pairs;
      });
      for (const [frame, pairs] of answers.entries()) {
        const found = new Set();
        for (let i = 0; i < pairs.length; i += 2) found.add(pairs[i] * count + pairs[i + 1]);
        expected[frame] ??= found;
        results[name].pairs += found.size;
        results[name].differing += found.symmetricDifference(expected[frame]).size;
      }
    }
  }
  for (const engine of Object.values(engines)) engine.free();
  return results;
}
