"""One object of every public class that can be pickled, and what a program can read from each.

`python -m support.stored N`, run in `tests`, writes the fixtures of format N. It never replaces a fixture.
"""

import pickle
import sys
from pathlib import Path

import carom
from carom import AABB, Circle, Grid, Mover, Quadtree, Schedule, Vec2, World, debug, demos, tiled
from support import playground

FIXTURES = Path(__file__).parents[1] / "fixtures"
COLLIDER = ("id", "alive", "shape", "position", "angle", "layer", "mask", "static", "sensor", "fast", "enabled")
ATTRIBUTES = {
    carom.Collider: (*COLLIDER, "one_way", "bounce"),
    World: ("index", "schedule", "threads", "max_pairs"),
    Mover: ("collider", "up", "max_slope", "snap", "step_height", "bounce", "last"),
    carom.TileMap: ("columns", "rows", "size", "data"),
    tiled.Item: ("shape", "layer_name", "name", "type", "properties", "id", "visible"),
    tiled.Layer: ("name", "kind", "groups", "properties", "items"),
    tiled.Level: ("layers", "properties", "bounds"),
    debug.Monitor: ("window", "last", "mean_ms", "max_ms", "p99_ms"),
}


def specimens():
    world = playground.build(index=Quadtree(4, 20), schedule=Schedule(2, 0.25), threads=3, max_pairs=9999)
    batch = world.add_many(Circle((0, 0), 3), [(10, 50), (14, 50), (90, 50)], data=["a", "b", "c"], layer=5)
    world.remove(batch[2])
    for frame in range(6):
        playground.play(world, frame)
    ball, walker = world.get(0).data
    batch.place([(50, 60), (52, 61)], rows=[0, 1])
    events = world.step()
    ball.move((90, 7))  # a path with legs, which the next step has yet to see
    level = tiled.load("maps/fixtures/cave.tmx")  # a relative path, since the level keeps it
    filled = World(Grid(cell_size=24))
    level.add_to(filled)
    tiles = World().add_tiles(["#" * 20, "#..#"], (8, 4), y_up=True, layer=2, one_way=(0, 1), data="ledges")
    tiles[2, 0], tiles[17, 1] = False, True
    stats = carom.Stats(5, 4, 3, 2, "grid", 1.5, 0.25, 0.5, 0.75)
    monitor = debug.Monitor(7)
    monitor.record(stats)
    errors = "BusyError", "CaromError", "LevelError", "LimitError", "RemovedError", "ShapeError", "StateError"
    return {
        "shapes": playground.SHAPES,
        "values": (Vec2(1, 2), Grid(3), Quadtree(2, 9), Schedule(4, 1), stats, batch[0].contact(batch[1])),
        "errors": [*(getattr(carom, name)("why") for name in errors), tiled.LevelWarning("why")],
        "world": world,
        "colliders": (batch[0], batch[2]),
        "batch": batch,
        "events": events,
        "movers": (ball, walker),
        "hits": (world.raycast((20, -50), (20, 50)), Circle((0, 0), 1).raycast((-5, 0), (5, 0))),
        "level": level,
        "layer": level.layers[0],
        "item": level[len(level) - 1],
        "filled": filled,
        "tiles": tiles,
        "monitor": monitor,
        "demos": (demos.Input(frozenset({"left"}), pointer=(1, 2)), demos.Control("a", "Left", "<")),
    }


def arrays():
    world = World()
    world.add_many(Circle((0, 0), 2), [(0, 0), (3, 0)])
    return world.contact_arrays(), world.raycast_many([(-9, 0)], [(9, 0)])


def families():
    """What format 2 added: a conveyor, an ignored pair, and families, caught in the middle of a swing."""
    world = World()
    belt = world.add(AABB(-50, 20, 100, 10), static=True, surface_motion=(2, 0))
    hero = world.add(AABB(-4, -8, 10, 16), (5, 0))
    arm = world.add(Circle((0, 0), 1), (3, -2), -1, parent=hero)
    sword = world.add(AABB(0, -1, 9, 2), (4, 0), parent=arm, fast=True, enabled=False)
    shield = world.add(Circle((1, 0), 2), (-5, 0), parent=hero, enabled=False)
    boss, hat = (world.add(Circle((1, 0), 1), (0, -9), parent=parent) for parent in (shield, hero))
    bat, ghost = world.add(Circle((-20, -4), 1)), world.add(Circle((6, 0), 3))
    hero.flip_x, hero.scale, hat.flip_y = True, 2, True
    world.ignore_pair(hero, ghost)
    world.remove(hat)
    world.step()
    hero.x += 1
    sword.enabled = True
    arm.local_angle = 1
    return world, (belt, hero, arm, sword, shield, boss, hat, bat, ghost)


def read_families(stored):
    """Return the attributes that format 2 added, the pairs, and the impacts of the next step, which this takes."""
    world, colliders = stored
    names = ("surface_motion", "local_position", "local_angle", "flip_x", "flip_y", "scale", "bounds")
    found = [[read(collider), *(repr(getattr(collider, name)) for name in names)] for collider in colliders]
    relatives = [(read(collider.parent), [child.id for child in collider.children]) for collider in colliders]
    return found, relatives, [(a.id, b.id) for a, b in world.pairs()], read(world.step())


