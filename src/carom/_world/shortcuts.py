# cython: nonecheck=False
"""Direct formulas for the commonest casts: a ray at a plain convex shape, and a box along the axes at another.

Each answers only well clear of corners, grazes and ties, and then with the general routine's own arithmetic, so the
bits are the same. Anything else is `UNSURE`, and goes to that routine.
"""

import math

from .._geometry import poses
from .._geometry.scene import Scene
from .._native import boxes, forms, scratch, vec

MISS, HIT, UNSURE = 0, 1, 2


def clearance(body: forms.Body, size: float) -> float:
    """Return how far from a special case counts as well clear of it, among coordinates of that size."""
    return 1e-6 * body.form.radius + 1e-10 * (vec.largest(body.at) + body.reach + size) + 1e-60


def ray(scene: Scene, body: forms.Body, motion: complex, ahead: complex, length: float) -> int:
    """Cast a ray from the scene's mover. A hit sets `fraction` and `normal`, and `distance` to its clearance."""
    form = body.form
    corners = form.pieces[0].corners
    if not form.simple or corners == 0 or form.pieces[0].thin:
        return UNSURE
    start = scene.mover.at
    clear = scene.distance = clearance(body, vec.largest(start))
    radius = form.pieces[0].radius
    last = corner(body, corners - 1, start)
    if corners == 1:
        return ray_at_circle(scene, last, radius, motion, ahead, length)
    if corners == 2:
        return ray_at_capsule(scene, body, corner(body, 0, start), last, motion, ahead, length)

    entry = leaving = -1
    before = vec.cross(ahead, last)
    for k in range(corners):
        aside = vec.cross(ahead, corner(body, k, start))
        if abs(aside) <= clear:
            return UNSURE
        entry = k if before > 0 > aside else entry
        leaving = k if before < 0 < aside else leaving
        before = aside
    if entry < 0:
        return MISS
    if vec.dot(vec.rotate(form.arcs[leaving].normal, body.turn), corner(body, leaving, start)) < -clear:
        behind = vec.dot(vec.rotate(form.arcs[leaving].normal, body.turn), ahead) > 0
        return MISS if behind else UNSURE
    normal = vec.rotate(form.arcs[entry].normal, body.turn)
    return ray_at_face(scene, normal, vec.dot(normal, corner(body, entry, start)), motion)


def corner(body: forms.Body, k: int, start: complex) -> complex:
    return (vec.rotate(body.form.arcs[k].point, body.turn) + body.at) - start


def ray_at_face(scene: Scene, normal: complex, reach: float, motion: complex) -> int:
    speed = vec.dot(normal, motion)
    if reach > -scene.distance or abs(reach - speed) <= scene.distance:
        return UNSURE
    if reach < speed:
        return MISS
    scene.fraction, scene.normal = reach / speed, normal
    return HIT


def ray_at_circle(scene: Scene, center: complex, radius: float, motion: complex, ahead: complex, length: float) -> int:
    clear, aside, middle = scene.distance, vec.cross(ahead, center), vec.dot(ahead, center)
    if abs(aside) > radius + clear or middle + radius < -clear or middle - radius > length + clear:
        return MISS
    if abs(aside) > radius - clear:
        return UNSURE
    half = math.sqrt((radius - aside) * (radius + aside))
    if middle + half < -1e3 * clear or middle - half > length + 1e3 * clear:
        return MISS
    if not 1e3 * clear < middle - half < length - 1e3 * clear:
        return UNSURE
    scene.fraction = (middle - half) / length
    scene.normal = vec.unit(vec.scale(motion, scene.fraction) - center)
    return UNSURE if abs(scene.normal.imag) * radius < clear else HIT  # a ring starts its arcs at ±x


def ray_at_capsule(
    scene: Scene, body: forms.Body, first: complex, last: complex, motion: complex, ahead: complex, length: float
) -> int:
    clear, radius = scene.distance, body.form.pieces[0].radius
    one, other = vec.cross(ahead, first), vec.cross(ahead, last)
    if min(one, other) > radius + clear or max(one, other) < -radius - clear:
        return MISS
    if max(vec.dot(ahead, first), vec.dot(ahead, last)) + radius < -clear:
        return MISS
    normal, end = vec.rotate(body.form.arcs[0].normal, body.turn), first
    if vec.dot(normal, ahead) > 0:
        normal, end = vec.rotate(body.form.arcs[1].normal, body.turn), last
    one, other = one + radius * vec.cross(ahead, normal), other + radius * vec.cross(ahead, normal)
    if min(abs(one), abs(other), abs(one - other)) <= clear:
        return UNSURE
    if (one > 0) != (other > 0):
        return ray_at_face(scene, normal, vec.dot(normal, end) + radius, motion)
    cap = first if abs(one) < abs(other) else last
    if vec.dot(ahead, cap) < radius:  # the cap may lie behind a start that is inside the rest
        return UNSURE
    return ray_at_circle(scene, cap, radius, motion, ahead, length)


