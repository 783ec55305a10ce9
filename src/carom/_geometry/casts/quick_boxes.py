"""Direct formulas for a box along the axes that moves among others. As with `quick_rays`, they may be `UNSURE`."""

import math

from ..._native import boxes, vec
from ..bodies import poses, structs
from ..minkowski import scratch
from ..minkowski.scene import Scene


def is_upright(body: structs.Body) -> bool:
    return body.rotation.real == 1 and body.rotation.imag == 0


def difference(mover: structs.Body, body: structs.Body) -> boxes.Box:
    """Return the moves that make the exact boxes of two upright bodies overlap."""
    a, b = boxes.moved(mover.geometry.box, mover.position), boxes.moved(body.geometry.box, body.position)
    return boxes.of(b.min_x - a.max_x, b.min_y - a.max_y, b.max_x - a.min_x, b.max_y - a.min_y)


def depth_within(box: boxes.Box, motion: complex) -> float:
    """Return a depth in a difference that no point of a path from the origin exceeds."""
    low_x, low_y = max(0.0, motion.real) - box.min_x, max(0.0, motion.imag) - box.min_y
    return min(low_x, low_y, box.max_x - min(0.0, motion.real), box.max_y - min(0.0, motion.imag))


def has_area(body: structs.Body) -> bool:
    return body.geometry.simple and not body.geometry.pieces[0].thin and is_upright(body)


def is_clear(scene: Scene) -> bool:
    """Say whether the boxes alone show that the mover at most touches its obstacles."""
    mover, obstacles = scene.mover, scratch.obstacles(scene.obstacles, 0)
    if not has_area(mover):
        return False
    own, slop = poses.box_of(mover), poses.slop_of(mover)
    for index in range(scene.obstacle_count):
        body = obstacles[index].body
        if not boxes.overlap(own, obstacles[index].box):
            continue
        if not is_upright(body) or depth_within(difference(mover, body), vec.of(0.0, 0.0)) > 0.06 * slop:
            return False
    return True


def box_cast(scene: Scene, motion: complex) -> int:
    """Sweep an upright mover. Any shape can be shown to miss by its box; only a box on boxes can be shown to hit."""
    mover, obstacles = scene.mover, scratch.obstacles(scene.obstacles, 0)
    if not has_area(mover):
        return scratch.UNSURE
    own = poses.box_of(mover)
    swept, own_slop = boxes.union(own, boxes.moved(own, motion)), poses.slop_of(mover)
    struck, soonest, first_reach = -1, math.inf, 0.0
    normal = vec.of(0.0, 0.0)
    for index in range(scene.obstacle_count):
        body = obstacles[index].body
        if not boxes.overlap(swept, obstacles[index].box):
            continue
        if not is_upright(body):
            return scratch.UNSURE
        box, slop = difference(mover, body), max(own_slop, obstacles[index].slop)
        if depth_within(box, motion) <= 0.5 * slop:
            continue
        if not mover.flags & body.flags & structs.BOX or not vec.is_zero(obstacles[index].one_way):
            return scratch.UNSURE
        found = box_at_box(scene, box, motion, slop)
        if found == scratch.UNSURE:
            return scratch.UNSURE
        if found == scratch.MISS:
            continue
        apart = abs(scene.fraction - soonest) * abs(vec.dot(scene.normal, motion))
        if struck >= 0 and apart <= 4096 * slop:
            # Tiles in a row are struck together, and the first speaks for them.
            if not vec.is_zero(scene.normal - normal) or abs(scene.distance - first_reach) > 2 * slop:
                return scratch.UNSURE
            soonest = min(soonest, scene.fraction)
        elif scene.fraction < soonest:
            if struck >= 0 and (soonest - scene.fraction) * abs(vec.dot(normal, motion)) <= 4096 * slop:
                return scratch.UNSURE
            struck, soonest, normal, first_reach = index, scene.fraction, scene.normal, scene.distance
    scene.inside, scene.pair_count = False, 0
    if struck < 0:
        return scratch.MISS
    scene.struck, scene.fraction, scene.normal = struck, soonest, normal
    a = boxes.moved(boxes.moved(mover.geometry.box, mover.position), vec.scale(motion, soonest))
    b = boxes.moved(obstacles[struck].body.geometry.box, obstacles[struck].body.position)
    if normal.real == 0:
        scene.point = vec.of(
            0.5 * (max(a.min_x, b.min_x) + min(a.max_x, b.max_x)), b.max_y if normal.imag > 0 else b.min_y
        )
    else:
        scene.point = vec.of(
            b.max_x if normal.real > 0 else b.min_x, 0.5 * (max(a.min_y, b.min_y) + min(a.max_y, b.max_y))
        )
    return scratch.HIT


def box_at_box(scene: Scene, box: boxes.Box, motion: complex, slop: float) -> int:
    """Enter a difference that the path's own box overlaps. A hit leaves the face's reach in `distance`."""
    clear = 4096 * slop
    face_x, face_y = box.min_x if motion.real > 0 else box.max_x, box.min_y if motion.imag > 0 else box.max_y
    time_x = face_x / motion.real if motion.real != 0 else -math.inf
    time_y = face_y / motion.imag if motion.imag != 0 else -math.inf
    level = time_y > time_x
    speed, face, time = (motion.imag if level else motion.real), (face_y if level else face_x), max(time_x, time_y)
    before = face if speed > 0 else -face
    if (
        before < -0.5 * slop
        or abs(speed) - before <= 4 * slop
        or boxes.half(box).real <= clear
        or boxes.half(box).imag <= clear
    ):
        return scratch.UNSURE
    low, high = (box.min_x if level else box.min_y), (box.max_x if level else box.max_y)
    drift = motion.real if level else motion.imag
    if abs(drift) * 8 * slop > 0.5 * clear * abs(speed):  # so shallow that slop alone could reach a corner
        return scratch.UNSURE
    across = drift * time
    if across < low - clear or across > high + clear:
        return scratch.MISS
    if across < low + clear or across > high - clear:
        return scratch.UNSURE
    sign = -1.0 if speed > 0 else 1.0
    scene.fraction, scene.distance = 0.0 if before <= slop else time, face
    scene.normal = vec.of(0.0, sign) if level else vec.of(sign, 0.0)
    return scratch.HIT
