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
from .controller import Walker


def take_strikes(walker: Walker, floor: int) -> bool:
    """Meet each fast solid anywhere along its path. Says whether the `floor` was one that struck."""
    store = walker.store
    struck_by_floor = False
    for identity in sorted(store.strikers):
        striker: Handle = store.strikers[identity]
        slot = striker._slot
        if (
            walker.is_news(slot)
            and rows.trait(store.traits, slot).flags & rows.ENABLED
            and walker.searcher.admits(slot)
        ):
            extra, body = rows.extra(store.extras, slot), structs.body(store.bodies, slot)
            motion, spin = body.at - extra.stroke_at, trig.short_way(body.angle - extra.stroke_angle)
            reach = body.reach + vec.length(motion) + poses.padding_of(body)
            near = boxes.overlap(boxes.around(body.at, reach, reach), poses.box_of(walker.scene.mover))
            if near and not poses.stays_clear(body, motion, spin, walker.scene.mover, vec.of(0.0, 0.0)):
                struck_by_floor |= shove(walker, slot) and slot == floor
    return struck_by_floor


def take_pushes(walker: Walker, ridden: int) -> int:
    """Give way to each other solid that has moved into the mover."""
    scene, store = walker.scene, walker.store
    walker.searcher.surround(0.0)
    pushers = None
    for index in range(scene.obstacle_count):
        slot = scratch.obstacle(scene.obstacles, index).tag
        if slot == ridden or not walker.is_news(slot) or rows.trait(store.traits, slot).id in store.strikers:
            continue
        if overlap.overlaps(scene.mover, structs.body(store.bodies, slot), scene.points):
            pushers = [slot] if pushers is None else [*pushers, slot]
    for slot in pushers or ():
        shove(walker, slot)
    return 0


def shove(walker: Walker, slot: int) -> bool:
    """Sweep a solid's latest stroke against the mover, and if it hits, keep the mover ahead of it."""
    scene, searcher, still = walker.scene, walker.searcher, vec.of(0.0, 0.0)
    extra, body = rows.extra(walker.store.extras, slot), structs.body(walker.store.bodies, slot)
    structs.copy_body(scene.other, body)
    poses.stand(scene.other, extra.stroke_at, extra.stroke_angle)
    searcher.cover = boxes.empty()
    scene.obstacle_count = 0
    scene.add(scene.other, slot, searcher.open_side(slot))
    motion, spin = body.at - extra.stroke_at, trig.short_way(body.angle - extra.stroke_angle)
    scene.mine.set(scene.mover.at, still, 0.0)
    scene.theirs.set(extra.stroke_at, motion, spin)
    if not rotating.sweep(scene) or scene.inside:
        return False

    time, normal, point = scene.fraction, scene.normal, scene.point
    walker.record(slot, walker.kind_of(normal), 0.0, scene.theirs.velocity(point, time))
    if scene.theirs.turns(scene.other):
        turn = trig.turn_of(spin * (1 - time))
        if scene.mover.form.simple and scene.mover.form.pieces[0].corners == 1:  # a ball is carried by its centre
            point = vec.rotate(scene.mover.form.center, scene.mover.turn) + scene.mover.at
        carried = body.at + vec.rotate(point - vec.along(extra.stroke_at, motion, time), turn)
        glide_past(walker, slot, carried - point)
        walker.shove = vec.rotate(normal, turn)
        return True
    start = scene.mover.at
    glide_past(walker, slot, vec.scale(normal, vec.dot(motion, normal) * (1 - time)))
    walker.shove = normal
    # A curved or narrow solid needs less room than its tangent did, so close up to it again.
    back = start - scene.mover.at
    if walker.settle() and searcher.first_hit(back, False) and searcher.struck_slot() == slot:
        walker.go(vec.scale(back, scene.fraction))
    return True


def glide_past(walker: Walker, slot: int, motion: complex) -> int:
    """Glide, blocked by everything but the solid that drives it."""
    skipped = walker.searcher.skipped.count
    walker.searcher.skip(slot)
    walker.glide(motion)
    walker.searcher.skip_only(skipped)
    return 0


