# cython: nonecheck=False
"""Says which ball has the next event. Each knows its own next one, and a tournament tree holds the earliest.

A ball is only tested against its neighbours. They are listed again when any ball strays, and decide no answer.
"""

from ..._geometry.bodies import poses
from ..._native import memory, num, vec
from ..._native.runtime import Block
from . import balls
from .crowd_pairs import CrowdPairs

PAIRS_A_BALL = 24  # with more, the neighbours are listed for a shorter time


class Impacts:
    rows: list[balls.Ball]

    def __init__(self) -> None:
        self.pairs, self.block, self.centers, self.reaches = CrowdPairs(), Block(), Block(), Block()
        self.starts, self.neighbours, self.winners, self.dues = Block(), Block(), Block(), Block()
        self.count = 0
        self.now = self.end = self.window = 0.0

    def begin(self, count: int, end: float) -> int:
        self.rows, self.count, self.now, self.end, self.window = balls.view(self.block, count), count, 0.0, end, end
        return 0

    def at(self, index: int) -> balls.Ball:
        return balls.ball_of(self.rows, index)

    def list_pairs(self) -> int:
        """Give each ball an allowance, and list the pairs that could meet within theirs."""
        centers, reaches = memory.points(self.centers, self.count), memory.doubles(self.reaches, self.count)
        size, mean, top, far = 0.0, 0.0, 0.0, 0.0
        for k in range(self.count):
            ball = self.at(k)
            centers[k] = ball.anchor = balls.center_at(ball, self.now)
            ball.allowance = speed = vec.length(ball.velocity)
            size, mean, top = size + ball.radius, mean + speed, max(top, speed)
            far = max(far, vec.largest(ball.anchor))
        size, mean = size / self.count + poses.PADDING * far, mean / self.count
        self.window = min(2 * self.window, self.end - self.now)
        while True:
            least = max(min(top * self.window, size), 2 * mean * self.window) + poses.PADDING * (far + size)
            for k in range(self.count):
                reaches[k] = self.at(k).radius + max(self.at(k).allowance * self.window, least)
            crowded = top * self.window <= 0.25 * size  # too many pairs then mean a heap, of which some will do
            if self.pairs.find_all(centers, reaches, self.count, PAIRS_A_BALL * self.count * (4 if crowded else 1)):
                break
            if crowded:
                self.pairs.find(centers, reaches, self.count, 0.0)
                break
            self.window *= 0.25
        for k in range(self.count):
            self.at(k).allowance = 0.999 * (reaches[k] - self.at(k).radius)
        return 0

    def link(self) -> int:
        """Take the listed pairs as the neighbours, and predict every ball's event."""
        keys, total = memory.keys(self.pairs.found.block, 0), self.pairs.found.count
        starts, neighbours = memory.ints(self.starts, self.count + 2), memory.ints(self.neighbours, 2 * total)
        for k in range(self.count + 2):
            starts[k] = 0
        for k in range(total):
            starts[num.first(keys[k]) + 2] += 1
            starts[num.second(keys[k]) + 2] += 1
        for k in range(self.count):
            starts[k + 2] += starts[k + 1]
            self.predict_alone(self.at(k))
        for k in range(total):
            a, b = num.first(keys[k]), num.second(keys[k])
            neighbours[starts[a + 1]], neighbours[starts[b + 1]] = b, a
            starts[a + 1] += 1
            starts[b + 1] += 1
            self.consider(self.at(a), b)  # one of the two is enough: if it has an earlier event, it looks again then
        winners, dues = memory.ints(self.winners, 2 * self.count), memory.doubles(self.dues, 2 * self.count)
        for k in range(self.count):
            winners[self.count + k], dues[self.count + k] = k, self.at(k).due
        for k in range(self.count - 1, 0, -1):
            self.play(winners, dues, 2 * k)
        return 0

    def predict_alone(self, ball: balls.Ball) -> None:
        straying = balls.time_of_straying(ball, self.now, self.end)
        ball.due, ball.other = (
            min(straying, ball.solid_due, self.end),
            balls.STRAY if straying < ball.solid_due else balls.SOLID,
        )
        ball.place = vec.scale(balls.center_at(ball, ball.due), 2.0) if ball.due < self.end else vec.of(0.0, 0.0)

    def consider(self, ball: balls.Ball, index: int) -> None:
        other = self.at(index)
        due = balls.time_of_impact(ball, other, ball.due)
        if due < self.end and due <= ball.due:
            place = balls.center_at(ball, due) + balls.center_at(other, due)
            if balls.precedes(due, place, ball):
                ball.due, ball.place, ball.other, ball.other_hits = due, place, index, other.hits

    def predict(self, index: int) -> int:
        ball, starts, neighbours = self.at(index), memory.ints(self.starts, 0), memory.ints(self.neighbours, 0)
        self.predict_alone(ball)
        for k in range(starts[index], starts[index + 1]):
            self.consider(ball, neighbours[k])
        winners, dues, node = memory.ints(self.winners, 0), memory.doubles(self.dues, 0), self.count + index
        dues[node] = ball.due
        while node > 1:
            self.play(winners, dues, node)
            node >>= 1
        return 0

    def play(self, winners: list[int], dues: list[float], node: int) -> None:
        """Put the earlier of a node and its sibling in their parent. Only a tie takes a branch."""
        mine, theirs = dues[node], dues[node ^ 1]
        beaten = theirs < mine
        if (theirs == mine) & (mine < self.end):
            beaten = balls.precedes(theirs, self.at(winners[node ^ 1]).place, self.at(winners[node]))
        winners[node >> 1], dues[node >> 1] = winners[node ^ beaten], min(mine, theirs)

    def next(self) -> int:
        """Go on to the next event, and return the ball that has it; or -1 at the end."""
        while True:
            index = memory.ints(self.winners, 0)[1]
            ball = self.at(index)
            if not ball.due < self.end:
                return -1
            if ball.other < 0 or self.at(ball.other).hits == ball.other_hits:
                self.now = max(self.now, ball.due)
                return index
            self.predict(index)
