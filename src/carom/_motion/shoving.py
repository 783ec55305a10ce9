"""What moving solids do to a mover: they carry it, push it, strike it and crush it."""

from __future__ import annotations

from .._geometry.bodies import poses, structs
from .._geometry.casts import paths, rotating
from .._geometry.distance import gaps
from .._geometry.minkowski import piece_pairs
from .._geometry.overlap import overlap
from .._native import boxes, vec
from .._values import trig
from .._world.storage import rows
from .._world.storage.handle import Handle
from .controller import CharacterController


def take_strikes(controller: CharacterController, floor: int) -> bool:
    """Meet each fast solid anywhere along its path. Says whether the `floor` was one that struck."""
    store = controller.store
    struck_by_floor = False
    for identity in sorted(store.motion.fast_solids):
        striker: Handle = store.motion.fast_solids[identity]
        slot = striker._slot
        if (
            controller.has_moved_since(slot)
            and rows.trait(store.traits, slot).flags & rows.ENABLED
            and controller.context.admits(slot)
        ):
            extra, body = rows.extra(store.extras, slot), structs.body(store.bodies, slot)
            motion, spin = body.position - extra.last_move_position, trig.short_way(body.angle - extra.last_move_angle)
            reach = body.reach + vec.length(motion) + poses.padding_of(body)
            near = boxes.overlap(boxes.around(body.position, reach, reach), poses.box_of(controller.body))
            if near and not poses.stays_clear(body, motion, spin, controller.body, vec.of(0.0, 0.0)):
                struck_by_floor |= shove(controller, slot) and slot == floor
    return struck_by_floor


def take_pushes(controller: CharacterController, ridden: int) -> int:
    """Give way to each other solid that has moved into the mover."""
    store = controller.store
    controller.context.surround(0.0)
    pushers = None
    for index in range(controller.context.obstacle_count):
        slot = controller.context.staged[index].tag
        if (
            slot == ridden
            or not controller.has_moved_since(slot)
            or rows.trait(store.traits, slot).id in store.motion.fast_solids
        ):
            continue
        if overlap.overlaps(controller.body, structs.body(store.bodies, slot), controller.scratch.points):
            pushers = [slot] if pushers is None else [*pushers, slot]
    for slot in pushers or ():
        shove(controller, slot)
    return 0


def shove(controller: CharacterController, slot: int) -> bool:
    """Sweep a solid's latest stroke against the mover, and if it hits, keep the mover ahead of it."""
    hit, context, still = controller.hit, controller.context, vec.of(0.0, 0.0)
    extra, body = rows.extra(controller.store.extras, slot), structs.body(controller.store.bodies, slot)
    before = controller.scratch.second
    structs.copy_body(before, body)
    poses.set_pose(before, extra.last_move_position, extra.last_move_angle)
    motion, spin = body.position - extra.last_move_position, trig.short_way(body.angle - extra.last_move_angle)
    single = controller.scratch.scene_of(controller.body, before, context.open_side(slot), False)
    path = paths.of(before.position, motion, spin)
    single = structs.scene(single.body, single.obstacles, 1, False, True)
    if (
        not rotating.cast(single, controller.scratch, paths.of(controller.body.position, still, 0.0), path).hit
        or hit.inside
    ):
        return False

    time, normal, point = hit.fraction, hit.normal, hit.point
    controller.record(slot, controller.kind_of(normal), 0.0, paths.velocity(path, point, time))
    if rotating.turns(path, before):
        rotation = trig.rotation_of(spin * (1 - time))
        if controller.body.geometry.simple and controller.body.geometry.pieces[0].corners == 1:
            point = poses.center_of(controller.body)  # a ball is carried by its centre
        carried = body.position + vec.rotate(point - vec.along(extra.last_move_position, motion, time), rotation)
        glide_past(controller, slot, carried - point)
        controller.shove = vec.rotate(normal, rotation)
        return True
    start = controller.body.position
    glide_past(controller, slot, vec.scale(normal, vec.dot(motion, normal) * (1 - time)))
    controller.shove = normal
    # A curved or narrow solid needs less room than its tangent did, so close up to it again.
    back = start - controller.body.position
    if controller.settle() and context.first_hit(back, False).hit and controller.hit.tag == slot:
        controller.go(vec.scale(back, hit.fraction))
    return True


def glide_past(controller: CharacterController, slot: int, motion: complex) -> int:
    """Glide, blocked by everything but the solid that drives it."""
    skipped = controller.context.skipped.count
    controller.context.skip(slot)
    controller.glide(motion)
    controller.context.skip_only(skipped)
    return 0


