# cython: nonecheck=False
"""What moving solids do to a mover: its floor carries it, and the others push it. Solids that move together are one."""

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import paths, rotating
from ..._geometry.minkowski import piece_pairs
from ..._native import memory, num, vec
from ..._native.keys import Keys
from ..._values import trig
from ..storage import changes, rows
from . import ground, hit_rows, sliding
from .controller import CharacterController

LEAST_SQUEEZE = 0.05  # a push turns along a face only while this part of it still leads away from the pusher


def ride(mover: CharacterController, floor: int, motion: complex, turned: bool) -> int:
    """Be carried by a floor. Whatever moves with the floor keeps its distance, and so is not in the way."""
    skipped = mover.skipped.count
    mover.follow(floor, False)
    mover.skip_overlapping()
    sliding.slide(mover, motion, sliding.RIDE, False)
    mover.follow(-1, False)
    if turned:
        stay_on_top(mover, floor, 0.5 * mover.size())
    mover.skip_only(skipped)
    return 0


def stay_on_top(mover: CharacterController, floor: int, lift: float) -> bool:
    """Undo the depth or the gap that a change of shape, or a floor's turning, has left under the body."""
    start, legs, lift = mover.body.position, mover.leg_count, max(lift, 1024 * mover.near())
    mover.follow(floor, False)
    mover.travel(vec.scale(mover.up, lift))
    mover.follow(-1, False)
    if mover.settle(mover.up) and ground.find_support(mover, 2 * lift, False):
        return True
    mover.go_back(start, legs)
    return False


def take_strikes(mover: CharacterController, fast_solids: Keys, floor: int) -> bool:
    """Sweep each fast solid's last move against the mover. Says whether the `floor` was one that struck."""
    struck_by_floor, origin = False, mover.body.position
    mover.leaders.count = 0
    for index in range(fast_solids.count):
        slot = num.second(memory.keys(fast_solids.block, 0)[index])
        if not mover.has_moved(slot) or mover.crowd_start <= slot < mover.crowd_end or not mover.admits(slot):
            continue
        if may_have_crossed(mover, slot, origin) and not is_done(mover, slot) and push_by(mover, slot, origin):
            struck_by_floor |= floor >= 0 and mover.moves_with(slot, floor)
    return struck_by_floor


def take_pushes(mover: CharacterController, origin: complex, swept: bool) -> int:
    """Give way to the other solids that have moved. The body was at `origin` before they did.

    A solid counts if the body is now inside it. If `swept`, so does one that has moved no farther than its own size.
    """
    if not mover.store.moving_groups & mover.wanted:
        return 0
    margin = mover.store.motion.longest_move() + vec.largest(mover.body.position - origin) if swept else 0.0
    mover.leaders.count = index = 0
    mover.surround(margin)
    while index < mover.obstacle_count:
        slot = mover.staged[index].tag
        index += 1
        if mover.overlay.slots.count and mover.overlay.find(slot) >= 0:  # it is part of this very move
            continue
        if not mover.has_moved(slot) or not may_have_crossed(mover, slot, origin) or is_done(mover, slot):
            continue
        extra, body = rows.extra(mover.store.extras, slot), structs.body(mover.store.bodies, slot)
        if (
            rows.trait(mover.store.traits, slot).flags & rows.FAST
            and not extra.driven
            and vec.is_zero(mover.body.position - origin)
        ):
            continue  # it has had its turn
        if not swept or extra.driven or changes.last_move_length(mover.store, slot) > 2 * body.geometry.radius:
            mover.list_touched(-piece_pairs.NEAR_SLOPS)
            if not mover.is_touched(slot):
                continue
        push_by(mover, slot, origin)
        mover.surround(margin)
        index = 0
    return 0


def may_have_crossed(mover: CharacterController, slot: int, origin: complex) -> bool:
    extra, body = rows.extra(mover.store.extras, slot), structs.body(mover.store.bodies, slot)
    motion, spin = body.position - extra.last_move_position, trig.short_way(body.angle - extra.last_move_angle)
    return not poses.stays_clear(body, motion, spin, mover.body, mover.body.position - origin)


def is_done(mover: CharacterController, slot: int) -> bool:
    for index in range(mover.leaders.count):
        if mover.moves_with(num.second(memory.keys(mover.leaders.block, 0)[index]), slot):
            return True
    return False


