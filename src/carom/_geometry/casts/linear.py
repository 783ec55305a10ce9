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
        if scene.link_count < 2 or not pushout.in_seam(scene):
            return False
        index = pushout.deepest(scene, still, True)
        index = index if index >= 0 else seams.pinched(scene, still)
        if index < 0:
            return False
    struck = scratch.link(scene.links, index).obstacle
    for earlier in range(index):  # the first obstacle, not the deepest, so that the order of adding decides
        link = scratch.link(scene.links, earlier)
        if link.obstacle < struck and vec.is_zero(scratch.obstacle(scene.obstacles, link.obstacle).one_way):
            slop = scene.load(link, False)
            if scene.ring.gap(still) < -slop:
                index, struck = earlier, link.obstacle
    slop = scene.load(scratch.link(scene.links, index), False)
    scene.ring.gap(still)
    scene.normal = scene.ring.normal if vec.is_zero(motion) else -vec.unit(motion)
    scene.point = scene.mover.at if scene.mover.form is scene.dot else scene.ring.shared_point(slop)
    scene.fraction = 0.0
    scene.struck = struck
    scene.inside = True
    return True


def straight(scene: Scene, motion: complex) -> bool:
    """Cast a mover that does not start inside."""
    scene.inside = False
    if vec.squared(motion) == 0:
        return scene.inclusive and rests_on(scene)
    start, stride, most = 0.0, 1.0, scene.link_budget()
    while start < 1:
        end = min(1.0, start + stride)
        if not scene.link_up_to(most, vec.scale(motion, start), vec.scale(motion, end - start), 0.0):
            stride, most = 0.25 * stride, 1.25 * most
        elif first_of_links(scene, motion) and scene.fraction <= end:
            return True
        else:
            start, stride = end, 2 * stride
    return False


def first_of_links(scene: Scene, motion: complex) -> bool:
    grazes, ahead = 0, vec.unit(motion)
    for index in range(scene.link_count):
        link = scratch.link(scene.links, index)
        meet(scene, link, motion, ahead)
        grazes += link.side != 0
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
    for index in range(scene.link_count):
        link = scratch.link(scene.links, index)
        if link.obstacle == scene.struck:
            link.hit = False
    return 0


def earliest(scene: Scene) -> int:
    first, fraction = -1, math.inf
    for index in range(scene.link_count):
        link = scratch.link(scene.links, index)
        if link.hit and max(0.0, link.enter) < fraction:
            first, fraction = index, max(0.0, link.enter)
    return first


def passes_through(scene: Scene) -> bool:
    """Say whether the obstacle just struck is one-way, and was met from a closed side or from within."""
    one_way = scratch.obstacle(scene.obstacles, scene.struck).one_way
    if vec.is_zero(one_way):
        return False
    if vec.dot(scene.normal, one_way) < ONE_WAY_COSINE:
        return True
    for index in range(scene.link_count):
        link = scratch.link(scene.links, index)
        if link.obstacle == scene.struck:
            slop = scene.load(link, False)
            if scene.ring.gap(vec.of(0.0, 0.0)) < -scenes.NEAR_SLOPS * slop:
                return True
    return False


def rests_on(scene: Scene) -> bool:
    """Answer a ray of no length that lies on a surface."""
    still = vec.of(0.0, 0.0)
    scene.link(still, still, 0.0)
    for index in range(scene.link_count):
        link = scratch.link(scene.links, index)
        slop = scene.load(link, False)
        link.hit = scene.ring.gap(still) <= slop and vec.is_zero(
            scratch.obstacle(scene.obstacles, link.obstacle).one_way
        )
    scene.fraction = 0.0
    scene.point = scene.mover.at
    return normals.choose(scene, still, still) >= 0


