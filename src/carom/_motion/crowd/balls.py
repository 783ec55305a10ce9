# header only
"""A member of a batch that bounces: a C struct when compiled."""

from math import inf, sqrt

from ..._native import memory, vec

# Ball.other, if its next event is not with another ball
SOLID = -1
STRAY = -2  # it leaves the circle within which its neighbours are known


class Ball:
    origin = velocity = 0j  # where its centre was at the time `since`, which is that of its last hit
    since = radius = 0.0
    due = 0.0  # the time of its next event...
    place = 0j  # ...which decides between events at the same time, so that the order of rows does not
    other = other_hits = hits = 0  # the event is void if the other has had a hit since
    anchor = 0j
    allowance = 0.0  # how far it may go from its anchor before it strays

    solid_due = 0.0
    solid_slot = 0
    normal = point = 0j
    near = False  # something other than a ball may be on its way

    offset = 0j  # from its collider's position to its centre
    stalled_at = kept = 0j  # `kept` is the velocity of one that is held still
    stalls = 0  # its hits near `stalled_at`
    held = False


view, ball_of = memory.view(Ball), memory.element(Ball)


def center_at(ball: Ball, time: float) -> complex:
    return vec.along(ball.origin, ball.velocity, time - ball.since)


def precedes(due: float, place: complex, ball: Ball) -> bool:
    if due != ball.due:
        return due < ball.due
    return place.real < ball.place.real or (place.real == ball.place.real and place.imag < ball.place.imag)


def time_of_impact(a: Ball, b: Ball, limit: float) -> float:
    """It may give `inf` for any time past `limit`. Two that overlap and close in meet at once."""
    start, reach, motion = max(a.since, b.since), a.radius + b.radius, a.velocity - b.velocity
    apart = center_at(a, start) - center_at(b, start)
    closing, excess = -vec.dot(apart, motion), vec.squared(apart) - reach * reach
    square = closing * closing - vec.squared(motion) * excess
    if min(min(closing, square), 2.01 * closing * (limit - start) + 1e-9 * reach * reach - excess) <= 0:  # noqa: PLW3301
        return inf
    if closing <= 1e-13 * reach * (vec.largest(a.velocity) + vec.largest(b.velocity)):  # rounding, after a dead hit
        return inf
    return start + max(excess, 0.0) / (closing + sqrt(square))


def time_of_straying(ball: Ball, now: float, end: float) -> float:
    room = ball.allowance * ball.allowance
    if vec.squared(center_at(ball, end) - ball.anchor) <= room:
        return inf
    away, speed = center_at(ball, now) - ball.anchor, vec.squared(ball.velocity)
    outward = vec.dot(away, ball.velocity)
    return now + (sqrt(outward * outward + speed * max(0.0, room - vec.squared(away))) - outward) / speed
