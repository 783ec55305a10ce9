"""Choosing a contact's normal so that it never comes from a cut, or from a face buried between two solids."""

import math

from ..._native import boxes, vec
from ..bodies import poses, structs
from . import items, piece_pairs
from .piece_pairs import PiecePairs

# A face is buried if a point this many slops along it from the contact, and this many in front, is in a solid.
ALONG_SLOPS = 1024.0
FRONT_SLOPS = 64.0


def choose(pairs: PiecePairs, move: complex, ahead: complex) -> int:
    """Choose among the pairs that touch after `move`, and give the winner its `normal`.

    An exposed face wins, then the one that meets the unit direction `ahead` most squarely, then the first. Returns
    the winning pair, or -1 if no face opposes the motion.
    """
    touching = mark_touching(pairs, move)
    best, best_score = -1, -math.inf
    for index in range(pairs.count):
        pair = pairs.at(index)
        if not pair.touching:
            continue
        if not pair.hit and pairs.is_one_way(pair):
            continue
        slop, kept_clear = pairs.load(pair, pairs.scene.inflated), is_kept_clear(pairs, pair)
        for k in range(list_faces(pairs, move, ahead, slop, kept_clear)):
            normal = structs.arcs(pairs.faces, 0)[k].normal
            inward = structs.arcs(pairs.faces, 0)[k].point
            score = -vec.dot(normal, ahead)
            if score <= (-1e-12 if pair.hit and (pairs.scene.inclusive or vec.is_zero(ahead)) else 1e-15):
                continue
            if score + 12 <= best_score + 1e-12:
                continue
            if (touching == 1 and not kept_clear) or exposed(pairs, index, move, normal, inward, slop):
                # In a notch, the piece that is entered lies behind a cut, and the true faces are only touched. Where a
                # tip meets the joint of two lines, both are faces of one corner, whichever it would cross.
                score += 12 if pair.hit or (kept_clear and pairs.piece(pair, False).thin) else 8
            elif not pair.hit:
                continue
            elif vec.is_zero(inward) or lines_gap(pairs, pair, move, normal, inward):
                score += 4  # nothing is exposed in a gap that fits exactly
            if score > best_score + 1e-12:
                best, best_score = index, score
                pair.normal = normal
    return best


def mark_touching(pairs: PiecePairs, move: complex) -> int:
    count = 0
    for index in range(pairs.count):
        pair = pairs.at(index)
        pair.touching = False
        if boxes.overlap(pair.box, boxes.around(move, 0.0, 0.0)):
            slop = pairs.load(pair, pairs.scene.inflated)
            pair.touching = pairs.difference.gap(move) <= piece_pairs.NEAR_SLOPS * slop
            count += pair.touching
    return count


def is_kept_clear(pairs: PiecePairs, pair: items.PiecePair) -> bool:
    """Say whether the piece may be a mover's with no thickness, which passes corners at a few slops."""
    return not pairs.scene.inclusive and pairs.piece(pair, True).thin != 0


def list_faces(pairs: PiecePairs, move: complex, ahead: complex, slop: float, kept_clear: bool) -> int:
    """List the faces and arcs of the difference that pass through `move`, in `pairs.faces`.

    Each entry's `point` is the direction along the face away from its end, or zero in the middle of one.
    """
    count = pairs.difference.count
    arcs, found = structs.arcs(pairs.difference.merged, 0), structs.arcs(pairs.faces, 2 * count + 1)
    near = piece_pairs.NEAR_SLOPS * slop
    total = 0
    if pairs.scene.inclusive and end_on(pairs, move, ahead, near):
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
        if past_start + short_of_end > near and min(past_start, short_of_end) >= (-near if kept_clear else -4 * near):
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
        pairs.difference.gap(move)
        found[0].normal = pairs.difference.normal
        found[0].point = vec.of(0.0, 0.0)
        total = 1
    return total


def end_on(pairs: PiecePairs, move: complex, ahead: complex, near: float) -> bool:
    """Say whether a ray meets a point, or the end of a segment that lies along it: neither has a face to show."""
    if vec.is_zero(ahead) or pairs.difference.count > 4:
        return False
    if pairs.difference.reach(vec.left(ahead)) + pairs.difference.reach(-vec.left(ahead)) > near:
        return False
    return pairs.difference.reach(-ahead) + vec.dot(move, ahead) <= near


def exposed(pairs: PiecePairs, own: int, move: complex, normal: complex, inward: complex, slop: float) -> bool:
    front = vec.along(move, normal, FRONT_SLOPS * slop)
    if not vec.is_zero(inward):
        return not buried(pairs, own, vec.along(front, inward, ALONG_SLOPS * slop))
    aside = vec.scale(vec.left(normal), ALONG_SLOPS * slop)
    return not buried(pairs, own, front + aside) or not buried(pairs, own, front - aside)


def lines_gap(pairs: PiecePairs, own: items.PiecePair, move: complex, normal: complex, inward: complex) -> bool:
    """Say whether the body could slide along a face, with no room to spare. A piece with no area fits no seam."""
    piece, slop = pairs.piece(own, True), pairs.slop(own)
    arcs = pairs.scene.body.geometry.arcs
    run = vec.rotate(arcs[piece.first + 1].point - arcs[piece.first].point, pairs.scene.body.rotation)
    if piece.thin and abs(vec.dot(run, normal)) <= ALONG_SLOPS * slop:
        return False
    probe = vec.along(move, inward, ALONG_SLOPS * slop)
    for index in range(pairs.count):
        pair = pairs.at(index)
        if pair.touching and not pairs.is_one_way(pair):
            slop = pairs.load(pair, False)
            if pairs.difference.gap(probe) < -2 * slop:
                return False
    return True


def buried(pairs: PiecePairs, own: int, probe: complex) -> bool:
    kept_clear = is_kept_clear(pairs, pairs.at(own))
    for index in range(pairs.count):
        pair = pairs.at(index)
        near = pair.touching or (kept_clear and boxes.overlap(pair.box, boxes.around(probe, 0.0, 0.0)))
        if index != own and near and (pair.hit or not pairs.is_one_way(pair)):
            slop = pairs.load(pair, pairs.scene.inflated)
            if pairs.difference.gap(probe) < slop:
                return True
    return False
