"""Straight casts: where a moving body, or a ray, first meets its obstacles.

Each pair of pieces is a ray from the origin against their difference. A cast leaves its answer in the scene's
`fraction`, `normal`, `point`, `struck` and `inside`.
"""

import math

from ..._native import vec
from ..bodies import structs
from ..minkowski import normals, scratch, seams
from ..minkowski import scene as scenes
from ..minkowski.scene import Scene
from ..penetration import pushout

ONE_WAY_COSINE = 1e-6  # a one-way solid blocks at faces that lean toward its open side at least this much


def starts_inside(scene: Scene, motion: complex) -> bool:
    """Answer with a hit at 0 if the mover starts deeper than slop."""
    still = vec.of(0.0, 0.0)
    index = pushout.deepest(scene, still, False)
    if index < 0:
        if scene.pair_count < 2 or not pushout.in_seam(scene):
            return False
        index = pushout.deepest(scene, still, True)
        index = index if index >= 0 else seams.pinched(scene, still)
        if index < 0:
            return False
    struck = scratch.pair(scene.pairs, index).obstacle
    for earlier in range(index):  # the first obstacle, not the deepest, so that the order of adding decides
        pair = scratch.pair(scene.pairs, earlier)
        if pair.obstacle < struck and vec.is_zero(scratch.obstacle(scene.obstacles, pair.obstacle).one_way):
            slop = scene.load(pair, False)
            if scene.difference.gap(still) < -slop:
                index, struck = earlier, pair.obstacle
    slop = scene.load(scratch.pair(scene.pairs, index), False)
    scene.difference.gap(still)
    scene.normal = scene.difference.normal if vec.is_zero(motion) else -vec.unit(motion)
    scene.point = scene.mover.position if scene.mover.geometry is scene.dot else scene.difference.shared_point(slop)
    scene.fraction = 0.0
    scene.struck = struck
    scene.inside = True
    return True


def straight(scene: Scene, motion: complex) -> bool:
    """Membership a mover that does not start inside."""
    scene.inside = False
    if vec.squared(motion) == 0:
        return scene.inclusive and rests_on(scene)
    start, stride, most = 0.0, 1.0, scene.pair_budget()
    while start < 1:
        end = min(1.0, start + stride)
        if not scene.find_pairs_up_to(most, vec.scale(motion, start), vec.scale(motion, end - start), 0.0):
            stride, most = 0.25 * stride, 1.25 * most
        elif first_of_pairs(scene, motion) and scene.fraction <= end:
            return True
        else:
            start, stride = end, 2 * stride
    return False


def first_of_pairs(scene: Scene, motion: complex) -> bool:
    grazes, ahead = 0, vec.unit(motion)
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        meet(scene, pair, motion, ahead)
        grazes += pair.side != 0
    if grazes > 1:
        seams.close(scene, motion, True)
        seams.close(scene, motion, False)
    while True:
        first = earliest(scene)
        if first < 0:
            return False
        describe(scene, first, motion)
        if not passes_through(scene):
            return True
        let_pass(scene)


def let_pass(scene: Scene) -> int:
    """Forget the hits on the obstacle just struck."""
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        if pair.obstacle == scene.struck:
            pair.hit = False
    return 0


def earliest(scene: Scene) -> int:
    first, fraction = -1, math.inf
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        if pair.hit and max(0.0, pair.enter) < fraction:
            first, fraction = index, max(0.0, pair.enter)
    return first


def passes_through(scene: Scene) -> bool:
    """Say whether the obstacle just struck is one-way, and was met from a closed side or from within."""
    one_way = scratch.obstacle(scene.obstacles, scene.struck).one_way
    if vec.is_zero(one_way):
        return False
    if vec.dot(scene.normal, one_way) < ONE_WAY_COSINE:
        return True
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        if pair.obstacle == scene.struck:
            slop = scene.load(pair, False)
            if scene.difference.gap(vec.of(0.0, 0.0)) < -scenes.NEAR_SLOPS * slop:
                return True
    return False


def rests_on(scene: Scene) -> bool:
    """Answer a ray of no length that lies on a surface."""
    still = vec.of(0.0, 0.0)
    scene.find_pairs(still, still, 0.0)
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        slop = scene.load(pair, False)
        pair.hit = scene.difference.gap(still) <= slop and vec.is_zero(
            scratch.obstacle(scene.obstacles, pair.obstacle).one_way
        )
    scene.fraction = 0.0
    scene.point = scene.mover.position
    return normals.choose(scene, still, still) >= 0


