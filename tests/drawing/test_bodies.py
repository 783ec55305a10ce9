"""`carom.pygame.Body` keeps a sprite and its collider together."""

import pickle
import random

import pytest

pygame = pytest.importorskip("pygame")

from carom import AABB, Circle, Mover, RemovedError, World  # noqa: E402
from carom.pygame import Body, groupcollide  # noqa: E402

FRect = getattr(pygame, "FRect", pygame.Rect)  # classic pygame has none


def sprite_at(*rect, kind=pygame.Rect):
    sprite = pygame.sprite.Sprite()
    sprite.rect = kind(rect)
    return sprite


@pytest.mark.parametrize("kind", [pygame.Rect, FRect])
@pytest.mark.parametrize("size", [(10, 10), (7, 13)])
def test_a_body_moves_as_a_mover_and_its_rect_stays_out_of_walls(kind, size):
    rng, worlds = random.Random(2), (World(), World())
    walls = [pygame.Rect(wall) for wall in [(-40, -40, 9, 80), (31, -40, 9, 80), (-40, -40, 80, 9), (-40, 31, 80, 9)]]
    for world in worlds:
        world.add_many(walls, [0, 0] * 4, static=True)
    sprite = sprite_at(-3, -3, *size, kind=kind)
    body = Body(sprite, worlds[0])
    twin = Mover(worlds[1].add(AABB(0, 0, *size).centered(), (size[0] / 2 - 3, size[1] / 2 - 3)))
    for _ in range(300):
        motion = rng.choice([0.1, 1, 40]) * rng.uniform(-1, 1), rng.uniform(-9, 9)
        assert body.move(motion).position == twin.move(motion).position
        error = 0.5 if kind is pygame.Rect else 1e-4
        assert tuple(sprite.rect) == pytest.approx(twin.collider.bounds.xywh, abs=error)
        assert sprite.rect.collidelist(walls) == -1


@pytest.mark.parametrize("speed", [0.25, -0.25])
def test_fractions_outlast_a_rect_that_is_replaced_each_frame(speed):
    sprite = sprite_at(100, 100, 10, 10)
    body = Body(sprite, World())
    for frame in range(40):
        sprite.rect = pygame.Surface((10 + frame % 7, 10 + frame % 4)).get_rect(center=sprite.rect.center)
        if frame % 3 == 0:
            sprite.rect.center = body.collider.position
        body.move((speed, 0))
    assert body.collider.position == (105 + 40 * speed, 105)


def test_the_body_follows_a_moved_rect_and_the_rect_a_moved_collider():
    world, sprite = World(), sprite_at(0, 0, 10, 10)
    world.add(AABB(50, -99, 5, 200))
    body = Body(sprite, world)
    body.move((0, 0.25))
    sprite.rect.x = 200
    assert body.move((1, 0)).position == (206, 5.25)
    body.collider.teleport((15, 25))
    body.move((0, 0))
    assert sprite.rect.topleft == (10, 20)


def test_shapes_and_options():
    world, sprite = World(), sprite_at(10, 20, 9, 9)
    assert Body(sprite, world).collider.placed == AABB(10, 20, 9, 9)
    assert Body(sprite, world, pygame.Rect(70, 70, 3, 5)).collider.placed == AABB(13, 22, 3, 5)
    sprite.hitbox = Circle((1, 0), 2)
    body = Body(sprite, world, layer=4, sensor=True, up=(0, -1), bounce=0.5)
    assert (body.collider.placed, body.collider.data) == (Circle((15.5, 24.5), 2), sprite)
    assert (body.collider.layer, body.collider.sensor, body.mover.up, body.mover.bounce) == (4, True, (0, -1), 0.5)
    sprite.kill()
    for options, words in ({"colour": 1}, "no option 'colour'"), ({"up": "x"}, "up"), ({"shape": (3, 4)}, "shape"):
        with pytest.raises(TypeError, match=words):
            Body(sprite, world, **options)
    with pytest.raises(TypeError, match="must have a rect"):
        Body(pygame.sprite.Sprite(), world)
    assert len(world) == 0 and not sprite.alive()


@pytest.mark.parametrize(
    "kill",
    [
        pygame.sprite.Sprite.kill,
        lambda sprite: groupcollide([sprite], pygame.sprite.Group(sprite), False, True),
        lambda sprite: pygame.sprite.spritecollide(sprite, pygame.sprite.Group(sprite), True),
    ],
)
def test_a_killed_sprite_leaves_the_world(kill):
    world, sprite = World(), sprite_at(0, 0, 10, 10)
    wall, body = world.add(AABB(20, 0, 5, 10)), Body(sprite, world)
    for place, thing, its_body in pickle.loads(pickle.dumps((world, sprite, body))), (world, sprite, body):
        kill(thing)
        assert [collider.id for collider in place] == [wall.id] and not thing.alive()
        assert its_body.move((50, 0)).hits == () and thing.rect.x == 50
    pygame.sprite.Group(sprite)
    with pytest.raises(RemovedError, match="new Body"):
        body.move((1, 0))


def test_a_restore_brings_back_the_fractions_and_the_link():
    world, sprite = World(), sprite_at(0, 0, 10, 10)
    body = Body(sprite, world)
    body.move((0.25, 0))
    snapshot, rect = world.snapshot(), sprite.rect.copy()
    body.move((30, 0))
    sprite.kill()
    world.restore(snapshot)
    sprite.rect = rect
    assert body.move((0.5, 0)).position == (5.75, 5)
    sprite.kill()
    assert len(world) == 0