def movers():
    """What format 2 added to movers, caught with a push and a ride that their movers have yet to report."""
    world = World()
    world.add(AABB(-90, 0, 180, 10), static=True, surface_motion=(1, 0))
    hero = Mover(world.add(AABB(-5, -10, 10, 10)), up=(0, -1), blocked_by=3, corner_correction=2)
    crate, rider = (Mover(world.add(AABB(6, y, 10, 10)), up=(0, -1), pushable=True) for y in (-10, -20))
    for mover in crate, rider, hero:
        mover.move((0, 1))
    hero.move((4, 1))
    return world, (hero, crate, rider)


def read_movers(stored):
    """Return the settings that format 2 added, and the next step and moves, which this takes."""
    world, found = stored
    settings = [(mover.blocked_by, mover.pushable, mover.corner_correction, read(mover)) for mover in found]
    carried = [repr(mover.last.floor_motion) for mover in found]
    events, moves = read(world.step()), [mover.move((0, 1)) for mover in found]
    return settings, carried, events, [(read(move), repr(move.floor_motion)) for move in moves]


def game():
    """What format 3 added, caught between two steps: paths, friction, a turn, terrain, a navigator, a map's options."""
    world = World()
    ground = world.add_terrain(AABB(-100, 0, 200, 40))
    ground.carve(AABB(-60, 0, 20, 9))
    tiles = world.add_tiles(["." * 8 + "#" + "." * 32 + "#"] * 2, 8, y_up=True)
    tiles[41, 0] = tiles[41, 1] = False
    tiles.bounce = 0.5
    world.add(AABB(20, -9, 2, 9), sensor=True)
    lift = world.add(AABB(-95, -30, 20, 2))
    grenade = Mover(world.add(Circle((0, 0), 2), (0, -8)), up=(0, -1), bounce=0.5, friction=0.25)
    car, rider = (Mover(world.add(AABB(-4, -2, 8, 4), place), up=(0, -1)) for place in ((-20, -3), (-85, -32)))
    crowd = world.add_many(Circle((0, 0), 3), [(-90, -3), (-80, -3)])
    world.ignore_pair(tiles, car.collider)
    rider.move((0, 1))
    world.step()
    lift.x += 2
    grenade.move((30, 9))
    car.move((1, 0), turn=1)
    crowd.move((4, 1), up=(0, -1))
    rider.collider.scale = 2
    return world, ground, tiles, world.navigator(3), crowd, (grenade, car, rider)


def read_game(stored):
    """Return what can be read now, and then the next step and moves, which this takes."""
    world, ground, tiles, way, crowd, found = stored
    now = [(mover.friction, repr(mover.last.path), mover.last.turn, read(mover)) for mover in found]
    now += [repr(ground.shape), read(tiles), tiles.bounce, repr(way.path((-70, 50), (-70, -20)))]
    events, moves = read(world.step()), [mover.move((99, 1)) for mover in found]
    crowd.move((30, 1), up=(0, -1))
    return now, events, read(moves), read(crowd)


def crowd_in_mid_frame():
    """Members of a batch that have moved, and a bullet whose path the next step has yet to see."""
    world = World()
    world.add(AABB(20, -50, 2, 100), static=True)
    world.add(Circle((0, 30), 2))
    crowd, shot = world.add_many(Circle((0, 0), 3), [(0, 0), (0, 10)]), world.add(Circle((-9, 30), 1), fast=True)
    world.step()
    crowd.move([(30, 0), (5, 0)])
    shot.x += 18
    return world, crowd, shot


def world_with_a_dead_enemy():
    """A removed collider's data holds its mover, and the last step's pairs hold that collider."""
    world = World()
    world.add(AABB(-50, 0, 100, 10), static=True)
    enemy = world.add(AABB(-5, -10, 10, 10))
    enemy.data = Mover(enemy, up=(0, -1), snap=2)
    enemy.data.move((1, 1))
    world.step()
    world.remove(enemy)
    return world, enemy.data


def read(value):
    """Return all that a program can read from an object, as plain values."""
    found = [(name, read(getattr(value, name))) for name in ATTRIBUTES.get(type(value), ())]
    if isinstance(value, carom.Collider):
        found.append(read(value.data) if isinstance(value.data, (str, tiled.Item)) else None)
    elif isinstance(value, carom.Events):
        found += [[(a.id, b.id) for a, b in pairs(all=True)] for pairs in (value.entered, value.stayed, value.exited)]
        found += [read(value.impact(a, b)) for a, b in value.touching(all=True)]
    elif isinstance(value, carom.TileMap):
        found += [value.cells(AABB(-1e6, -1e6, 2e6, 2e6)), read(value.box((0, 0)))]
        found += [(read(collider), collider.data is value) for collider in value]
    elif isinstance(value, dict):
        found += [(name, read(part)) for name, part in value.items()]
    elif isinstance(value, (tuple, list, carom.Move, World, carom.Batch, tiled.Level)):
        found += [read(part) for part in value]
    if isinstance(value, carom.Move):
        found.append(repr(value.deflect((3, 4))))
    return [type(value).__name__, *found] if found else repr(value)


if __name__ == "__main__":
    made = specimens()
    fixtures = {"classes": (made, read(made)), "arrays": arrays(), "dead-enemy": world_with_a_dead_enemy()}
    fixtures["families"] = families(), read_families(families())
    fixtures["movers"] = movers(), read_movers(movers())
    fixtures["game"], fixtures["crowd"] = (game(), read_game(game())), crowd_in_mid_frame()
    for name, stored in fixtures.items():
        with (FIXTURES / f"{name}-{sys.argv[1]}.pickle").open("xb") as file:
            pickle.dump(stored, file, 4)
