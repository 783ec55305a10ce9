"""Choosing a contact's normal so that it never comes from a cut, or from a face buried between two solids."""

import math

from ..._native import vec
from ..bodies import poses, structs
from . import scene as scenes
from . import scratch
from .scene import Scene

# A face is buried if a point this many slops along it from the contact, and this many in front, is in a solid.
ALONG_SLOPS = 1024.0
FRONT_SLOPS = 64.0


def choose(scene: Scene, move: complex, ahead: complex) -> int:
    """Set the scene's `normal` and `struck` from the pairs marked `hit` that touch after `move`.

    An exposed face wins, then the one that meets the unit direction `ahead` most squarely, then the first. Returns
    the winning pair, or -1 if no face opposes the motion.
    """
    touching = mark_touching(scene, move)
    best, best_score = -1, -math.inf
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        if not pair.touching:
            continue
        if not pair.hit and not vec.is_zero(scratch.obstacle(scene.obstacles, pair.obstacle).one_way):
            continue
        slop = scene.load(pair, scene.inflated)
        for k in range(list_faces(scene, move, ahead, slop)):
            normal = structs.arcs(scene.region_arcs, 0)[k].normal
            inward = structs.arcs(scene.region_arcs, 0)[k].point
            score = -vec.dot(normal, ahead)
            if score <= (-1e-12 if pair.hit and (scene.inclusive or vec.is_zero(ahead)) else 1e-15):
                continue
            if score + 12 <= best_score + 1e-12:
                continue
            if touching == 1 or exposed(scene, index, move, normal, inward, slop):
                # In a notch, the piece that is entered lies behind a cut, and the true faces are only touched.
                score += 12 if pair.hit else 8
            elif not pair.hit:
                continue
            elif vec.is_zero(inward):  # nothing is exposed in a gap that fits exactly
                score += 4
            if score > best_score + 1e-12:
                best, best_score = index, score
                scene.normal = normal
                scene.struck = pair.obstacle
    return best


def mark_touching(scene: Scene, move: complex) -> int:
    count = 0
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        pair.touching = False
        if scene.is_near(pair, move):
            slop = scene.load(pair, scene.inflated)
            pair.touching = scene.difference.gap(move) <= scenes.NEAR_SLOPS * slop
            count += pair.touching
    return count


def list_faces(scene: Scene, move: complex, ahead: complex, slop: float) -> int:
    """List the faces and arcs of the ring that pass through `move`, in the scene's `region_arcs`.

    Each entry's `point` is the direction along the face away from its end, or zero in the middle of one.
    """
    count = scene.difference.count
    arcs, found = structs.arcs(scene.difference.merged, 0), structs.arcs(scene.region_arcs, 2 * count + 1)
    near = scenes.NEAR_SLOPS * slop
    total = 0
    if scene.inclusive and end_on(scene, move, ahead, near):
        found[0].normal = -ahead
        found[0].point = vec.of(0.0, 0.0)
        return 1
    for k in range(count):
        before = k - 1 if k else count - 1
        normal = arcs[k].normal
        if vec.dot(normal, move - arcs[k].point) - arcs[k].radius < -near:
            continue
        past_start = vec.cross(normal, move - arcs[before].point)
        short_of_end = vec.cross(normal, arcs[k].point - move)
        if past_start + short_of_end > near and min(past_start, short_of_end) >= -4 * near:
            inward = 0.0 if min(past_start, short_of_end) > 2 * near else 1.0 if past_start < short_of_end else -1.0
            found[total].normal = normal
            found[total].point = vec.scale(vec.left(normal), inward)
            total += 1
    faces = total
    for k in range(count):
        if arcs[k].radius <= 2 * near:
            continue
        first, last = arcs[k].normal, arcs[k + 1 if k + 1 < count else 0].normal
        normal = vec.unit(move - arcs[k].point)
        inward = 0.0
        if not poses.spans(first, last, normal):
            inward = 1.0 if vec.dot(first - last, normal) >= 0 else -1.0
            normal = first if inward > 0 else last
        if vec.length(vec.along(arcs[k].point, normal, arcs[k].radius) - move) > 2 * near:
            continue
        smooth = False  # an arc that runs smoothly into a face adds only rounding to that face's normal
        for face in range(faces):
            smooth = smooth or vec.dot(found[face].normal, normal) > 0.999
        if not smooth:
            found[total].normal = normal
            found[total].point = vec.scale(vec.left(normal), inward)
            total += 1
    if total == 0:
        scene.difference.gap(move)
        found[0].normal = scene.difference.normal
        found[0].point = vec.of(0.0, 0.0)
        total = 1
    return total


def end_on(scene: Scene, move: complex, ahead: complex, near: float) -> bool:
    """Say whether a ray meets a point, or the end of a segment that lies along it: neither has a face to show."""
    if vec.is_zero(ahead) or scene.difference.count > 4:
        return False
    if scene.difference.reach(vec.left(ahead)) + scene.difference.reach(-vec.left(ahead)) > near:
        return False
    return scene.difference.reach(-ahead) + vec.dot(move, ahead) <= near


def exposed(scene: Scene, own: int, move: complex, normal: complex, inward: complex, slop: float) -> bool:
    front = vec.along(move, normal, FRONT_SLOPS * slop)
    if not vec.is_zero(inward):
        return not buried(scene, own, vec.along(front, inward, ALONG_SLOPS * slop))
    aside = vec.scale(vec.left(normal), ALONG_SLOPS * slop)
    return not buried(scene, own, front + aside) or not buried(scene, own, front - aside)


def buried(scene: Scene, own: int, probe: complex) -> bool:
    for index in range(scene.pair_count):
        pair = scratch.pair(scene.pairs, index)
        if index != own and pair.touching:
            slop = scene.load(pair, scene.inflated)
            if scene.difference.gap(probe) < slop:
                return True
    return False
