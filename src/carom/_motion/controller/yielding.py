# cython: nonecheck=False
"""What moving solids do to a body: its floor carries it, and the others push it. Solids that move together are one."""

from ..._geometry.bodies import poses, structs
from ..._geometry.casts import paths, rotating
from ..._geometry.distance import gaps
from ..._native import boxes, memory, num, vec
from ..._values import trig
from ..._world.storage import rows
from .. import motion_rows, tolerances, tracking
from ..path import Path
from ..settings import Settings
from ..solids import Solids
from . import depenetration, ground, hits, settling, sliding


def yield_to_solids(solids: Solids, settings: Settings, path: Path) -> int:
    """Take the impacts of fast solids, ride the floor, and take the other solids' pushes."""
    floor, origin = tracking.floor_of(solids.store, path.state), solids.body.position
    if take_pushes(solids, settings, path, origin, True, floor):
        floor = -1
    origin = solids.body.position
    if floor >= 0 and sliding.is_behind(solids, path.state) and can_ride(solids, path, floor):
        ride(solids, settings, path, floor)
    return take_pushes(solids, settings, path, origin, False, -1)


def can_ride(solids: Solids, path: Path, floor: int) -> bool:
    if not solids.store.can_pair(path.slot, floor) or not solids.is_allowed(floor):
        return False
    tracked = rows.trait(solids.store.traits, floor).flags & rows.TRACKED
    if tracked and motion_rows.history(solids.store.motions, floor).teleported >= solids.since:
        return False
    if not path.displaced:
        return True
    before = solids.scratch.second
    structs.copy_body(before, solids.body_of(floor))
    poses.set_pose(before, path.state.floor_position, path.state.floor_angle)
    return gaps.gap(solids.scratch, solids.body, before) <= tolerances.GROUND * max(
        solids.slop(), poses.slop_of(before)
    )


def ride(solids: Solids, settings: Settings, path: Path, floor: int) -> int:
    """Be carried by a floor. Whatever moves with the floor keeps its distance, and so is not in the way."""
    state, origin, corners, skipped = path.state, solids.body.position, path.corner_count, solids.skipped.count
    body, arm = solids.body_of(floor), state.foot - state.floor_position
    motion, spin = body.position - state.floor_position, body.angle - state.floor_angle
    if spin != 0:
        motion = motion + (vec.rotate(arm, trig.rotation_of(spin)) - arm)
    solids.set_frame(floor, False)
    solids.skip_overlapped()
    sliding.slide(solids, settings, path, motion, sliding.RIDE, False)
    if spin != 0:
        solids.set_frame(-1, False)
        ground.stay_on_top(solids, settings, path, floor, 0.5 * solids.size())
        solids.set_frame(floor, False)
    keep_own_side(solids, path, origin, corners, skipped)
    if solids.is_mover(floor) and not settling.settle(solids, settings.up):
        # A wall has turned the ride into the mover below, so the body stays behind if it can.
        ridden, ridden_corners = solids.body.position, path.corner_count
        path.go_back(solids.body, origin, corners)
        if not settling.settle(solids, settings.up):
            path.go_back(solids.body, ridden, ridden_corners)
    path.carried = solids.body.position - origin
    return 0


def list_swept(solids: Solids, origin: complex, only_fast: bool) -> int:
    """List in `moved` the solids that may have met the body. It was at `origin` before they moved."""
    solids.moved.count, motion = 0, solids.body.position - origin
    if solids.store.motion.solid_clock >= solids.since and solids.wanted & solids.store.moving_groups:
        margin = solids.store.motion.longest_sweep(solids.since) + vec.largest(motion)
        probe = poses.sweeping(boxes.grown(poses.box_of(solids.body), 1.01 * margin), vec.of(0.0, 0.0))
        solids.store.broad_phase.index.search(probe, solids.wanted & solids.store.moving_groups, solids.moved)
    found, count = memory.keys(solids.moved.block, 0), 0
    for k in range(solids.moved.count):
        slot = num.second(found[k])
        flags, group = rows.trait(solids.store.traits, slot).flags, memory.octets(solids.store.proxies.groups, 0)[slot]
        if (only_fast and not flags & rows.FAST) or tracking.is_member(solids.store, solids.crowd, slot):
            continue
        if not solids.wanted & num.bit(group) or solids.is_mover(slot) or not solids.admits(slot):
            continue
        if tracking.may_have_crossed(solids.store, slot, solids.since, solids.body, motion):
            found[count] = slot
            count += 1
    solids.moved.count = count
    return 0