def meet(scene: Scene, pair: scratch.PiecePair, motion: complex, ahead: complex) -> int:
    """Work out whether and when one pair of pieces meets."""
    slop = scene.load(pair, scene.inflated)
    leftward = vec.left(ahead)
    to_left = scene.difference.reach(leftward)
    if to_left < -slop:
        return 0
    to_right = scene.difference.reach(-leftward)
    if to_right < -slop:
        return 0
    if min(to_left, to_right) <= slop:
        return graze(scene, pair, motion, to_left, to_right, slop)

    scene.difference.chord(motion, 0.0)
    enter, leave = scene.difference.enter, scene.difference.leave
    before_start = -scene.difference.enter_reach  # how far the start is outside the face that it enters by
    past_entry = scene.difference.enter_reach - vec.dot(scene.difference.normal, motion)
    past_exit = vec.dot(scene.difference.exit_normal, motion) - scene.difference.leave_reach
    if leave <= 0 or past_entry < -slop:
        return 0
    if scene.inclusive:
        if scene.difference.leave_reach <= slop and scene.difference.gap(vec.of(0.0, 0.0)) <= slop:
            # It starts on the far surface, and heads away unless it only creeps off it.
            if past_exit > slop or scene.difference.leave_reach - past_exit > 4 * slop:
                return 0
        elif enter > 1 and scene.difference.gap(motion) > slop:
            return 0
    else:
        scene.difference.chord(motion, slop)
        if scene.difference.enter < scene.difference.leave:
            if scene.difference.enter >= 1 or scene.difference.leave <= 0:
                return 0
        elif before_start <= 0.5 * slop or (past_exit <= slop and not is_flat(scene, pair)):
            # Too thin to be entered, so it must be crossed. Reaching a wall of no thickness counts: once on it,
            # a mover is on neither side, and the next cast could only leave.
            return 0
    if enter > 0 and before_start <= slop and scene.difference.gap(vec.of(0.0, 0.0)) <= slop:
        enter = 0.0
    pair.hit = True
    pair.enter = max(0.0, min(1.0, enter))
    return 0


def is_flat(scene: Scene, pair: scratch.PiecePair) -> bool:
    return seams.piece_of(scene, pair, True).thin and seams.piece_of(scene, pair, False).thin


def graze(scene: Scene, pair: scratch.PiecePair, motion: complex, to_left: float, to_right: float, slop: float) -> int:
    """Record the stretch over which the path runs along a difference without entering it."""
    if not scene.inclusive and (
        scene.inflated or not (seams.piece_of(scene, pair, True).thin or seams.piece_of(scene, pair, False).thin)
    ):
        return 0
    length = vec.length(motion)
    side = 1 if to_left > to_right else -1
    toward_path = vec.scale(vec.left(vec.unit(motion)), -side)
    scene.difference.face(structs.arcs(scene.difference.merged, 0), scene.difference.count, toward_path, 2 * slop)
    start = scene.difference.low if side > 0 else -scene.difference.high
    end = scene.difference.high if side > 0 else -scene.difference.low
    if end <= slop or start > length + slop:
        return 0
    pair.enter = 0.0 if abs(start) <= slop else start / length
    pair.leave = (end + slop) / length
    if scene.inclusive:
        pair.hit = True
    else:
        pair.side = seams.ALONG if max(to_left, to_right) <= slop else side
    return 0


def describe(scene: Scene, first: int, motion: complex) -> int:
    """Fill in the answer for the earliest pair, letting others that touch at that moment give a better normal."""
    pair = scratch.pair(scene.pairs, first)
    scene.fraction = max(0.0, min(1.0, pair.enter))
    move = vec.scale(motion, scene.fraction)
    chosen = normals.choose(scene, move, vec.unit(motion))
    if chosen >= 0:
        pair = scratch.pair(scene.pairs, chosen)
    slop = scene.load(pair, scene.inflated)
    if chosen < 0:
        scene.difference.gap(move)
        scene.normal = scene.difference.normal
        scene.struck = pair.obstacle
        if not scene.inclusive and vec.dot(scene.normal, motion) >= 0:
            scene.difference.chord(motion, 0.0)
            scene.normal = scene.difference.normal
        elif vec.dot(scene.normal, vec.unit(motion)) > 1e-6:  # the piece is too small to have faces
            scene.normal = -vec.unit(motion)
    if scene.mover.geometry is scene.dot:
        scene.point = scene.mover.position + move
    else:
        scene.point = scene.difference.meeting(move, scene.normal, 4 * slop)
    return 0


def whole(scene: Scene, motion: complex) -> bool:
    """Membership a mover that may start anywhere."""
    return starts_inside(scene, motion) or straight(scene, motion)
