"""Movers that move each other: pushes pass along a row, and rides up a stack.

A mover moves those in its way before it moves, and its riders after. A rider that cannot follow blocks it. Nothing is
written until the end, so the order in which a game moves its movers does not matter, and `check` changes nothing.

Each task is a generator that yields the tasks that must finish before it goes on, so a row can have any length.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .._geometry.bodies import structs
from .._native import num, runtime, vec
from .._world.storage import rows
from . import motion_rows, tolerances, tracking
from .controller import contacts, controller, sliding, turning, yielding
from .path import Path
from .settings import Settings
from .solids import Solids


class Chain:
    """What one call has done to the movers that it involves."""

    def __init__(self, solids: Solids) -> None:
        self.solids = solids
        self.store, self.scratch = self.solids.store, Path()
        self.own = -1  # the slot whose move this is...
        self.own_settings: Any = None  # ...and the settings of the mover that makes it
        self.paths: dict[int, Any] = {}  # by slot: the latest of each
        self.fixed: set[int] = set()  # those that cannot be moved now: they are on the move, or have no more room
        self.journal: list[Any] = []  # a slot, and its path, position and `fixed` before a change
        # The pushes that move nobody, by slot. They hold until a row changes that is not a free mover's, and save each
        # crate of a jam from trying all those ahead of it.
        self.jams: dict[int, Any] = {}
        self.in_jams: set[int] = set()
        self.edits, self.refusals, self.committing = -1, 0, False

    def is_needed(self, path: Path, motion: complex) -> bool:
        """Say whether a move that has been begun involves another mover's ride."""
        floor = tracking.floor_of(self.store, path.state)
        if floor >= 0 and tracking.has_mover(self.store, floor):
            return True
        self.solids.collect_near(min(vec.largest(motion), 2 * self.solids.size()))
        identity = rows.trait(self.store.traits, path.slot).id
        for index in range(self.solids.obstacle_count):
            slot = self.solids.staged[index].tag
            if tracking.has_mover(self.store, slot):
                state = motion_rows.state(self.store.motions, slot)
                if state.floor == identity or sliding.is_behind(self.solids, state):
                    return True
        return False

    def run(self, slot: int, settings: Settings, motion: complex, turn: float, drop: bool, committing: bool) -> Path:
        """Work out a mover's own move and all that follows from it. The caller clears the chain afterwards."""
        self.own, self.own_settings, self.committing = slot, settings, committing
        if self.edits != self.store.edits:
            self.forget_jams()
        tasks = [self.own_move(slot, motion, drop)]
        while tasks:
            task = next(tasks[len(tasks) - 1], None)
            if task is None:
                tasks.pop()
            else:
                tasks.append(task)
        own: Path = self.paths[slot]
        if turn != 0 and not own.state.stuck:
            self.turn(own, turn)
        path: Path
        for path in self.paths.values():
            self.list_contacts(path)
        return own

    def turn(self, path: Path, turn: float) -> int:
        """A turn pushes nobody, so it comes when all have moved."""
        self.aim(self.scratch, path.slot)
        path.turn = turn
        turning.finish(self.solids, self.own_settings, path)
        path.end = path.state.position = self.solids.body.position
        tracking.note_free(self.store, path.state, self.solids.body)
        self.put(path.slot, path.end)
        structs.copy_body(self.solids.body_of(path.slot), self.solids.body)
        return 0

    def clear(self) -> int:
        self.solids.forget_pending()
        self.paths, self.fixed, self.journal, self.own_settings = {}, set(), [], None
        return 0

    def forget_jams(self) -> int:
        self.jams, self.in_jams, self.edits = {}, set(), self.store.edits
        return 0

    def own_move(self, slot: Any, motion: Any, drop: Any) -> Iterator[Any]:
        """Those under it and around it first follow their floors, or it could take the place that a ride leads to."""
        yield self.bring_up(self.floor_of(slot), True)
        neighbours = self.neighbours_behind(slot, motion)
        if (neighbours or self.riders_of(slot)) and self.is_behind(slot, True):
            yield self.act(
                slot, 0j, sliding.RIDE, False, -1
            )  # its ride takes its riders along, even if a jump does not
        self.fix(slot, True)
        for other in neighbours:
            yield self.bring_up(other, False)
        yield self.act(slot, motion, sliding.OWN, drop, -1)

    def bring_up(self, slot: Any, pushes: Any) -> Iterator[Any]:
        """Let a mover, and first those that it stands on, follow their floors; with `pushes`, meet all solids too."""
        stack: dict[int, None] = {}
        while slot >= 0 and slot != self.own and slot not in self.fixed and slot not in stack:
            if not tracking.has_mover(self.store, slot):
                break
            stack[slot], slot = None, self.floor_of(slot)
        for below in reversed(stack):
            if self.is_behind(below, pushes):
                yield self.act(below, 0j, sliding.RIDE, False, -1)

    def act(self, slot: Any, motion: Any, cause: Any, drop: Any, carrier: Any) -> Iterator[Any]:
        """Move with the riders out of the way. If one cannot follow, it blocks where it got to, or where it is."""
        riders, mark = self.riders_of(slot), len(self.journal)
        homes = [self.position_of(rider) for rider in riders]
        self.hold(riders, homes, True)
        passed = [rider for rider in riders if cause != sliding.OWN or not self.is_in_the_way(rider, motion)]
        yield self.advance(slot, motion, cause, drop, carrier, passed)
        if not riders:
            return
        yield self.carry(slot, riders)
        if self.is_clear_of(slot, riders):
            return
        for places in ([self.position_of(rider) for rider in riders], homes):
            self.go_back(mark)
            self.hold(riders, places, True)
            if places is homes or self.is_clear_of(slot, riders):
                yield self.advance(slot, motion, cause, drop, carrier, [])
                self.hold(riders, homes, True)
                uncarried = len(self.journal)
                yield self.carry(slot, riders)
                if self.is_clear_of(slot, riders):
                    return
        self.go_back(uncarried)  # the ride would end inside this mover, so there is none
        self.hold(riders, homes, False)
        for rider in riders:
            self.leave_behind(rider)

    def carry(self, slot: Any, riders: Any) -> Iterator[Any]:
        was_fixed = slot in self.fixed
        self.hold(riders, [self.position_of(rider) for rider in riders], False)
        self.fix(slot, True)
        for rider in riders:
            if self.is_behind(rider, False):
                yield self.act(rider, 0j, sliding.RIDE, False, slot)
        self.fix(slot, was_fixed)

    def advance(self, slot: Any, motion: Any, cause: Any, drop: Any, carrier: Any, passed: Any) -> Iterator[Any]:
        """Try a move again and again, each time after the next mover in its way has made what room it can."""
        asked: list[int] = []
        pushes: list[Any] = []
        ridden: set[int] = set()
        home, was_fixed = self.position_of(slot), slot in self.fixed
        path = self.attempt(slot, motion, cause, drop, carrier, passed, asked)
        while path.request.slot >= 0:
            other, key = path.request.slot, num.pair(path.request_cause, path.request.slot)
            before, riding = self.position_of(other), path.request_cause == sliding.RIDE or self.is_behind(other, False)
            self.put(slot, path.request_position)
            self.fix(slot, True)
            if other in self.fixed or self.floor_of(other) == slot:
                self.refusals += other not in self.jams
            elif riding:
                yield self.bring_up(other, False)
            else:
                yield self.push(other, path.request_motion, path.request_cause, carrier)
            self.put(slot, home)
            self.fix(slot, was_fixed)
            moved = not vec.is_zero(self.position_of(other) - before)
            if riding and moved and other not in ridden:  # it may still have to be pushed
                ridden.add(other)
            else:
                asked.append(key)
            if moved and not riding and path.request_cause == sliding.OWN:
                pushes.append(path)
            path = self.attempt(slot, motion, cause, drop, carrier, passed, asked)
        self.keep(path, pushes)

    def push(self, slot: Any, motion: Any, cause: Any, carrier: Any) -> Iterator[Any]:
        cause = cause if cause == sliding.SOLID_PUSH else sliding.MOVER_PUSH
        if motion == 0 or not (cause == sliding.SOLID_PUSH or self.settings_of(slot).pushable):
            return
        start, mark, refusals, jam = self.position_of(slot), len(self.journal), self.refusals, (vec.unit(motion), cause)
        if self.paths or self.jams.get(slot) != jam:
            yield self.act(slot, motion, cause, False, carrier if self.floor_of(slot) == carrier else -1)
            if vec.is_zero(self.position_of(slot) - start):
                self.go_back(mark)
                if self.committing and not self.paths and self.refusals == refusals:
                    self.note_jam(slot, motion, jam)
        if vec.dot(self.position_of(slot) - start, motion) < tolerances.ARRIVED * vec.squared(motion):
            self.fix(slot, True)

    def note_jam(self, slot: int, motion: complex, jam: object) -> int:
        self.aim(self.scratch, slot)
        self.solids.list_touched()
        if vec.largest(motion) > tolerances.SURE * self.solids.slop():
            self.jams[slot] = jam
            self.in_jams.add(slot)
            for index in range(self.solids.touched.count):
                self.in_jams.add(self.solids.touched.at(index))
        return 0

    def settings_of(self, slot: int) -> Settings:
        identity = rows.trait(self.store.traits, slot).id
        settings: Settings = self.own_settings if slot == self.own else self.store.motion.settings[identity]
        return settings

    def state_of(self, slot: int) -> motion_rows.State:
        path: Path | None = self.paths.get(slot)
        return motion_rows.state(self.store.motions, slot) if path is None else path.state

    def position_of(self, slot: int) -> complex:
        return self.solids.body_of(slot).position

    def floor_of(self, slot: int) -> int:
        return tracking.floor_of(self.store, self.state_of(slot))

    def aim(self, path: Path, slot: int) -> int:
        motion_rows.copy_state(path.state, self.state_of(slot))
        return controller.begin(self.solids, self.settings_of(slot), path, slot, self.position_of(slot))

    def attempt(
        self, slot: int, motion: complex, cause: int, drop: bool, carrier: int, passed: list[int], asked: list[int]
    ) -> Path:
        path = Path()
        self.aim(path, slot)
        for rider in passed:
            self.solids.skip(rider)
        for key in asked:
            self.solids.asked.add(key)
        controller.move(self.solids, self.settings_of(slot), path, motion, cause, drop, carrier)
        runtime.poll()
        return path

    def is_behind(self, slot: int, pushes: bool) -> bool:
        """Say whether a mover has yet to follow its floor; with `pushes`, or to meet a solid that has moved."""
        if sliding.is_behind(self.solids, self.state_of(slot)):
            return True
        if not pushes or self.store.motion.solid_clock < self.state_of(slot).clock:
            return False
        self.aim(self.scratch, slot)
        yielding.list_swept(self.solids, self.solids.body.position, False)
        return self.solids.moved.count > 0

    def is_in_the_way(self, rider: int, motion: complex) -> bool:
        """A mover cannot jump with one on its head that is not pushable."""
        return not self.settings_of(rider).pushable and vec.dot(motion, self.settings_of(rider).up) > 0

    def riders_of(self, slot: int) -> list[int]:
        self.aim(self.scratch, slot)
        self.solids.list_touched()
        riders = []
        for index in range(self.solids.touched.count):
            other = self.solids.touched.at(index)
            if tracking.has_mover(self.store, other) and other not in self.fixed and self.floor_of(other) == slot:
                riders.append(other)
        return riders

    def neighbours_behind(self, slot: int, motion: complex) -> list[int]:
        self.aim(self.scratch, slot)
        self.solids.collect_near(min(vec.largest(motion), 2 * self.solids.size()))
        found = []
        for index in range(self.solids.obstacle_count):
            other = self.solids.staged[index].tag
            if tracking.has_mover(self.store, other) and self.is_behind(other, False):
                found.append(other)
        return found

    def is_clear_of(self, slot: int, others: list[int]) -> bool:
        self.aim(self.scratch, slot)
        self.solids.list_overlapped()
        for other in others:  # noqa: SIM110 - a generator would make a closure
            if self.solids.touched.holds(other):
                return False
        return True

    def leave_behind(self, rider: int) -> int:
        path = Path()
        motion_rows.copy_state(path.state, self.state_of(rider))
        path.reset(rider, self.position_of(rider), self.solids.body_of(rider).angle)
        path.state.floor = -1
        return self.keep(path, [])

    def keep(self, path: Path, pushes: list[Path]) -> int:
        """Accept a path, with the hits on the movers that gave way in earlier tries."""
        for k in range(len(pushes)):
            tried: Path = pushes[k]
            path.insert_hit(tried.request_index + k, tried.request)
        self.put(path.slot, path.end)
        path.earlier, self.paths[path.slot] = self.paths.get(path.slot), path
        return 0

    def list_contacts(self, last: Path) -> int:
        self.aim(self.scratch, last.slot)
        structs.copy_body(self.solids.body, self.solids.body_of(last.slot))  # it may have turned
        path: Path | None = last
        while path is not None:
            contacts.list_met(self.solids, path)
            path = path.earlier
        return contacts.list_pressed(self.solids, last)

    def note(self, slot: int) -> int:
        self.journal.append((slot, self.paths.get(slot), self.position_of(slot), slot in self.fixed))
        return 0

    def put(self, slot: int, position: complex) -> int:
        self.note(slot)
        return self.solids.place(slot, position)

    def fix(self, slot: int, fixed: bool) -> int:
        self.note(slot)
        return self.set_fixed(slot, fixed)

    def set_fixed(self, slot: int, fixed: bool) -> int:
        if fixed:
            self.fixed.add(slot)
        else:
            self.fixed.discard(slot)
        return 0

    def hold(self, slots: list[int], positions: list[complex], fixed: bool) -> int:
        for k in range(len(slots)):
            self.put(slots[k], positions[k])
            self.fix(slots[k], fixed)
        return 0

    def go_back(self, mark: int) -> int:
        while len(self.journal) > mark:
            slot, path, position, fixed = self.journal.pop()
            self.solids.place(slot, position)
            self.set_fixed(slot, fixed)
            if path is None:
                self.paths.pop(slot, None)
            else:
                self.paths[slot] = path
        return 0