def list_moved(solids: Solids, origin: complex, only_fast: bool) -> int:
    """Do the same, by slot, with the movers too."""
    list_swept(solids, origin, only_fast)
    if not only_fast:  # a mover is not swept, and pushes only a body that it ends inside
        solids.collect_near(0.0)
        for index in range(solids.obstacle_count):
            slot = solids.staged[index].tag
            if solids.is_pending(slot) or not tracking.is_driven(solids.store, slot):
                continue
            if tracking.has_moved(solids.store, slot, solids.since):
                solids.moved.add(slot)
    return solids.moved.sort(solids.store.proxies.count, solids.spare)


def take_pushes(solids: Solids, settings: Settings, path: Path, origin: complex, only_fast: bool, floor: int) -> bool:
    """Give way to the solids that have moved, and say whether `floor` was among them."""
    solids.frames.count, index, by_floor, listed = 0, 0, False, False
    list_moved(solids, origin, only_fast)
    while index < solids.moved.count:
        slot = solids.moved.at(index)
        index += 1
        if is_done(solids, slot):
            continue
        fast = rows.trait(solids.store.traits, slot).flags & rows.FAST != 0
        if not tracking.is_swept(solids.store, slot, solids.since, solids.size()) or (path.displaced and not fast):
            if not listed:
                solids.list_overlapped()
            listed = True
            if not solids.touched.holds(slot):
                continue
        elif fast and not only_fast and vec.is_zero(solids.body.position - origin):
            continue  # it has had its turn
        listed = False
        if push_by(solids, settings, path, slot, origin):
            by_floor |= floor >= 0 and solids.moves_with(slot, floor)
            list_moved(solids, origin, only_fast)
            index = 0
    return by_floor


def is_done(solids: Solids, slot: int) -> bool:
    for index in range(solids.frames.count):  # noqa: SIM110 - a generator needs the GIL
        if solids.moves_with(solids.frames.at(index), slot):
            return True
    return False


def push_by(solids: Solids, settings: Settings, path: Path, frame: int, origin: complex) -> bool:
    """Keep the body ahead of the solids that move with `frame`, and say whether they met it."""
    solids.frames.add(frame)
    sweep, body = tracking.sweep_of(solids.store, frame, solids.since), structs.body(solids.store.bodies, frame)
    start, corners, first = solids.body.position, path.corner_count, path.hit_count
    floor, grounded, floor_normal, reach_down = path.floor, path.grounded, solids.floor_normal, path.reach_down
    turning = rotating.turns(paths.of(body.position, sweep.motion, sweep.spin), body)
    solids.set_frame(frame, True)
    if turning:
        meet_turning(solids, settings, path, sweep, body.position)
    else:
        # Seen from the solids, it is the body that has moved: it slides from where they would have left it.
        solids.body.position = origin + sweep.motion
        if vec.largest(start - solids.body.position) > solids.slop() and is_free_before(solids, settings, path):
            sliding.slide(solids, settings, path, start - solids.body.position, sliding.RELATIVE, False)
    target, normal = solids.body.position, path.blocker
    path.go_back(solids.body, start, corners)
    solids.set_frame(-1, False)
    path.reach_down = reach_down
    if path.hit_count == first:
        path.floor, path.grounded, solids.floor_normal = floor, grounded, floor_normal
        return False
    for index in range(first, path.hit_count):
        row = motion_rows.hit(path.hits, index)
        row.length, row.corner, row.position = 0.0, corners, start
    path.state.push = normal
    give_way(solids, settings, path, frame, target, normal)
    if not turning and settling.settle(solids, normal):  # a round or narrow solid needs less room than its tangent did
        back = start - solids.body.position
        if solids.cast(back).hit and solids.moves_with(frame, solids.hit.tag):
            path.go(solids.body, vec.scale(back, solids.hit.fraction))
    return True


