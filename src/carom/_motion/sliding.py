"""A mover's own motion: sliding and bouncing, climbing steps, and finding the ground."""

from .._geometry.bodies import structs
from .._geometry.minkowski import scratch
from .._native import vec
from . import controller as walkers
from .controller import Walker

MOST_HITS = 256  # in one move; the motion that is left after them is dropped
GROUND_SLOPS = 64.0  # a floor this near is stood on


def slide(walker: Walker, motion: complex) -> int:
    scene, up = walker.scene, walker.up
    remaining = motion
    blocker = vec.of(0.0, 0.0)  # the surface that it was last stopped by, while it has not moved since
    left, travelled = 1.0, 0.0
    bounced = False
    for _ in range(MOST_HITS):
        if vec.is_zero(remaining) or not walker.travel(remaining):
            break
        time, normal, slot = scene.fraction, scene.normal, walker.searcher.struck_slot()
        distance = time * vec.length(remaining)
        travelled += distance
        left *= 1 - time
        remaining = vec.scale(remaining, 1 - time)
        if distance > 4 * walker.slop():
            blocker = vec.of(0.0, 0.0)
        kind, bounce = walker.kind_of(normal), walker.bounce_off(slot)
        level = vec.along(remaining, up, -vec.dot(remaining, up))
        ledge = kind == walkers.WALL and on_ledge(walker, lowest(walker) if walker.step_height > 0 else 0.0)
        if kind == walkers.WALL and bounce == 0 and walker.step_height > 0 and vec.dot(level, normal) < 0:
            point = scene.point
            part = climb(walker, level, ledge)
            if part > 0:
                remaining, left, blocker = vec.scale(level, 1 - part), left * (1 - part), vec.of(0.0, 0.0)
                travelled += part * vec.length(level)
                continue
            scene.normal, scene.point = normal, point
        elif ledge:
            kind = walkers.FLOOR
        scene.fraction = 1 - left
        walker.record(slot, kind, travelled / (1 - left) if left < 1 else 0.0, walker.surface_motion(slot, scene.point))
        if time > 0:
            walker.settle()

        remaining = walkers.clipped(remaining, normal, up, kind, bounce)
        if bounce > 0:
            bounced, blocker = True, vec.of(0.0, 0.0)
            continue
        if kind == walkers.FLOOR:
            # Follow the slope at the same level speed. Without the pull of gravity, standing still stays still.
            rise = -vec.dot(remaining, normal) / vec.dot(up, normal)
            if rise > 0 or not ledge:
                remaining = vec.along(remaining, up, rise)
                walker.climbed = max(walker.climbed, rise)
        if vec.largest(remaining) <= 0.25 * walker.slop():
            break
        if vec.dot(remaining, blocker) < -1e-9 * vec.length(remaining):
            walker.cornered = True
            break
        if kind != walkers.FLOOR and not bounced and vec.dot(remaining, motion) <= 0 and vec.is_zero(up):
            break
        blocker = normal
    return 0


def lowest(walker: Walker) -> float:
    """Return the height of the mover's feet."""
    return -walker.reach(walker.scene.mover, -walker.up)


def on_ledge(walker: Walker, feet: float) -> bool:
    """Say whether the scene's hit is a round foot on the corner of a walkable top, within a step of `feet`."""
    scene = walker.scene
    tolerance = GROUND_SLOPS * scene.slop_with(scene.struck)
    if walker.step_height == 0 or vec.dot(scene.normal, walker.up) <= 1e-6:
        return False
    if vec.dot(scene.point, walker.up) - feet > walker.step_height + tolerance:
        return False
    for index in range(scene.link_count):
        link = scratch.link(scene.links, index)
        if link.obstacle != scene.struck or not link.hit:
            continue
        scene.load(link, False)
        arcs = structs.arcs(scene.ring.theirs, 0)
        for k in range(scene.ring.their_count):
            away = vec.dot(arcs[k].normal, scene.point - arcs[k].point) - arcs[k].radius
            if abs(away) <= tolerance and walker.kind_of(arcs[k].normal) == walkers.FLOOR:
                return True
    return False


def climb(walker: Walker, level: complex, on_corner: bool) -> float:
    """Try going up, across and down again. Returns the part of `level` that it covered, or 0 and stays put."""
    scene, up = walker.scene, walker.up
    start, feet = scene.mover.at, lowest(walker)
    legs = 0 if walker.legs is None else len(walker.legs)
    near = GROUND_SLOPS * walker.slop()
    if on_corner or finds_floor(walker, near + walker.snap):
        walker.travel(vec.scale(up, walker.step_height))
        risen = vec.dot(scene.mover.at - start, up)
        part = scene.fraction if walker.travel(level) else 1.0
        if part * vec.length(level) > near:
            if not walker.searcher.first_hit(vec.scale(up, -(risen + near)), False):
                walker.go(vec.scale(up, -risen))
                return part
            low_enough = vec.dot(scene.point, up) - feet <= walker.step_height + near
            if (low_enough and walker.kind_of(scene.normal) == walkers.FLOOR) or on_ledge(walker, feet):
                walker.go(vec.scale(up, -(risen + near) * scene.fraction))
                return part
    scene.mover.at = start
    if walker.legs is not None:
        del walker.legs[legs:]
    return 0.0


def finds_floor(walker: Walker, depth: float) -> bool:
    """Look straight down, without moving."""
    if not walker.searcher.first_hit(vec.scale(walker.up, -depth), False):
        return False
    if walker.kind_of(walker.scene.normal) == walkers.FLOOR:
        return True
    return walker.step_height > 0 and on_ledge(walker, lowest(walker))


def find_ground(walker: Walker, motion: complex, may_snap: bool) -> int:
    """Settle what the mover ends up standing on, holding it to the ground if it may."""
    scene = walker.scene
    if walker.floor >= 0 and walker.bounce_off(walker.floor) > 0:
        return 0
    near = GROUND_SLOPS * walker.slop() + 1e-9 * vec.largest(motion)
    snapping = (may_snap or walker.floor >= 0) and vec.dot(motion, walker.up) <= near
    depth = near + (walker.snap + walker.climbed if snapping else 0.0)
    struck_by = walker.floor if walker.floor >= 0 and vec.dot(walker.shove, walker.up) > 0 else -1
    if not finds_floor(walker, depth):
        walker.floor = struck_by
        return 0
    slot = walker.searcher.struck_slot()
    drop = scene.fraction * depth
    if drop > near:
        walker.go(vec.scale(walker.up, -drop))
        scene.fraction = 1.0
        walker.record(slot, walkers.FLOOR, vec.length(motion), walker.surface_motion(slot, scene.point))
    walker.floor, walker.foot = slot, scene.point
    return 0