def is_upright(body: forms.Body) -> bool:
    return body.turn.real == 1 and body.turn.imag == 0


def difference(mover: forms.Body, body: forms.Body) -> boxes.Box:
    """Return the moves that make the exact boxes of two upright bodies overlap."""
    a, b = boxes.moved(mover.form.box, mover.at), boxes.moved(body.form.box, body.at)
    return boxes.of(b.min_x - a.max_x, b.min_y - a.max_y, b.max_x - a.min_x, b.max_y - a.min_y)


def depth_within(box: boxes.Box, motion: complex) -> float:
    """Return a depth in a difference that no point of a path from the origin exceeds."""
    low_x, low_y = max(0.0, motion.real) - box.min_x, max(0.0, motion.imag) - box.min_y
    return min(low_x, low_y, box.max_x - min(0.0, motion.real), box.max_y - min(0.0, motion.imag))


def has_area(body: forms.Body) -> bool:
    return body.form.simple and not body.form.pieces[0].thin and is_upright(body)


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
        return UNSURE
    own = poses.box_of(mover)
    swept, own_slop = boxes.union(own, boxes.moved(own, motion)), poses.slop_of(mover)
    struck, soonest, first_reach = -1, math.inf, 0.0
    normal = vec.of(0.0, 0.0)
    for index in range(scene.obstacle_count):
        body = obstacles[index].body
        if not boxes.overlap(swept, obstacles[index].box):
            continue
        if not is_upright(body):
            return UNSURE
        box, slop = difference(mover, body), max(own_slop, obstacles[index].slop)
        if depth_within(box, motion) <= 0.5 * slop:
            continue
        if not mover.flags & body.flags & forms.BOX or not vec.is_zero(obstacles[index].one_way):
            return UNSURE
        found = box_at_box(scene, box, motion, slop)
        if found == UNSURE:
            return UNSURE
        if found == MISS:
            continue
        apart = abs(scene.fraction - soonest) * abs(vec.dot(scene.normal, motion))
        if struck >= 0 and apart <= 4096 * slop:
            # Tiles in a row are struck together, and the first speaks for them.
            if not vec.is_zero(scene.normal - normal) or abs(scene.distance - first_reach) > 2 * slop:
                return UNSURE
            soonest = min(soonest, scene.fraction)
        elif scene.fraction < soonest:
            if struck >= 0 and (soonest - scene.fraction) * abs(vec.dot(normal, motion)) <= 4096 * slop:
                return UNSURE
            struck, soonest, normal, first_reach = index, scene.fraction, scene.normal, scene.distance
    scene.inside, scene.link_count = False, 0
    if struck < 0:
        return MISS
    scene.struck, scene.fraction, scene.normal = struck, soonest, normal
    a = boxes.moved(boxes.moved(mover.form.box, mover.at), vec.scale(motion, soonest))
    b = boxes.moved(obstacles[struck].body.form.box, obstacles[struck].body.at)
    if normal.real == 0:
        scene.point = vec.of(
            0.5 * (max(a.min_x, b.min_x) + min(a.max_x, b.max_x)), b.max_y if normal.imag > 0 else b.min_y
        )
    else:
        scene.point = vec.of(
            b.max_x if normal.real > 0 else b.min_x, 0.5 * (max(a.min_y, b.min_y) + min(a.max_y, b.max_y))
        )
    return HIT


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
        return UNSURE
    low, high = (box.min_x if level else box.min_y), (box.max_x if level else box.max_y)
    drift = motion.real if level else motion.imag
    if abs(drift) * 8 * slop > 0.5 * clear * abs(speed):  # so shallow that slop alone could reach a corner
        return UNSURE
    across = drift * time
    if across < low - clear or across > high + clear:
        return MISS
    if across < low + clear or across > high - clear:
        return UNSURE
    sign = -1.0 if speed > 0 else 1.0
    scene.fraction, scene.distance = 0.0 if before <= slop else time, face
    scene.normal = vec.of(0.0, sign) if level else vec.of(sign, 0.0)
    return HIT
