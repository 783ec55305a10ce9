"""A user's strictly typed program. Each ignore marks a mistake that the checker must report."""

# pyright: strict, reportUnnecessaryTypeIgnoreComment=true

from dataclasses import dataclass
from typing import assert_type

import carom
import carom.debug
import carom.tiled
from carom import AABB, Circle, Collider, Contact, Vec2, World


@dataclass
class Enemy:
    health: int


def shapes(circle: Circle, box: AABB) -> None:
    assert_type(circle.overlaps(box), bool)
    assert_type(circle.contact(box), Contact | None)
    assert_type(circle.distance(box), float)
    assert_type(circle.closest_points(box), tuple[Vec2, Vec2])
    assert_type(circle.moved((1, 2)), Circle)
    assert_type(circle.radius, float)
    assert_type(circle.bounds, AABB)
    assert_type(circle.center + (1, 2), Vec2)
    assert_type(circle.center * 2, Vec2)
    circle.overlaps(3)  # type: ignore[arg-type]
    Circle((0, 0), "wide")  # type: ignore[arg-type]


def worlds(world: World[Enemy], circle: Circle) -> None:
    enemy = world.add(circle, (1, 2), data=Enemy(3))
    assert_type(enemy, Collider[Enemy])
    assert_type(enemy.data, Enemy)
    enemy.position = (3, 4)
    enemy.position += (1, 0)
    assert_type(enemy.position, Vec2)
    assert_type(world.pairs(), list[tuple[Collider[Enemy], Collider[Enemy]]])
    assert_type(world.query(circle), list[Collider[Enemy]])
    assert_type(world.nearest((0, 0)), list[tuple[Collider[Enemy], float]])
    assert_type(world.add_many(circle, [(0, 0)], data=Enemy(1))[0].data, Enemy)
    for collider in world:
        assert_type(collider.data, Enemy)
    for first, _second in world.step().entered():
        assert_type(first.data, Enemy)
    hit = world.raycast((0, 0), (9, 9))
    if hit is not None:
        assert_type(hit.normal, Vec2)
        if hit.collider is not None:
            assert_type(hit.collider.data, Enemy)
    assert_type(carom.debug.to_svg(world), str)
    world.add(circle, data="a name")  # type: ignore[arg-type]


def movers(enemy: Collider[Enemy]) -> None:
    move = carom.Mover(enemy, up=(0, -1)).move((1, 2))
    assert_type(move.on_floor, bool)
    if move.floor is not None:
        assert_type(move.floor.data, Enemy)
    assert_type(move.deflect((1, 2)), Vec2)
    assert_type(move.hits[0].point, Vec2)


def levels() -> None:
    assert_type(carom.tiled.load("level.tmx")[0].name, str)
    assert_type(carom.compiled, bool)