def push_by(mover: CharacterController, leader: int, origin: complex) -> bool:
    """Keep the body ahead of the solids that move with `leader`, and say whether they met it."""
    mover.leaders.add(leader)
    extra, body = rows.extra(mover.store.extras, leader), structs.body(mover.store.bodies, leader)
    path = paths.of(
        extra.last_move_position,
        body.position - extra.last_move_position,
        trig.short_way(body.angle - extra.last_move_angle),
    )
    start, legs, first = mover.body.position, mover.leg_count, mover.hit_count
    floor, grounded, floor_normal, reach_down = mover.floor, mover.grounded, mover.floor_normal, mover.reach_down
    turning = rotating.turns(paths.of(body.position, path.motion, path.spin), body)
    mover.follow(leader, True)
    if turning:
        meet_turning(mover, path, body.position)
    else:
        # Seen from the solids, it is the body that has moved: it slides from where they would have left it.
        mover.body.position = origin + path.motion
        if vec.largest(start - mover.body.position) > mover.slop() and mover.settle(mover.up):
            sliding.slide(mover, start - mover.body.position, sliding.RELATIVE, False)
    target, normal = mover.body.position, mover.blocker
    mover.go_back(start, legs)
    mover.follow(-1, False)
    if mover.hit_count == first:
        mover.floor, mover.grounded, mover.floor_normal, mover.reach_down = floor, grounded, floor_normal, reach_down
        return False
    for index in range(first, mover.hit_count):
        hit_rows.row(mover.hits, index).length = 0.0
    mover.reach_down, mover.push = reach_down, normal
    yield_to(mover, leader, target, normal)
    if not turning and mover.settle(normal):  # a round or narrow solid needs less room than its tangent did
        back = start - mover.body.position
        if mover.cast(back).hit and mover.moves_with(leader, mover.hit.tag):
            mover.go(vec.scale(back, mover.hit.fraction))
    return True


def meet_turning(mover: CharacterController, path: paths.Path, pivot: complex) -> int:
    """Sweep turning solids against the body. If they hit, carry it with the point that they hit it at."""
    still = vec.of(0.0, 0.0)
    swing = min(2.0, abs(path.spin)) * (
        vec.length(mover.body.position - pivot) + mover.body.reach + vec.length(path.motion)
    )
    mover.surround(vec.largest(path.motion) + swing)
    before = structs.bodies(mover.spare_bodies, mover.obstacle_count)
    for index in range(mover.obstacle_count):
        slot, body = mover.staged[index].tag, structs.body_of(before, index)
        extra = rows.extra(mover.store.extras, slot)
        structs.copy_body(body, mover.staged[index].body)
        poses.set_pose(body, extra.last_move_position, extra.last_move_angle)
        poses.set_obstacle(mover.staged, index, body, slot, mover.staged[index].one_way)
    mover.refresh()
    scene = structs.scene(mover.body, mover.staged, mover.obstacle_count, False, True)
    hit = rotating.cast(scene, mover.scratch, paths.of(mover.body.position, still, 0.0), path)
    if not hit.hit or hit.inside:
        return 0
    time, point, rest = hit.fraction, hit.point, trig.rotation_of(path.spin * (1 - hit.fraction))
    row = mover.record(hit.tag, mover.kind_of(hit.normal), hit.normal, point)
    row.fraction, row.surface_motion = time, paths.velocity(path, point, time)
    if mover.body.geometry.simple and mover.body.geometry.pieces[0].corners == 1:
        point = poses.center_of(mover.body)  # a ball is carried by its centre
    mover.blocker = vec.rotate(hit.normal, rest)
    carried = pivot + vec.rotate(point - vec.along(path.pivot, path.motion, time), rest)
    mover.body.position = mover.body.position + (carried - point)
    return 0


def yield_to(mover: CharacterController, leader: int, target: complex, normal: complex) -> int:
    """Go to `target`. If something is in the way, squeeze along it until the body is as far along `normal`."""
    skipped, motion = mover.skipped.count, target - mover.body.position
    mover.follow(leader, False)
    mover.skip_overlapping()
    blocked = sliding.slide(mover, motion, sliding.PUSH, False)
    for _ in range(4):
        short, tangent = vec.dot(target - mover.body.position, normal), vec.left(mover.blocker)
        if not blocked or short <= mover.slop() or abs(vec.dot(tangent, normal)) < LEAST_SQUEEZE:
            break
        blocked = mover.travel(vec.scale(tangent, short / vec.dot(tangent, normal)))
        mover.blocker = mover.hit.normal if blocked else mover.blocker
    mover.follow(-1, False)
    mover.skip_only(skipped)
    return 0
