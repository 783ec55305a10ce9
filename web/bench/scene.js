// The standard scenes, in a square of area 900 for each shape.

export class Scene {
  constructor(kinds, count) {
    let seed = 12345;
    const random = (low, high) => low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;
    const many = (length, low, high) => Float64Array.from({ length }, () => random(low, high));
    this.side = Math.sqrt(900 * count);
    this.shapes = Array.from({ length: count }, (_, i) => ({ kind: kinds[i % kinds.length], size: random(4, 8) }));
    this.positions = many(2 * count, 0, this.side);
    this.velocities = many(2 * count, -2, 2);
    const turning = kinds.some((kind) => kind !== "circle") ? 1 : 0;
    this.angles = many(count, 0, turning * 2 * Math.PI);
    this.spins = many(count, -0.05 * turning, 0.05 * turning);
  }

  advance() {
    const { positions, velocities, angles, spins, side } = this;
    for (let i = 0; i < positions.length; i++) {
      positions[i] += velocities[i];
      if (positions[i] < 0 || positions[i] > side) velocities[i] *= -1;
    }
    for (let i = 0; i < angles.length; i++) angles[i] += spins[i];
  }
}

export function hexagon(size) {
  return [0, 1, 2, 3, 4, 5].map((i) => ({ x: size * Math.cos((i * Math.PI) / 3), y: size * Math.sin((i * Math.PI) / 3) }));
}