def ride(
    controller: CharacterController, slot: int, position: complex, angle: float, foot: complex, displaced: bool
) -> bool:
    """Follow a floor that has moved from that pose. `displaced` says that something else has moved the mover."""
    body = structs.body(controller.store.bodies, slot)
    if vec.is_zero(body.position - position) and body.angle == angle:
        return False
    if rows.extra(controller.store.extras, slot).teleport_clock >= controller.since:
        return False
    if not rows.trait(controller.store.traits, slot).flags & rows.ENABLED or not controller.context.admits(slot):
        return False
    if displaced:
        structs.copy_body(controller.scratch.second, body)
        poses.set_pose(controller.scratch.second, position, angle)
        if gaps.gap(controller.scratch, controller.body, controller.scratch.second) > 64 * max(
            controller.slop(), poses.slop_of(body)
        ):
            return False
    motion = body.position - position
    if body.angle != angle:
        motion = motion + (vec.rotate(foot - position, trig.rotation_of(body.angle - angle)) - (foot - position))
    glide_past(controller, slot, motion)
    if body.angle != angle:
        stay_on_top(controller, slot)
    controller.shove = controller.up
    return True


def stay_on_top(controller: CharacterController, slot: int) -> int:
    """Undo the depth or gap that a floor's turning has left under a mover that does not turn with it."""
    lift = 0.5 * boxes.size(poses.box_of(controller.body))
    start = controller.body.position
    glide_past(controller, slot, vec.scale(controller.up, lift))
    down = vec.scale(controller.up, -2 * lift)
    if controller.settle() and controller.context.first_hit(down, False).hit:
        controller.go(vec.scale(down, controller.hit.fraction))
    else:
        controller.body.position = start
    return 0


def work_free(controller: CharacterController) -> bool:
    """Leave the solids that the mover is inside. Returns False if it is crushed."""
    if controller.settle():
        return True
    push = controller.way_out()
    length = vec.length(push)
    # When pushed, it may be squeezed onward, but not pop out sideways or through another solid.
    pushed = not vec.is_zero(controller.shove) and length > 1024 * controller.slop()
    if pushed and (vec.dot(push, controller.shove) < 0.05 * length or is_barred(controller, push)):
        return False
    controller.go(push)
    return True


def is_barred(controller: CharacterController, push: complex) -> bool:
    """Say whether a push would cross a solid that the mover is not already inside."""
    pairs, context, still = controller.scratch.pairs, controller.context, vec.of(0.0, 0.0)
    skipped = context.skipped.count
    context.surround(0.0)
    pairs.collect_near(controller.context.scene(), 0.0)
    for index in range(pairs.count):
        pair = pairs.at(index)
        slop = pairs.load(pair, False)
        if pairs.difference.gap(still) < -piece_pairs.NEAR_SLOPS * slop:
            context.skip(controller.context.staged[pair.obstacle].tag)
    barred = context.first_hit(push, False).hit and controller.hit.fraction < 1 - 1e-6
    context.skip_only(skipped)
    return barred


def pass_through(controller: CharacterController, dropping: bool) -> int:
    """Ignore, for this move, the one-way solids that the mover drops from, and the row that it is passing through."""
    controller.context.surround(0.0)
    box = poses.box_of(controller.body)
    for index in range(controller.context.obstacle_count):
        obstacle = controller.context.staged[index]
        if vec.is_zero(obstacle.one_way) or not boxes.overlap(box, obstacle.box):
            continue
        near = 64 * max(controller.slop(), controller.context.staged[index].slop)
        if gaps.gap(controller.scratch, controller.body, obstacle.body) > near:
            continue
        if dropping:
            controller.context.skip(obstacle.tag)
        if dropping or (not controller.has_moved_since(obstacle.tag) and is_inside(controller, index)):
            pass_beside(controller, index)
    return 0


def is_inside(controller: CharacterController, index: int) -> bool:
    pairs, still = controller.scratch.pairs, vec.of(0.0, 0.0)
    pairs.collect_near(controller.context.scene(), 0.0)
    for k in range(pairs.count):
        pair = pairs.at(k)
        if pair.obstacle == index:
            slop = pairs.load(pair, False)
            if pairs.difference.gap(still) < -piece_pairs.NEAR_SLOPS * slop:
                return True
    return False


def pass_beside(controller: CharacterController, index: int) -> int:
    """Ignore the level neighbours of a one-way solid being passed: a round foot would catch on their corners."""
    passed = controller.context.staged[index]
    near = 64 * max(controller.slop(), controller.context.staged[index].slop)
    top = controller.reach(passed.body, passed.one_way)
    for other in range(controller.context.obstacle_count):
        beside = controller.context.staged[other]
        if vec.is_zero(beside.one_way) or not boxes.overlap(boxes.grown(passed.box, near), beside.box):
            continue
        level = abs(controller.reach(beside.body, passed.one_way) - top) <= near
        if other != index and level and gaps.gap(controller.scratch, passed.body, beside.body) <= near:
            controller.context.skip(beside.tag)
    return 0
