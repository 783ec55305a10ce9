# cython: nonecheck=False
"""Works out one mover's move, and only then writes it to the world. A world's movers share one workspace."""

from __future__ import annotations

from typing import Any

from .._geometry.bodies import structs
from .._native import boxes, memory, num, vec
from .._native.runtime import Block
from .._shapes.solid import Solid
from .._values import vec2
from .._values.errors import LimitError
from .._world.storage import changes, rows, tree
from .._world.storage.store import Store
from . import motion_rows, result, tracking
from .controller import contacts, controller, depenetration, settling, shortcuts, sliding
from .near_pieces import NearPieces
from .path import Path
from .pushing import Chain
from .settings import Settings
from .solids import Solids

MOST_TURN = 1000.0  # radians


class Workspace:
    def __init__(self, store: Store) -> None:
        self.store, self.solids, self.near, self.path = store, Solids(store), NearPieces(store), Path()
        self.chain = Chain(self.solids)
        self.slots, self.positions, self.angles, self.spare = Block(), Block(), Block(), Block()

    def prepare(self, slot: int) -> int:
        store = self.store
        if not store.has_movers:  # it has been restored to before its first mover
            store.need_movers()
        if not rows.trait(store.traits, slot).flags & rows.TRACKED:
            tracking.state_for_write(store, slot)
        partners = memory.words(store.proxies.partners, 0)[memory.octets(store.proxies.groups, 0)[slot]]
        if store.stale.count:
            store.catch_up(partners & store.proxies.used)
        return store.broad_phase.index.expect(partners & store.proxies.used, 1)

    def begin(self, slot: int, settings: Settings, position: complex) -> int:
        motion_rows.copy_state(self.path.state, motion_rows.state(self.store.motions, slot))
        return controller.begin(self.solids, settings, self.path, slot, position)

    def move(
        self, slot: int, identity: int, settings: Settings, motion: complex, turn: float, drop: bool, commit: bool
    ) -> Any:
        store, path = self.store, self.path
        self.prepare(slot)
        self.near.blocked_by, start = settings.blocked_by, structs.body(store.bodies, slot).position
        direct = shortcuts.move(self.near, self.solids, settings, path, slot, motion, turn)
        if not direct:
            self.begin(slot, settings, start)
            if len(store.motion.settings) > 1 and self.chain.is_needed(path, motion):
                return self.move_with_others(slot, identity, settings, motion, turn, drop, commit)
            path.turn = turn
            controller.move(self.solids, settings, path, motion, sliding.OWN, drop, -1)
            if path.request.slot >= 0:
                return self.move_with_others(slot, identity, settings, motion, turn, drop, commit)
            contacts.list_met(self.solids, path)
            contacts.list_pressed(self.solids, path)
        check_range(path.end)
        unreported = None if direct or not path.state.unreported else store.motion.unreported.get(identity)
        made = result.of(store, path, settings, not direct and path.state.stuck, start, unreported)
        if commit:
            jams_hold = len(self.chain.jams) > 0 and self.do_jams_hold(path)
            changes.move(store, slot, path.end, path.angle + path.turned, True)
            if direct:
                shortcuts.rest(store, slot, path.floor, path.foot, settings.up)
            else:
                self.write_state(path)
            self.write_contacts(path)
            self.end_move(slot, identity, settings, made, jams_hold)
        return made

    def move_with_others(
        self, slot: int, identity: int, settings: Settings, motion: complex, turn: float, drop: bool, commit: bool
    ) -> Any:
        store, start = self.store, structs.body(self.store.bodies, slot).position
        try:
            path = self.chain.run(slot, settings, motion, turn, drop, commit)
            made = result.of(store, path, settings, path.state.stuck, start, store.motion.unreported.get(identity))
            paths = list(self.chain.paths.values())
            slots, positions, jams_hold = (
                memory.ints(self.slots, len(paths)),
                memory.doubles(self.positions, 2 * len(paths)),
                True,
            )
            angles = memory.doubles(self.angles, len(paths))
            for k in range(len(paths)):
                path = paths[k]
                check_range(path.end)
                slots[k], positions[2 * k], positions[2 * k + 1] = path.slot, path.end.real, path.end.imag
                angles[k], jams_hold = path.angle + path.turned, jams_hold and self.do_jams_hold(path)
            if commit:
                changes.move_many(store, slots, positions, angles, len(paths), turn != 0, self.spare, True)
                for path in paths:
                    self.write_other(path)
                self.end_move(slot, identity, settings, made, jams_hold)
            return made
        finally:
            self.chain.clear()

    def do_jams_hold(self, path: Path) -> bool:
        """Say whether the known jams will still hold once a path has been written."""
        if self.chain.edits != self.store.edits or path.turned != 0:
            return False
        if vec.is_zero(path.end - structs.body(self.store.bodies, path.slot).position):
            return True
        return path.slot not in self.chain.in_jams and not rows.trait(self.store.traits, path.slot).family

    def write_other(self, path: Path) -> int:
        """Write a path of a chain, and keep its hits for its own mover to report."""
        log, identity = self.store.motion, rows.trait(self.store.traits, path.slot).id
        log.unreported[identity] = result.summed(self.store, path, log.unreported.get(identity))
        path.state.unreported = True
        self.write_state(path)
        return self.write_contacts(path)

    def write_state(self, path: Path) -> int:
        motion_rows.copy_state(tracking.state_for_write(self.store, path.slot), path.state)
        if path.state.dropping and path.dropped.count:
            controller.write_drop(self.store, path.slot, path.dropped, 0, path.dropped.count)
        return 0

    def write_contacts(self, path: Path) -> int:
        """Tell the next step what a path met, and which way it went if that matters."""
        if path.earlier is not None:
            self.write_contacts(path.earlier)
        store, traits, keys = self.store, rows.traits(self.store.traits, 0), memory.keys(path.contacts.block, 0)
        for k in range(path.contacts.count):
            other = num.second(keys[k])
            store.motion.add_contact(traits[path.slot].id, traits[other].id, path.slot, other, num.first(keys[k]))
        if store.fast and path.corner_count and tree.carries_fast(store, path.slot):
            store.motion.add_corners(traits[path.slot].id, path.list_corners())
        return 0

    def end_move(self, slot: int, identity: int, settings: Settings, made: object, jams_hold: bool) -> int:
        log, state = self.store.motion, motion_rows.state(self.store.motions, slot)
        if state.unreported:
            state.unreported = False
            log.unreported.pop(identity, None)
        log.moves[identity] = made
        if jams_hold:
            self.chain.edits = self.store.edits
        if log.settings.get(identity) is not settings:
            register(self.store, slot, settings)
        return tracking.end_move(self.store)

    def fits(self, slot: int, settings: Settings, shape: Solid | None, position: complex) -> bool:
        solids, path, state = self.solids, self.path, self.path.state
        self.prepare(slot)
        self.begin(slot, settings, position)
        if shape is not None:
            solids.wear(structs.geometry_in(shape._geometry_block()))
            state.reshaped = True
        afresh = state.placed and (path.displaced or not depenetration.has_changed(solids, path))
        if afresh:  # judge it as if it had grown from a point there
            tracking.measure(state, solids.body, solids.body.angle)
            state.bounds, state.placed, state.reshaped = boxes.around(state.inner, 0.0, 0.0), False, True
        if solids.ray_from(position + state.inner, vec.of(0.0, 0.0)).hit and solids.hit.inside:
            return settling.settle(solids, settings.up)
        if afresh:
            return depenetration.work_free(solids, path, settings.up, False)
        return controller.work_free(solids, settings, path, tracking.floor_of(self.store, state))

    def separate(self, slot: int, settings: Settings) -> Any:
        store, path = self.store, self.path
        self.prepare(slot)
        self.begin(slot, settings, structs.body(store.bodies, slot).position)
        if not depenetration.work_free(self.solids, path, settings.up, True) or path.corner_count == 0:
            return vec2.of(vec.of(0.0, 0.0))
        path.end = path.state.position = self.solids.body.position
        check_range(path.end)
        tracking.note_free(store, path.state, self.solids.body)
        changes.move(store, slot, path.end, self.solids.body.angle, True)
        motion_rows.copy_state(tracking.state_for_write(store, slot), path.state)
        tracking.end_move(store)
        return vec2.of(path.end - path.start)


def register(store: Store, slot: int, settings: Settings) -> int:
    """Let other movers move a collider with these settings."""
    store.need_movers()
    state = tracking.state_for_write(store, slot)
    store.motion.settings[rows.trait(store.traits, slot).id] = settings
    state.has_mover, state.pushable = True, settings.pushable
    return 0


def check_turn(turn: float, name: str) -> float:
    if abs(turn) > MOST_TURN:
        raise LimitError(f"{name} is {turn:g} radians, past the limit of ±{MOST_TURN:g} for one move")
    return turn


def check_range(position: complex) -> int:
    if not vec.largest(position) <= 1e12:
        raise LimitError(f"motion would take a collider to {vec2.of(position)}, past the limit of ±1e12")
    return 0