def is_free_before(solids: Solids, settings: Settings, path: Path) -> bool:
    """Free the body of the solids as they were before they moved, if its own change has put it inside them."""
    if depenetration.has_changed(solids, path) and not path.state.stuck and not path.state.placed:
        return depenetration.work_free(solids, path, settings.up, True)
    return settling.settle(solids, settings.up)


def meet_turning(solids: Solids, settings: Settings, path: Path, sweep: paths.Path, pivot: complex) -> int:
    """Sweep turning solids against the body. If they hit, carry it with the point that they hit it at."""
    body, still = solids.body, vec.of(0.0, 0.0)
    swing = min(2.0, abs(sweep.spin)) * (vec.length(body.position - pivot) + body.reach + vec.length(sweep.motion))
    solids.collect_near(vec.largest(sweep.motion) + swing)
    before = structs.bodies(solids.spare_bodies, solids.obstacle_count)
    for index in range(solids.obstacle_count):
        slot, other = solids.staged[index].tag, structs.body_of(before, index)
        start = tracking.start_of(solids.store, slot, solids.since)
        structs.copy_body(other, solids.staged[index].body)
        poses.set_pose(other, start.position, start.angle)
        poses.set_obstacle(solids.staged, index, other, slot, solids.staged[index].one_way)
    solids.refresh()
    scene = structs.scene(body, solids.staged, solids.obstacle_count, False, True)
    hit = rotating.cast(scene, solids.scratch, paths.of(body.position, still, 0.0), sweep)
    if not hit.hit or hit.inside:
        return 0
    time, point, rest = hit.fraction, hit.point, trig.rotation_of(sweep.spin * (1 - hit.fraction))
    row = hits.record(solids, settings, path, hit.tag, settings.kind_of(hit.normal), hit.normal, point)
    row.fraction = time
    hits.note_motion(solids, row, paths.velocity(sweep, point, time))
    if row.kind == motion_rows.FLOOR:
        path.floor, path.foot = hit.tag, point
    if body.geometry.simple and body.geometry.pieces[0].corners == 1:
        point = poses.center_of(body)  # a ball is carried by its centre
    path.blocker = vec.rotate(hit.normal, rest)
    carried = pivot + vec.rotate(point - vec.along(sweep.pivot, sweep.motion, time), rest)
    body.position = body.position + (carried - point)
    return 0


def give_way(solids: Solids, settings: Settings, path: Path, frame: int, target: complex, normal: complex) -> int:
    """Go to `target`. If something is in the way, squeeze along it until the body is as far along `normal`."""
    start, corners, skipped = solids.body.position, path.corner_count, solids.skipped.count
    solids.set_frame(frame, False)
    solids.skip_overlapped()
    blocked = sliding.slide(solids, settings, path, target - start, sliding.SOLID_PUSH, False)
    for _ in range(4):
        short, tangent = vec.dot(target - solids.body.position, normal), vec.left(path.blocker)
        if not blocked or short <= solids.slop() or abs(vec.dot(tangent, normal)) < tolerances.LEAST_SQUEEZE:
            break
        blocked = hits.travel(solids, path, vec.scale(tangent, short / vec.dot(tangent, normal)))
        path.blocker = solids.hit.normal if blocked else path.blocker
    return keep_own_side(solids, path, start, corners, skipped)


def keep_own_side(solids: Solids, path: Path, start: complex, corners: int, skipped: int) -> int:
    """End a ride or a push. Undo it if it led across a solid that the body was inside, or that its old shape faced."""
    unsure, inner = solids.skipped.count > skipped or depenetration.has_changed(solids, path), path.state.inner
    solids.skip_only(skipped)
    beyond = vec.along(start + inner, solids.body.position - start, 1 + tolerances.SNUG)  # on a wall is on neither side
    if unsure and depenetration.crosses(solids, path.state, start + inner, beyond, False):
        path.go_back(solids.body, start, corners)
    solids.set_frame(-1, False)
    return 0
