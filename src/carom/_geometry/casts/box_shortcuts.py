"""Direct formulas for a box along the axes that moves among others. Like those for rays, they may be unsure."""

import math

from ..._native import boxes, vec
from .. import outputs
from ..bodies import poses, structs


def is_upright(body: structs.Body) -> bool:
    return body.rotation.real == 1 and body.rotation.imag == 0


def are_upright(a: structs.Body, b: structs.Body) -> bool:
    return is_upright(a) and is_upright(b)


def difference(mover: structs.Body, body: structs.Body) -> boxes.Box:
    """Return the moves that make the exact boxes of two upright bodies overlap."""
    a, b = boxes.moved(mover.geometry.box, mover.position), boxes.moved(body.geometry.box, body.position)
    if mover.flags & structs.DISC:  # rounded as the general routine does
        return boxes.grown(boxes.moved(b, -mover.position), mover.reach)
    return boxes.of(b.min_x - a.max_x, b.min_y - a.max_y, b.max_x - a.min_x, b.max_y - a.min_y)


def depth_within(box: boxes.Box, motion: complex) -> float:
    """Return a depth in a difference that no point of a path from the origin exceeds."""
    low_x, low_y = max(0.0, motion.real) - box.min_x, max(0.0, motion.imag) - box.min_y
    return min(low_x, low_y, box.max_x - min(0.0, motion.real), box.max_y - min(0.0, motion.imag))


def has_area(body: structs.Body) -> bool:
    return body.geometry.simple and not body.geometry.pieces[0].thin and is_upright(body)


def is_clear(scene: structs.Scene) -> bool:
    """Say whether the boxes alone show that the mover at most touches its obstacles."""
    mover, obstacles = scene.body, scene.obstacles
    if not has_area(mover):
        return False
    own, slop = poses.box_of(mover), poses.slop_of(mover)
    for index in range(scene.count):
        body = obstacles[index].body
        if not boxes.overlap(own, obstacles[index].box):
            continue
        if not is_upright(body) or depth_within(difference(mover, body), vec.of(0.0, 0.0)) > 0.06 * slop:
            return False
    return True


def box_cast(scene: structs.Scene, output: outputs.CastOutput, motion: complex) -> outputs.CastOutput:
    """Sweep an upright mover. Any shape can be shown to miss by its box; only a box or a circle, to hit a box."""
    mover, obstacles = scene.body, scene.obstacles
    if not has_area(mover):
        return outputs.miss(output, True)
    own = poses.box_of(mover)
    swept, own_slop = boxes.union(own, boxes.moved(own, motion)), poses.slop_of(mover)
    struck, soonest, first_reach = -1, math.inf, 0.0
    normal = vec.of(0.0, 0.0)
    for index in range(scene.count):
        body = obstacles[index].body
        if not boxes.overlap(swept, obstacles[index].box):
            continue
        if not is_upright(body):
            return outputs.miss(output, True)
        box, slop = difference(mover, body), max(own_slop, obstacles[index].slop)
        if depth_within(box, motion) <= 0.5 * slop:
            continue
        if not (mover.flags & (structs.BOX | structs.DISC) and body.flags & structs.BOX):
            return outputs.miss(output, True)
        if not vec.is_zero(obstacles[index].one_way):
            return outputs.miss(output, True)
        if box_at_box(output, box, motion, slop).unsure:
            return output
        if not output.hit:
            continue
        if mover.flags & structs.DISC and not faces_side(mover, body, output, motion, 4096 * slop):
            return outputs.miss(output, True)
        apart = abs(output.fraction - soonest) * abs(vec.dot(output.normal, motion))
        if struck >= 0 and apart <= 4096 * slop:
            # Tiles in a row are struck together, and the first speaks for them.
            if not vec.is_zero(output.normal - normal) or abs(output.point.real - first_reach) > 2 * slop:
                return outputs.miss(output, True)
            soonest = min(soonest, output.fraction)
        elif output.fraction < soonest:
            if struck >= 0 and (soonest - output.fraction) * abs(vec.dot(normal, motion)) <= 4096 * slop:
                return outputs.miss(output, True)
            struck, soonest, normal, first_reach = index, output.fraction, output.normal, output.point.real
    if struck < 0:
        return outputs.miss(output, False)
    a = boxes.moved(boxes.moved(mover.geometry.box, mover.position), vec.scale(motion, soonest))
    b = boxes.moved(obstacles[struck].body.geometry.box, obstacles[struck].body.position)
    x, y = b.max_x if normal.real > 0 else b.min_x, b.max_y if normal.imag > 0 else b.min_y
    if mover.flags & structs.DISC:
        center = vec.along(mover.position, motion, soonest)
        x, y = center.real if normal.real == 0 else x, y if normal.real == 0 else center.imag
    elif normal.real == 0:
        x = 0.5 * (max(a.min_x, b.min_x) + min(a.max_x, b.max_x))
    else:
        y = 0.5 * (max(a.min_y, b.min_y) + min(a.max_y, b.max_y))
    return outputs.hit(output, soonest, normal, vec.of(x, y), obstacles[struck].tag, False)


def faces_side(disc: structs.Body, body: structs.Body, hit: outputs.CastOutput, motion: complex, clear: float) -> bool:
    """Say whether a circle, whose box has hit a side, touches that side itself."""
    center, box = vec.along(disc.position, motion, hit.fraction), boxes.moved(body.geometry.box, body.position)
    if hit.normal.real == 0:
        return box.min_x + clear < center.real < box.max_x - clear
    return box.min_y + clear < center.imag < box.max_y - clear


def box_at_box(output: outputs.CastOutput, box: boxes.Box, motion: complex, slop: float) -> outputs.CastOutput:
    """Enter a difference that the path's own box overlaps. A hit's `point` is on the line of the face."""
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
        return outputs.miss(output, True)
    low, high = (box.min_x if level else box.min_y), (box.max_x if level else box.max_y)
    drift = motion.real if level else motion.imag
    if abs(drift) * 8 * slop > 0.5 * clear * abs(speed):  # so shallow that slop alone could reach a corner
        return outputs.miss(output, True)
    across = drift * time
    if across < low - clear or across > high + clear:
        return outputs.miss(output, False)
    if across < low + clear or across > high - clear:
        return outputs.miss(output, True)
    sign = -1.0 if speed > 0 else 1.0
    normal = vec.of(0.0, sign) if level else vec.of(sign, 0.0)
    return outputs.hit(output, 0.0 if before <= slop else time, normal, vec.of(face, face), 0, False)


def nearest_in(box: boxes.Box, point: complex) -> complex:
    return vec.of(max(box.min_x, min(box.max_x, point.real)), max(box.min_y, min(box.max_y, point.imag)))
