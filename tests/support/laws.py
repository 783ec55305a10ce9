"""What must hold between carom's own answers about two shapes, whatever they are."""

import random

from carom import Point, Segment, Vec2

from .shapes import KINDS

NEAR = 1e-9


def pairs_of_kinds(first, rounds):
    """Yield (rng, kind) for each kind that may come second, `rounds` times, seeded by the first kind."""
    rng = random.Random(first)
    for _ in range(rounds):
        for second in KINDS:
            yield rng, second


def lies_in(point, *shapes, within=NEAR):
    return all(shape.distance(Point(point)) <= within for shape in shapes)


def is_deep(a, b):
    return a.overlaps(b, touching=False)


def answers_agree(a, b):
    contact, gap, (mine, theirs) = a.contact(b), a.distance(b), a.closest_points(b)
    assert a.overlaps(b) == b.overlaps(a) == (contact is not None) == (gap == 0), (a, b)
    assert abs(gap - b.distance(a)) <= NEAR, (a, b)
    assert abs(gap - (mine - theirs).length) <= NEAR, (a, b)
    assert lies_in(mine, a) and lies_in(theirs, b), (a, b)
    assert is_deep(a, b) == is_deep(b, a) == (contact is not None and contact.depth > NEAR), (a, b)
    assert is_deep(a, b) == (a.sweep((0, 0), b) is not None), (a, b)
    if contact:
        assert abs(contact.normal.length - 1) <= NEAR, (a, b)
        assert abs(contact.depth - b.contact(a).depth) <= NEAR, (a, b)
        assert lies_in(contact.point, a, b), (a, b)
        pushed = a.moved(contact.push)
        assert pushed.distance(b) <= NEAR and not is_deep(pushed, b), (a, b)


def sweep_agrees_with_sampling(a, motion, b, turn=0.0, samples=16):
    """Check that nothing is entered before the hit and that they touch at it. Return the hit."""
    case, motion = (a, motion, b, turn), Vec2(*motion)
    hit = a.sweep(motion, b, turn=turn)
    assert is_deep(a, b) == (hit is not None and hit.started_inside), case
    if hit and hit.started_inside:
        assert hit.fraction == 0, case
        return hit
    end = hit.fraction if hit else 1
    for time in (end * k / samples for k in range(1, samples + 1)):
        contact = a.rotated(turn * time).moved(motion * time).contact(b)
        assert contact is None or contact.depth <= NEAR, case
    if hit:
        assert lies_in(hit.point, a.rotated(turn * end).moved(motion * end), b, within=1e-7), case
        arm = hit.point - a.center - motion * end
        assert hit.normal.dot(motion + Vec2(-arm.y, arm.x) * turn) < (1e-5 if turn else 0), case
        assert abs(hit.normal.length - 1) <= NEAR, case
    return hit


def ray_agrees_with_distances(shape, start, end):
    case, step = (shape, start, end), Vec2(*end) - start
    hit = shape.raycast(start, end)
    assert is_deep(Point(start), shape) == (hit is not None and hit.started_inside), case
    if hit and hit.started_inside:
        assert (hit.fraction, hit.point) == (0, start), case
        return
    on_surface = lies_in(start, shape)
    rest = Segment(start + step * (1e-4 if on_surface else 0), end)
    assert (hit is not None) == (rest.distance(shape) <= 1e-13), case
    if hit is None:
        return
    assert lies_in(hit.point, shape) and hit.normal.dot(step) <= NEAR, case
    assert on_surface or not Segment(start, start + step * (hit.fraction - 1e-6)).overlaps(shape), case
    front, along = hit.point + hit.normal * 1e-8, Vec2(-hit.normal.y, hit.normal.x) * 1e-6
    assert not all(is_deep(Point(front + along * k), shape) for k in (-1, 0, 1)), ("a buried normal", case)
