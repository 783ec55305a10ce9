"""What moving solids do to a mover: they carry it, push it, strike it and crush it."""

from __future__ import annotations

from .._geometry.bodies import poses, structs
from .._geometry.casts import rotating
from .._geometry.distance import gaps
from .._geometry.minkowski import scene as scenes
from .._geometry.minkowski import scratch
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
    for identity in sorted(store.fast_solids):
        striker: Handle = store.fast_solids[identity]
        slot = striker._slot
        if (
            controller.has_moved_since(slot)
            and rows.trait(store.traits, slot).flags & rows.ENABLED
            and controller.context.admits(slot)
        ):
            extra, body = rows.extra(store.extras, slot), structs.body(store.bodies, slot)
            motion, spin = body.position - extra.last_move_position, trig.short_way(body.angle - extra.last_move_angle)
            reach = body.reach + vec.length(motion) + poses.padding_of(body)
            near = boxes.overlap(boxes.around(body.position, reach, reach), poses.box_of(controller.scene.mover))
            if near and not poses.stays_clear(body, motion, spin, controller.scene.mover, vec.of(0.0, 0.0)):
                struck_by_floor |= shove(controller, slot) and slot == floor
    return struck_by_floor


def take_pushes(controller: CharacterController, ridden: int) -> int:
    """Give way to each other solid that has moved into the mover."""
    scene, store = controller.scene, controller.store
    controller.context.surround(0.0)
    pushers = None
    for index in range(scene.obstacle_count):
        slot = scratch.obstacle(scene.obstacles, index).tag
        if (
            slot == ridden
            or not controller.has_moved_since(slot)
            or rows.trait(store.traits, slot).id in store.fast_solids
        ):
            continue
        if overlap.overlaps(scene.mover, structs.body(store.bodies, slot), scene.points):
            pushers = [slot] if pushers is None else [*pushers, slot]
    for slot in pushers or ():
        shove(controller, slot)
    return 0


def shove(controller: CharacterController, slot: int) -> bool:
    """Sweep a solid's latest stroke against the mover, and if it hits, keep the mover ahead of it."""
    scene, context, still = controller.scene, controller.context, vec.of(0.0, 0.0)
    extra, body = rows.extra(controller.store.extras, slot), structs.body(controller.store.bodies, slot)
    structs.copy_body(scene.other, body)
    poses.set_pose(scene.other, extra.last_move_position, extra.last_move_angle)
    context.cover = boxes.empty()
    scene.obstacle_count = 0
    scene.add(scene.other, slot, context.open_side(slot))
    motion, spin = body.position - extra.last_move_position, trig.short_way(body.angle - extra.last_move_angle)
    scene.mine.set(scene.mover.position, still, 0.0)
    scene.theirs.set(extra.last_move_position, motion, spin)
    if not rotating.sweep(scene) or scene.inside:
        return False

    time, normal, point = scene.fraction, scene.normal, scene.point
    controller.record(slot, controller.kind_of(normal), 0.0, scene.theirs.velocity(point, time))
    if scene.theirs.turns(scene.other):
        rotation = trig.rotation_of(spin * (1 - time))
        if (
            scene.mover.geometry.simple and scene.mover.geometry.pieces[0].corners == 1
        ):  # a ball is carried by its centre
            point = vec.rotate(scene.mover.geometry.center, scene.mover.rotation) + scene.mover.position
        carried = body.position + vec.rotate(point - vec.along(extra.last_move_position, motion, time), rotation)
        glide_past(controller, slot, carried - point)
        controller.shove = vec.rotate(normal, rotation)
        return True
    start = scene.mover.position
    glide_past(controller, slot, vec.scale(normal, vec.dot(motion, normal) * (1 - time)))
    controller.shove = normal
    # A curved or narrow solid needs less room than its tangent did, so close up to it again.
    back = start - scene.mover.position
    if controller.settle() and context.first_hit(back, False) and context.struck_slot() == slot:
        controller.go(vec.scale(back, scene.fraction))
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
    scene, body = controller.scene, structs.body(controller.store.bodies, slot)
    if vec.is_zero(body.position - position) and body.angle == angle:
        return False
    if rows.extra(controller.store.extras, slot).teleport_clock >= controller.since:
        return False
    if not rows.trait(controller.store.traits, slot).flags & rows.ENABLED or not controller.context.admits(slot):
        return False
    if displaced:
        structs.copy_body(scene.other, body)
        poses.set_pose(scene.other, position, angle)
        if gaps.gap(scene, scene.mover, scene.other) > 64 * max(controller.slop(), poses.slop_of(body)):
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
    lift = 0.5 * boxes.size(poses.box_of(controller.scene.mover))
    start = controller.scene.mover.position
    glide_past(controller, slot, vec.scale(controller.up, lift))
    down = vec.scale(controller.up, -2 * lift)
    if controller.settle() and controller.context.first_hit(down, False):
        controller.go(vec.scale(down, controller.scene.fraction))
    else:
        controller.scene.mover.position = start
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
    scene, context, still = controller.scene, controller.context, vec.of(0.0, 0.0)
    skipped = context.skipped.count
    context.surround(0.0)
    scene.find_pairs(still, still, 0.0)
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        slop = scene.load(pair, False)
        if scene.difference.gap(still) < -scenes.NEAR_SLOPS * slop:
            context.skip(scratch.obstacle(scene.obstacles, pair.obstacle).tag)
    barred = context.first_hit(push, False) and scene.fraction < 1 - 1e-6
    context.skip_only(skipped)
    return barred


def pass_through(controller: CharacterController, dropping: bool) -> int:
    """Ignore, for this move, the one-way solids that the mover drops from, and the row that it is passing through."""
    scene = controller.scene
    controller.context.surround(0.0)
    box = poses.box_of(scene.mover)
    for index in range(scene.obstacle_count):
        obstacle = scratch.obstacle(scene.obstacles, index)
        if vec.is_zero(obstacle.one_way) or not boxes.overlap(box, obstacle.box):
            continue
        near = 64 * scene.slop_with(index)
        if gaps.gap(scene, scene.mover, obstacle.body) > near:
            continue
        if dropping:
            controller.context.skip(obstacle.tag)
        if dropping or (not controller.has_moved_since(obstacle.tag) and is_inside(controller, index)):
            pass_beside(controller, index)
    return 0


def is_inside(controller: CharacterController, index: int) -> bool:
    scene, still = controller.scene, vec.of(0.0, 0.0)
    scene.find_pairs(still, still, 0.0)
    for k in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, k)
        if pair.obstacle == index:
            slop = scene.load(pair, False)
            if scene.difference.gap(still) < -scenes.NEAR_SLOPS * slop:
                return True
    return False


def pass_beside(controller: CharacterController, index: int) -> int:
    """Ignore the level neighbours of a one-way solid being passed: a round foot would catch on their corners."""
    scene = controller.scene
    passed = scratch.obstacle(scene.obstacles, index)
    near = 64 * scene.slop_with(index)
    top = controller.reach(passed.body, passed.one_way)
    for other in range(scene.obstacle_count):
        beside = scratch.obstacle(scene.obstacles, other)
        if vec.is_zero(beside.one_way) or not boxes.overlap(boxes.grown(passed.box, near), beside.box):
            continue
        level = abs(controller.reach(beside.body, passed.one_way) - top) <= near
        if other != index and level and gaps.gap(scene, passed.body, beside.body) <= near:
            controller.context.skip(beside.tag)
    return 0