def meet(scene: Scene, link: scratch.Link, motion: complex, ahead: complex) -> int:
    """Work out whether and when one pair of pieces meets."""
    slop = scene.load(link, scene.skinned)
    leftward = vec.left(ahead)
    to_left = scene.ring.reach(leftward)
    if to_left < -slop:
        return 0
    to_right = scene.ring.reach(-leftward)
    if to_right < -slop:
        return 0
    if min(to_left, to_right) <= slop:
        return graze(scene, link, motion, to_left, to_right, slop)

    scene.ring.chord(motion, 0.0)
    enter, leave = scene.ring.enter, scene.ring.leave
    before_start = -scene.ring.enter_reach  # how far the start is outside the face that it enters by
    past_entry = scene.ring.enter_reach - vec.dot(scene.ring.normal, motion)
    past_exit = vec.dot(scene.ring.exit_normal, motion) - scene.ring.leave_reach
    if leave <= 0 or past_entry < -slop:
        return 0
    if scene.inclusive:
        if scene.ring.leave_reach <= slop and scene.ring.gap(vec.of(0.0, 0.0)) <= slop:
            # It starts on the far surface, and heads away unless it only creeps off it.
            if past_exit > slop or scene.ring.leave_reach - past_exit > 4 * slop:
                return 0
        elif enter > 1 and scene.ring.gap(motion) > slop:
            return 0
    else:
        scene.ring.chord(motion, slop)
        if scene.ring.enter < scene.ring.leave:
            if scene.ring.enter >= 1 or scene.ring.leave <= 0:
                return 0
        elif before_start <= 0.5 * slop or (past_exit <= slop and not is_flat(scene, link)):
            # Too thin to be entered, so it must be crossed. Reaching a wall of no thickness counts: once on it,
            # a mover is on neither side, and the next cast could only leave.
            return 0
    if enter > 0 and before_start <= slop and scene.ring.gap(vec.of(0.0, 0.0)) <= slop:
        enter = 0.0
    link.hit = True
    link.enter = max(0.0, min(1.0, enter))
    return 0


def is_flat(scene: Scene, link: scratch.Link) -> bool:
    return seams.piece_of(scene, link, True).thin and seams.piece_of(scene, link, False).thin


def graze(scene: Scene, link: scratch.Link, motion: complex, to_left: float, to_right: float, slop: float) -> int:
    """Record the stretch over which the path runs along a difference without entering it."""
    if not scene.inclusive and (
        scene.skinned or not (seams.piece_of(scene, link, True).thin or seams.piece_of(scene, link, False).thin)
    ):
        return 0
    length = vec.length(motion)
    side = 1 if to_left > to_right else -1
    toward_path = vec.scale(vec.left(vec.unit(motion)), -side)
    scene.ring.face(structs.arcs(scene.ring.merged, 0), scene.ring.count, toward_path, 2 * slop)
    start = scene.ring.low if side > 0 else -scene.ring.high
    end = scene.ring.high if side > 0 else -scene.ring.low
    if end <= slop or start > length + slop:
        return 0
    link.enter = 0.0 if abs(start) <= slop else start / length
    link.leave = (end + slop) / length
    if scene.inclusive:
        link.hit = True
    else:
        link.side = seams.ALONG if max(to_left, to_right) <= slop else side
    return 0


def describe(scene: Scene, first: int, motion: complex) -> int:
    """Fill in the answer for the earliest link, letting others that touch at that moment give a better normal."""
    link = scratch.link(scene.links, first)
    scene.fraction = max(0.0, min(1.0, link.enter))
    move = vec.scale(motion, scene.fraction)
    chosen = normals.choose(scene, move, vec.unit(motion))
    if chosen >= 0:
        link = scratch.link(scene.links, chosen)
    slop = scene.load(link, scene.skinned)
    if chosen < 0:
        scene.ring.gap(move)
        scene.normal = scene.ring.normal
        scene.struck = link.obstacle
        if not scene.inclusive and vec.dot(scene.normal, motion) >= 0:
            scene.ring.chord(motion, 0.0)
            scene.normal = scene.ring.normal
        elif vec.dot(scene.normal, vec.unit(motion)) > 1e-6:  # the piece is too small to have faces
            scene.normal = -vec.unit(motion)
    if scene.mover.form is scene.dot:
        scene.point = scene.mover.at + move
    else:
        scene.point = scene.ring.meeting(move, scene.normal, 4 * slop)
    return 0


def whole(scene: Scene, motion: complex) -> bool:
    """Cast a mover that may start anywhere."""
    return starts_inside(scene, motion) or straight(scene, motion)
