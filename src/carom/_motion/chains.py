"""Movers that move each other: pushes pass along a row, and rides up a stack.

All of it is worked out on an overlay, and the colliders change only at the end. So the order in which a game moves
its movers does not matter, and `check` changes nothing.
"""

from __future__ import annotations

from typing import Any

from .._geometry.minkowski import piece_pairs
from .._native import vec
from .._world.motion import ground, hit_rows, move_shortcuts, sliding, surroundings
from .._world.motion import state as states
from .._world.motion.character import Character
from .._world.motion.controller import CharacterController
from .._world.motion.overlay import Overlay
from .._world.motion.state import MoveState
from .._world.storage import rows
from .._world.storage.store import Store
from . import outcome, yielding

LONGEST_CHAIN = 160  # past so many, the next mover of a row or a stack is a plain solid


class Plan:
    """What one call has done to the movers other than its own."""

    def __init__(self, store: Store) -> None:
        self.store, self.overlay = store, Overlay(store)
        self.controllers: list[Any] = []
        self.moved: dict[int, Any] = {}  # by slot: the state, the contacts and the legs
        self.fixed: set[int] = set()  # those that cannot be moved now: they are on the move, or have no more room

    def controller(self, depth: int) -> ChainController:
        if depth == len(self.controllers):
            self.controllers.append(ChainController(self, depth))
        other: ChainController = self.controllers[depth]
        return other

    def clear(self) -> None:
        if self.overlay.slots.count:
            self.overlay.clear()
            self.moved.clear()
            self.fixed.clear()

    def save(self) -> tuple[Any, ...]:
        return self.overlay.listed(), self.moved.copy(), self.fixed.copy()

    def go_back(self, saved: tuple[Any, ...]) -> int:
        self.overlay.clear()
        for slot, position in saved[0]:
            self.overlay.place(slot, position)
        self.moved, self.fixed = saved[1].copy(), saved[2].copy()
        return 0

    def character_of(self, slot: int) -> Character | None:
        traits = rows.trait(self.store.traits, slot)
        if traits.flags & (rows.STATIC | rows.ENABLED) != rows.ENABLED:
            return None
        character: Character | None = self.store.motion.characters.get(traits.id)
        if character is not None:
            character.current(self.store.motion)
        return character

    def state_of(self, slot: int, character: Character) -> MoveState:
        state: MoveState | None
        if self.moved and slot in self.moved:
            state = self.moved[slot][0]
        elif character.made_last_move(self.store.motion):
            state = character.state
        else:
            state = states.of(self.store, rows.trait(self.store.traits, slot).id)
        if state is None:
            state = states.fresh(self.overlay.body(slot), min(character.born, self.store.motion.clock))
            state.known = False
        return state


