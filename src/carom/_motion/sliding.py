"""A mover's own motion: sliding and bouncing, climbing steps, and finding the ground."""

from .._geometry.bodies import poses, structs
from .._native import vec
from . import controller as controllers
from .controller import CharacterController

MOST_HITS = 256  # in one move; the motion that is left after them is dropped
GROUND_SLOPS = 64.0  # a floor this near is stood on


def slide(controller: CharacterController, motion: complex) -> int:
    hit, up = controller.hit, controller.up
    remaining = motion
    blocker = vec.of(0.0, 0.0)  # the surface that it was last stopped by, while it has not moved since
    left, travelled = 1.0, 0.0
    bounced = False
    for _ in range(MOST_HITS):
        if vec.is_zero(remaining) or not controller.travel(remaining):
            break
        time, normal, slot = hit.fraction, hit.normal, controller.hit.tag
        distance = time * vec.length(remaining)
        travelled += distance
        left *= 1 - time
        remaining = vec.scale(remaining, 1 - time)
        if distance > 4 * controller.slop():
            blocker = vec.of(0.0, 0.0)
        kind, bounce = controller.kind_of(normal), controller.bounce_off(slot)
        level = vec.along(remaining, up, -vec.dot(remaining, up))
        ledge = kind == controllers.WALL and on_ledge(
            controller, lowest(controller) if controller.step_height > 0 else 0.0
        )
        if kind == controllers.WALL and bounce == 0 and controller.step_height > 0 and vec.dot(level, normal) < 0:
            point = hit.point
            part = climb(controller, level, ledge)
            if part > 0:
                remaining, left, blocker = vec.scale(level, 1 - part), left * (1 - part), vec.of(0.0, 0.0)
                travelled += part * vec.length(level)
                continue
            hit.normal, hit.point = normal, point
        elif ledge:
            kind = controllers.FLOOR
        hit.fraction = 1 - left
        controller.record(
            slot, kind, travelled / (1 - left) if left < 1 else 0.0, controller.surface_motion(slot, hit.point)
        )
        if time > 0:
            controller.settle()

        remaining = controllers.clipped(remaining, normal, up, kind, bounce)
        if bounce > 0:
            bounced, blocker = True, vec.of(0.0, 0.0)
            continue
        if kind == controllers.FLOOR:
            # Follow the slope at the same level speed. Without the pull of gravity, standing still stays still.
            rise = -vec.dot(remaining, normal) / vec.dot(up, normal)
            if rise > 0 or not ledge:
                remaining = vec.along(remaining, up, rise)
                controller.climbed = max(controller.climbed, rise)
        if vec.largest(remaining) <= 0.25 * controller.slop():
            break
        if vec.dot(remaining, blocker) < -1e-9 * vec.length(remaining):
            controller.cornered = True
            break
        if kind != controllers.FLOOR and not bounced and vec.dot(remaining, motion) <= 0 and vec.is_zero(up):
            break
        blocker = normal
    return 0


def lowest(controller: CharacterController) -> float:
    """Return the height of the mover's feet."""
    return -controller.reach(controller.body, -controller.up)


def on_ledge(controller: CharacterController, feet: float) -> bool:
    """Say whether the latest hit is a round foot on the corner of a walkable top, within a step of `feet`."""
    hit, pairs = controller.hit, controller.scratch.pairs
    tolerance = GROUND_SLOPS * max(controller.slop(), poses.slop_of(structs.body(controller.store.bodies, hit.tag)))
    if controller.step_height == 0 or vec.dot(hit.normal, controller.up) <= 1e-6:
        return False
    if vec.dot(hit.point, controller.up) - feet > controller.step_height + tolerance:
        return False
    for index in range(pairs.count):
        pair = pairs.at(index)
        if controller.context.staged[pair.obstacle].tag != hit.tag or not pair.hit:
            continue
        pairs.load(pair, False)
        arcs = structs.arcs(pairs.difference.theirs, 0)
        for k in range(pairs.difference.their_count):
            away = vec.dot(arcs[k].normal, hit.point - arcs[k].point) - arcs[k].radius
            if abs(away) <= tolerance and controller.kind_of(arcs[k].normal) == controllers.FLOOR:
                return True
    return False


def climb(controller: CharacterController, level: complex, on_corner: bool) -> float:
    """Try going up, across and down again. Returns the part of `level` that it covered, or 0 and stays put."""
    hit, up = controller.hit, controller.up
    start, feet = controller.body.position, lowest(controller)
    legs = 0 if controller.legs is None else len(controller.legs)
    near = GROUND_SLOPS * controller.slop()
    if on_corner or finds_floor(controller, near + controller.snap):
        controller.travel(vec.scale(up, controller.step_height))
        risen = vec.dot(controller.body.position - start, up)
        part = hit.fraction if controller.travel(level) else 1.0
        if part * vec.length(level) > near:
            if not controller.context.first_hit(vec.scale(up, -(risen + near)), False).hit:
                controller.go(vec.scale(up, -risen))
                return part
            low_enough = vec.dot(hit.point, up) - feet <= controller.step_height + near
            if (low_enough and controller.kind_of(hit.normal) == controllers.FLOOR) or on_ledge(controller, feet):
                controller.go(vec.scale(up, -(risen + near) * hit.fraction))
                return part
    controller.body.position = start
    if controller.legs is not None:
        del controller.legs[legs:]
    return 0.0


def finds_floor(controller: CharacterController, depth: float) -> bool:
    """Look straight down, without moving."""
    if not controller.context.first_hit(vec.scale(controller.up, -depth), False).hit:
        return False
    if controller.kind_of(controller.hit.normal) == controllers.FLOOR:
        return True
    return controller.step_height > 0 and on_ledge(controller, lowest(controller))


def find_ground(controller: CharacterController, motion: complex, may_snap: bool) -> int:
    """Settle what the mover ends up standing on, holding it to the ground if it may."""
    hit = controller.hit
    if controller.floor >= 0 and controller.bounce_off(controller.floor) > 0:
        return 0
    near = GROUND_SLOPS * controller.slop() + 1e-9 * vec.largest(motion)
    snapping = (may_snap or controller.floor >= 0) and vec.dot(motion, controller.up) <= near
    depth = near + (controller.snap + controller.climbed if snapping else 0.0)
    struck_by = controller.floor if controller.floor >= 0 and vec.dot(controller.shove, controller.up) > 0 else -1
    if not finds_floor(controller, depth):
        controller.floor = struck_by
        return 0
    slot = controller.hit.tag
    drop = hit.fraction * depth
    if drop > near:
        controller.go(vec.scale(controller.up, -drop))
        hit.fraction = 1.0
        controller.record(slot, controllers.FLOOR, vec.length(motion), controller.surface_motion(slot, hit.point))
    controller.floor, controller.foot = slot, hit.point
    return 0
