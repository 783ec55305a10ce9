"""The standard scenes, as plain arrays that every library builds its own world from."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

CIRCLE, BOX, CAPSULE, HEXAGON = range(4)
# At size 1, each kind is these corners grown by this radius.
SKELETONS = {
    CIRCLE: np.array([(0.0, 0.0)]),
    BOX: np.array([(-1, -0.5), (1, -0.5), (1, 0.5), (-1, 0.5)]),
    CAPSULE: np.array([(-0.6, 0.0), (0.6, 0.0)]),
    HEXAGON: np.array([(math.cos(k * math.pi / 3), math.sin(k * math.pi / 3)) for k in range(6)]),
}
RADII = np.array([1.0, 0.0, 0.4, 0.0])

TILE, TILES_A_FLOOR, FLOOR_GAP, FLOORS = 16, 1000, 160, 50
LEG = 16  # frames between reversals, which keep a scene's density the same however long it runs


@dataclass(frozen=True)
class Scene:
    kinds: np.ndarray
    sizes: np.ndarray
    starts: np.ndarray
    velocities: np.ndarray  # units a frame
    start_angles: np.ndarray
    spins: np.ndarray
    tiles: np.ndarray = field(default_factory=lambda: np.empty((0, 2)))  # the lowest corners of static squares

    def __len__(self):
        return len(self.kinds)

    @property
    def only_circles(self):
        return not self.kinds.any()

    @property
    def radii(self):
        return RADII[self.kinds] * self.sizes

    def poses(self, frame):
        """Return the positions and the angles; circles have no angles."""
        time = LEG - abs(frame % (2 * LEG) - LEG)
        angles = None if self.only_circles else self.start_angles + self.spins * time
        return self.starts + self.velocities * time, angles

    def bodies(self):
        """Yield (corners, radius, position, angle) for each shape, in plain floats."""
        columns = (self.kinds, self.sizes, self.radii, self.starts, self.start_angles)
        for kind, size, radius, position, angle in zip(*(column.tolist() for column in columns), strict=True):
            yield [(x, y) for x, y in (SKELETONS[kind] * size).tolist()], radius, tuple(position), angle


def heading(frame):
    """Return 1 or -1: which way along its velocity a shape goes to reach this frame."""
    return 1 if (frame - 1) % (2 * LEG) < LEG else -1


def side(count):
    return math.sqrt(900 * count)


def mixed(count, seed=1):
    random = np.random.default_rng(seed)
    return Scene(
        kinds=random.permutation(count) % 4,
        sizes=random.uniform(4, 8, count),
        starts=random.uniform(0, side(count), (count, 2)),
        velocities=random.uniform(-2, 2, (count, 2)),
        start_angles=random.uniform(0, math.tau, count),
        spins=random.uniform(-0.1, 0.1, count),
    )


def circles(count, seed=1):
    return replace(
        mixed(count, seed), kinds=np.full(count, CIRCLE), start_angles=np.zeros(count), spins=np.zeros(count)
    )


def uneven(count, seed=1):
    random = np.random.default_rng([seed, 1])
    sizes = random.uniform(2, 4, count)
    sizes[::200] = random.uniform(50, 200, len(sizes[::200]))
    clusters = random.uniform(0, 10 * side(count), (20, 2))
    starts = random.normal(clusters[random.integers(20, size=count)], side(count) / 25)
    return replace(mixed(count, seed), sizes=sizes, starts=starts)


def level(count, seed=1, *, far_floors=0):
    """Return shapes moving over 50 floors of tiles, with `far_floors` more where nothing goes."""
    floors = np.concatenate([np.arange(FLOORS), FLOORS + 2 + np.arange(far_floors)])
    tiles = np.stack(np.meshgrid(np.arange(TILES_A_FLOOR) * TILE, floors * FLOOR_GAP), axis=-1)
    starts = np.random.default_rng([seed, 2]).uniform(0, (TILES_A_FLOOR * TILE, FLOORS * FLOOR_GAP), (count, 2))
    return replace(mixed(count, seed), starts=starts, tiles=tiles.reshape(-1, 2).astype(float))


def named(name):
    """Return the scene for a name such as `mixed-10000`."""
    kind, count = name.split("-")
    return {"circles": circles, "mixed": mixed, "uneven": uneven, "level": level}[kind](int(count))


def title(name):
    kind, count = name.split("-")
    return f"{kind} {int(count):,}"