class ChainController(CharacterController):
    """The controller of one mover in a chain."""

    def __init__(self, plan: Plan, depth: int) -> None:
        self.plan, self.depth = plan, depth
        CharacterController.__init__(self, self.plan.store, self.plan.overlay)
        self.free = True
        self.carried_by = -1  # a mover that may be inside this one for now, and will back off if so
        self.began = 0j

    def take(self, slot: int, character: Character, state: MoveState) -> int:
        character.configure(self)
        self.start(slot, character.blocked_by if rows.trait(self.store.traits, slot).flags & rows.ENABLED else 0)
        if self.store.stale.count:
            self.store.catch_up(self.wanted)
        self.began = self.body.position
        return yielding.resume(self, state)

    def act(
        self, slot: int, character: Character, before: MoveState, motion: complex, cause: int, dropping: bool
    ) -> MoveState:
        """Yield to the solids, move by `motion`, and take the riders along. Returns the new state."""
        self.take(slot, character, before)
        margin = vec.largest(motion) + self.snap + self.step_height
        if margin <= 2 * self.size():  # one search then serves the whole move
            self.surround(margin * 1.01 + 4096 * self.slop())
        else:
            self.surround(0.0)
        if not self.any_movable or len(self.store.motion.characters) < 2:
            return self.attempt(before, motion, cause, dropping, False)
        riders = self.find_riders()
        if not riders:
            return self.attempt(before, motion, cause, dropping, cause == sliding.OWN)
        # The ride takes its riders along, even if a jump does not.
        if cause == sliding.OWN and self.is_behind(slot, True):
            ridden = self.act(slot, character, before, vec.of(0.0, 0.0), sliding.RIDE, False)
            self.keep(ridden)
            return self.act(slot, character, ridden, motion, cause, dropping)

        return self.act_with_riders(character, before, motion, cause, dropping, riders)

    def act_with_riders(
        self, character: Character, before: MoveState, motion: complex, cause: int, dropping: bool, riders: list[int]
    ) -> MoveState:
        """Move with the riders out of the way. If one cannot follow, it blocks where it got to, or where it is."""
        plan, slot, saved = self.plan, self.mover, self.plan.save()
        homes = [plan.overlay.body(rider).position for rider in riders]
        plan.fixed.update(riders)
        for rider in riders:
            above = plan.character_of(rider)
            if above is not None and (cause != sliding.OWN or above.pushable or vec.dot(motion, above.up) <= 0):
                self.skip(rider)
        state = self.attempt(before, motion, cause, dropping, False)
        if self.carry(riders):
            return state
        uncarried = saved
        for places in ([plan.overlay.body(rider).position for rider in riders], homes):
            plan.go_back(saved)
            plan.fixed.update(riders)
            self.put(riders, places)
            self.take(slot, character, before)
            if places is not homes and not self.is_clear_of(riders):
                continue
            state = self.attempt(before, motion, cause, dropping, False)
            self.put(riders, homes)
            uncarried = plan.save()
            if self.carry(riders):
                return state
        plan.go_back(uncarried)  # the ride would end inside this mover, so there is none
        plan.fixed.difference_update(riders)
        for rider in riders:
            self.leave_behind(rider)
        self.refresh()
        outcome.list_touched(self)
        return state

    def put(self, slots: list[int], positions: list[Any]) -> int:
        for index in range(len(slots)):
            self.plan.overlay.place(slots[index], positions[index])
        return 0

    def leave_behind(self, rider: int) -> int:
        character = self.plan.character_of(rider)
        if character is not None:
            before = self.plan.state_of(rider, character)
            state = states.fresh(self.plan.overlay.body(rider), before.clock)
            if before.hits is not None:
                state.hits, state.rules, state.floor_motion = before.hits, before.rules, before.floor_motion
            self.plan.moved[rider] = (state, *self.plan.moved.get(rider, (None, [], []))[1:])
        return 0

    def attempt(
        self, before: MoveState, motion: complex, cause: int, dropping: bool, with_neighbours: bool
    ) -> MoveState:
        yielding.yield_to_solids(self, before)
        if with_neighbours:
            self.bring_up_neighbours(vec.largest(motion))
        if self.carried_by >= 0 and not self.settle(self.up):
            self.floor, self.foot = self.carried_by, before.foot + self.carried
            self.touched.count = 0
            return outcome.state_of(self, before, self.began, True, False)
        floor, platformer = yielding.floor_of(self.store, before), not vec.is_zero(self.up)
        rising = vec.dot(motion, self.up) > 1e-9 * vec.largest(motion)
        plain = cause == sliding.OWN and not dropping and (floor < 0 or move_shortcuts.is_plain(self, floor))
        if plain and move_shortcuts.move(self, motion):
            self.free = True
        else:
            self.move_generally(before, floor, motion, cause, dropping, rising)
        if self.free and self.floor >= 0:
            ground.choose_floor(self, floor)
        return outcome.state_of(self, before, self.began, self.free, platformer and not rising)

    def move_generally(
        self, before: MoveState, floor: int, motion: complex, cause: int, dropping: bool, rising: bool
    ) -> int:
        """Work free, slide, find the ground, and list what the body touches."""
        self.free = yielding.work_free(self, before, self.began)
        if not self.free:  # it stays, on what it stood on
            if self.floor < 0 and floor >= 0 and not vec.is_zero(self.floor_normal):
                self.floor, self.foot = floor, before.foot + self.carried
        else:
            if dropping:
                self.drop()
                self.floor, self.grounded, self.floor_normal = (
                    -1,
                    self.grounded and not self.dropped.count,
                    vec.of(0.0, 0.0),
                )
            if cause == sliding.OWN:
                self.walk(motion, self.belt_of(floor), rising)
            else:
                sliding.slide(self, motion, cause, rising)
            if not vec.is_zero(self.up):
                ground.find_ground(self, motion, rising)
        return outcome.list_touched(self)

    def belt_of(self, floor: int) -> complex:
        """Return the `surface_motion` of the floor, if the body still stands on it."""
        if floor < 0 or not self.store.has_surfaces or not self.grounded:
            return vec.of(0.0, 0.0)
        belt = rows.extra(self.store.extras, floor).surface_motion
        if not vec.is_zero(belt):
            self.list_touched(4 * surroundings.TOUCH_SLOPS)
        return belt if self.is_touched(floor) else vec.of(0.0, 0.0)

    def walk(self, motion: complex, belt: complex, rising: bool) -> int:
        start, first = self.body.position, self.hit_count
        sliding.slide(self, motion + belt, sliding.OWN, rising)
        part, level = 1.0, vec.cross(self.up, belt)
        for index in range(first, self.hit_count if level != 0 else 0):
            if hit_rows.row(self.hits, index).kind == hit_rows.WALL:
                part = max(0.0, min(1.0, vec.cross(self.up, self.body.position - start - motion) / level))
        self.carried = vec.along(self.carried, belt, part)
        return 0

    def keep(self, state: MoveState) -> int:
        """Add what this controller has done to the plan."""
        plan, slot = self.plan, self.mover
        legs = plan.moved[slot][2] if slot in plan.moved else []
        plan.moved[slot] = state, outcome.contacts_of(self), legs + outcome.legs_of(self)
        return plan.overlay.place(slot, self.body.position)

    def find_riders(self) -> list[int]:
        self.list_touched(4 * surroundings.TOUCH_SLOPS)
        riders, identity = [], rows.trait(self.store.traits, self.mover).id
        for index in range(self.touched.count if self.depth < LONGEST_CHAIN else 0):
            slot = self.touched_at(index)
            character = self.plan.character_of(slot)
            if (
                character is not None
                and slot not in self.plan.fixed
                and self.plan.state_of(slot, character).floor == identity
            ):
                riders.append(slot)
        return riders

    def carry(self, riders: list[int]) -> bool:
        """Have the riders follow, and say whether they have all made room."""
        self.plan.fixed.difference_update(riders)
        for rider in riders:
            self.move_other(rider, vec.of(0.0, 0.0), sliding.RIDE, True)
        self.skip_only(1)
        clear = self.is_clear_of(riders)
        outcome.list_touched(self)
        return clear

    def is_clear_of(self, slots: list[int]) -> bool:
        self.list_touched(-piece_pairs.NEAR_SLOPS)
        clear = True
        for slot in slots:
            clear = clear and not self.is_touched(slot)
        return clear

    def move_other(self, slot: int, motion: complex, cause: int, carried: bool) -> bool:
        """Let the next controller move another mover, while this one holds still. Says whether that moved it."""
        plan, other, start = self.plan, self.plan.controller(self.depth + 1), self.plan.overlay.body(slot).position
        character = plan.character_of(slot)
        if character is None:
            return False
        if self.mover >= 0:
            plan.overlay.place(self.mover, self.body.position)
        plan.fixed.add(self.mover)
        other.carried_by = self.mover if carried else self.carried_by
        if not carried and yielding.floor_of(self.store, plan.state_of(slot, character)) != self.carried_by:
            other.carried_by = -1
        other.keep(other.act(slot, character, plan.state_of(slot, character), motion, cause, False))
        plan.fixed.discard(self.mover)
        self.refresh()
        if vec.dot(other.body.position - start, motion) < (1 - 1e-6) * vec.squared(motion):
            plan.fixed.add(slot)
        return not vec.is_zero(other.body.position - start)

    def is_behind(self, slot: int, pushes: bool) -> bool:
        """Say whether a mover has yet to follow its floor; with `pushes`, or to meet any solid that has moved."""
        character = self.plan.character_of(slot)
        if character is None:
            return False
        state = self.plan.state_of(slot, character)
        floor = yielding.floor_of(self.store, state)
        if floor >= 0 and yielding.has_floor_moved(self, state, floor):
            return True
        return pushes and self.store.motion.solid_clock >= max(state.clock, self.store.motion.expiry)

    def bring_up(self, slot: int, pushes: bool) -> bool:
        """Let a mover, and first those that it stands on, yield to the solids. Says whether that moved it."""
        stack: list[int] = []
        start, top = self.plan.overlay.body(slot).position, slot
        while slot >= 0 and slot != self.mover and slot not in self.plan.fixed and slot not in stack:
            character = self.plan.character_of(slot)
            if character is None:
                break
            stack.append(slot)
            slot = yielding.floor_of(self.store, self.plan.state_of(slot, character))
        for slot in reversed(stack):
            if self.depth < LONGEST_CHAIN and self.is_behind(slot, pushes):
                self.move_other(slot, vec.of(0.0, 0.0), sliding.RIDE, False)
        return not vec.is_zero(self.plan.overlay.body(top).position - start)

    def bring_up_neighbours(self, margin: float) -> int:
        """Let the movers within reach ride first, or this one could take the place that a ride leads to."""
        self.surround(margin)
        slots = []
        for index in range(self.obstacle_count if self.store.motion.solid_clock > 0 else 0):
            slots.append(self.staged[index].tag)
        for slot in slots:
            self.bring_up(slot, False)
        return 0

    def make_way(self, slot: int, motion: complex, cause: int) -> bool:
        return self.ask(slot, motion, cause)

    def ask(self, slot: int, motion: complex, cause: int) -> bool:
        """Do the work of `make_way`, which needs the GIL."""
        character = self.plan.character_of(slot)
        if character is None or slot in self.plan.fixed or self.depth >= LONGEST_CHAIN:
            return False
        if cause == sliding.RIDE or self.is_behind(slot, False):
            return self.bring_up(slot, False)
        if vec.is_zero(motion) or not (cause == sliding.PUSH or character.pushable):
            return False
        return self.move_other(slot, motion, sliding.PUSH if cause == sliding.PUSH else sliding.SHOVE, False)