def ride(walker: Walker, slot: int, at: complex, angle: float, foot: complex, displaced: bool) -> bool:
    """Follow a floor that has moved from that pose. `displaced` says that something else has moved the mover."""
    scene, body = walker.scene, structs.body(walker.store.bodies, slot)
    if vec.is_zero(body.at - at) and body.angle == angle:
        return False
    if rows.extra(walker.store.extras, slot).jump_clock >= walker.since:
        return False
    if not rows.trait(walker.store.traits, slot).flags & rows.ENABLED or not walker.searcher.admits(slot):
        return False
    if displaced:
        structs.copy_body(scene.other, body)
        poses.stand(scene.other, at, angle)
        if gaps.gap(scene, scene.mover, scene.other) > 64 * max(walker.slop(), poses.slop_of(body)):
            return False
    motion = body.at - at
    if body.angle != angle:
        motion = motion + (vec.rotate(foot - at, trig.turn_of(body.angle - angle)) - (foot - at))
    glide_past(walker, slot, motion)
    if body.angle != angle:
        stay_on_top(walker, slot)
    walker.shove = walker.up
    return True


def stay_on_top(walker: Walker, slot: int) -> int:
    """Undo the depth or gap that a floor's turning has left under a mover that does not turn with it."""
    lift = 0.5 * boxes.size(poses.box_of(walker.scene.mover))
    start = walker.scene.mover.at
    glide_past(walker, slot, vec.scale(walker.up, lift))
    down = vec.scale(walker.up, -2 * lift)
    if walker.settle() and walker.searcher.first_hit(down, False):
        walker.go(vec.scale(down, walker.scene.fraction))
    else:
        walker.scene.mover.at = start
    return 0


def work_free(walker: Walker) -> bool:
    """Leave the solids that the mover is inside. Returns False if it is crushed."""
    if walker.settle():
        return True
    push = walker.way_out()
    length = vec.length(push)
    # When pushed, it may be squeezed onward, but not pop out sideways or through another solid.
    pushed = not vec.is_zero(walker.shove) and length > 1024 * walker.slop()
    if pushed and (vec.dot(push, walker.shove) < 0.05 * length or is_barred(walker, push)):
        return False
    walker.go(push)
    return True


def is_barred(walker: Walker, push: complex) -> bool:
    """Say whether a push would cross a solid that the mover is not already inside."""
    scene, searcher, still = walker.scene, walker.searcher, vec.of(0.0, 0.0)
    skipped = searcher.skipped.count
    searcher.surround(0.0)
    scene.link(still, still, 0.0)
    for index in range(scene.link_count):
        link = scratch.link(scene.links, index)
        slop = scene.load(link, False)
        if scene.ring.gap(still) < -scenes.NEAR_SLOPS * slop:
            searcher.skip(scratch.obstacle(scene.obstacles, link.obstacle).tag)
    barred = searcher.first_hit(push, False) and scene.fraction < 1 - 1e-6
    searcher.skip_only(skipped)
    return barred


def pass_through(walker: Walker, dropping: bool) -> int:
    """Ignore, for this move, the one-way solids that the mover drops from, and the row that it is passing through."""
    scene = walker.scene
    walker.searcher.surround(0.0)
    box = poses.box_of(scene.mover)
    for index in range(scene.obstacle_count):
        obstacle = scratch.obstacle(scene.obstacles, index)
        if vec.is_zero(obstacle.one_way) or not boxes.overlap(box, obstacle.box):
            continue
        near = 64 * scene.slop_with(index)
        if gaps.gap(scene, scene.mover, obstacle.body) > near:
            continue
        if dropping:
            walker.searcher.skip(obstacle.tag)
        if dropping or (not walker.is_news(obstacle.tag) and is_inside(walker, index)):
            pass_beside(walker, index)
    return 0


def is_inside(walker: Walker, index: int) -> bool:
    scene, still = walker.scene, vec.of(0.0, 0.0)
    scene.link(still, still, 0.0)
    for k in range(scene.link_count):
        link = scratch.link(scene.links, k)
        if link.obstacle == index:
            slop = scene.load(link, False)
            if scene.ring.gap(still) < -scenes.NEAR_SLOPS * slop:
                return True
    return False


def pass_beside(walker: Walker, index: int) -> int:
    """Ignore the level neighbours of a one-way solid being passed: a round foot would catch on their corners."""
    scene = walker.scene
    passed = scratch.obstacle(scene.obstacles, index)
    near = 64 * scene.slop_with(index)
    top = walker.reach(passed.body, passed.one_way)
    for other in range(scene.obstacle_count):
        beside = scratch.obstacle(scene.obstacles, other)
        if vec.is_zero(beside.one_way) or not boxes.overlap(boxes.grown(passed.box, near), beside.box):
            continue
        level = abs(walker.reach(beside.body, passed.one_way) - top) <= near
        if other != index and level and gaps.gap(scene, passed.body, beside.body) <= near:
            walker.searcher.skip(beside.tag)
    return 0
