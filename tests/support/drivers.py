"""A `Mover` and a member of a batch behind one face, since every rule holds for both."""

from typing import NamedTuple

import pytest

from carom import Mover, Vec2


class Moved(NamedTuple):
    position: Vec2
    stuck: bool
    on_floor: bool
    hit_ids: list


class Single:
    def __init__(self, world, shape, position=(0, 0), options=(), **settings):
        self.collider = world.add(shape, position, **dict(options))
        self.mover = Mover(self.collider, **settings)

    def move(self, motion, drop=False, turn=0.0):
        move = self.mover.move(motion, drop=drop, turn=turn)
        return Moved(move.position, move.stuck, move.on_floor, [hit.collider.id for hit in move.hits])


class Member:
    def __init__(self, world, shape, position=(0, 0), options=(), **settings):
        self.batch, self.settings = world.add_many(shape, [position], **dict(options)), settings
        self.collider = self.batch[0]

    def move(self, motion, drop=False, turn=None):
        moved = self.batch.move(motion, drop=drop, turns=turn, **self.settings)
        stuck, on_floor = bool(moved.stuck_buffer()[0]), bool(moved.on_floor_buffer()[0])
        return Moved(self.collider.position, stuck, on_floor, list(moved.hit_buffer()[1::2]))


each_driver = pytest.mark.parametrize("driver", [Single, Member])
each_side = pytest.mark.parametrize("side", [1, -1])
