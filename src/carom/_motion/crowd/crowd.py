# cython: nonecheck=False
"""The members that one call moves. The call is worked out without the GIL, and only then changes anything."""

from __future__ import annotations

from ..._geometry.bodies import structs
from ..._native import boxes, memory, num, vec
from ..._native.keys import Keys
from ..._native.runtime import Block, Task
from ..._world.storage import changes, rows, tree
from ..._world.storage.store import Store
from .. import motion_rows, tracking, workspace
from ..controller import controller
from ..near_pieces import NearPieces
from ..path import Path
from ..settings import Settings
from ..solids import Solids

SOLIDS_A_MEMBER = 8  # with more in the world, it is quicker for each member to search the index


class Crowd(Task):
    """Members are numbered from 0. One has a state of its own in `states` once the controller has moved it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.solids, self.near, self.path = Solids(self.store), NearPieces(self.store), Path()
        self.slots, self.positions, self.places, self.spare = Block(), Block(), Block(), Block()
        self.angles = Block()
        self.states, self.state_at, self.state_count = Block(), Block(), 0  # `state_at` holds 1 more than the index
        self.contacts = Keys()  # 16 times the slot plus the kind, and the other's slot
        self.corners, self.corner_owners = Block(), Keys()
        self.count = self.since = 0
        self.gridded = self.any_fast = False

    def begin(self, count: int, settings: Settings, every: list[int], total: int, layer: int) -> int:
        """Get ready to move the first `count` of `slots`. The caller has entered the world.

        `every` has the slots of the whole crowd, with -1 for one that is removed. `layer` is as in `Membership`.
        """
        store, self.count, self.settings = self.store, count, settings
        store.need_movers()
        self.contacts.count = self.corner_owners.count = self.state_count = 0
        groups, sizes = memory.octets(store.proxies.groups, 0), memory.ints(self.spare, 32)
        for group in range(32):
            sizes[group] = 0
        start, end = store.proxies.count, 0
        for k in range(total):
            if every[k] >= 0:
                sizes[groups[every[k]]] += 1
                start, end = min(start, every[k]), every[k] + 1
        slots, positions, state_at = (
            memory.ints(self.slots, 0),
            memory.points(self.positions, count),
            memory.ints(self.state_at, count),
        )
        bodies, traits, self.since = structs.bodies(store.bodies, 0), rows.traits(store.traits, 0), store.motion.clock
        for k in range(count):
            if not traits[slots[k]].flags & rows.TRACKED:
                tracking.state_for_write(store, slots[k])
            positions[k], state_at[k] = bodies[slots[k]].position, 0
            self.since = min(self.since, motion_rows.state(store.motions, slots[k]).clock)
        # A group of nothing but members matters to none of them, so the index need not catch up with it.
        partners, wanted, others = num.low32(0), num.low32(0), 0
        for group in range(1, 32):
            partners |= memory.words(store.proxies.partners, 0)[group] if sizes[group] else 0
        for group in range(1, 32):
            if partners & num.bit(group) and store.proxies.size_of(group) > sizes[group]:
                wanted |= num.bit(group)
                others += store.proxies.size_of(group) - sizes[group]
        self.solids.crowd = self.near.crowd = motion_rows.membership(start, end, layer)
        self.solids.groups = self.near.groups = wanted
        self.near.blocked_by, self.gridded, self.any_fast = (
            settings.blocked_by,
            others <= SOLIDS_A_MEMBER * count,
            len(store.fast) > 0,
        )
        if store.stale.count:
            store.catch_up(wanted)
        return store.broad_phase.index.expect(wanted, count)

    def fill_grid(self, margin: float) -> int:
        """Make `near` quick for what lies within `margin` of each member."""
        self.near.clear()
        if self.gridded and self.count:
            area, positions = boxes.empty(), memory.points(self.positions, 0)
            for k in range(self.count):
                area = boxes.union(area, boxes.around(positions[k], margin, margin))
            self.near.fill(area, margin, self.since, self.count)
        return 0

    def drop_excluded(self, pairs: Keys) -> int:
        """Take out of a list of pairs of members those that ignore each other."""
        if self.store.has_exclusions:
            keys, slots, kept = memory.keys(pairs.block, 0), memory.ints(self.slots, 0), 0
            for k in range(pairs.count):
                keys[kept] = keys[k]
                kept += not self.store.excludes(slots[num.first(keys[k])], slots[num.second(keys[k])])
            pairs.count = kept
        return 0

    def state_of(self, member: int) -> motion_rows.State:
        index = memory.ints(self.state_at, 0)[member]
        if index:
            return motion_rows.state(self.states, index - 1)
        return motion_rows.state(self.store.motions, memory.ints(self.slots, 0)[member])

    def take_up(self, member: int) -> int:
        """Begin a member's path from where this call has brought it."""
        slot, position = memory.ints(self.slots, 0)[member], memory.points(self.positions, 0)[member]
        motion_rows.copy_state(self.path.state, self.state_of(member))
        if memory.ints(self.state_at, 0)[member] or vec.is_zero(
            self.path.state.position - structs.body(self.store.bodies, slot).position
        ):
            self.path.state.position = position
        return controller.begin(self.solids, self.settings, self.path, slot, position)

    def keep_state(self, member: int) -> int:
        state_at = memory.ints(self.state_at, 0)
        if not state_at[member]:
            self.state_count += 1
            state_at[member] = self.state_count
        motion_rows.copy_state(self.state_of(member), self.path.state)
        return 0

    def keep_path(self, member: int) -> int:
        """Keep where the path ends, what it met, and which way it went if that matters."""
        memory.points(self.positions, 0)[member], slot = self.path.end, self.path.slot
        for k in range(self.path.contacts.count):
            key = memory.keys(self.path.contacts.block, 0)[k]
            self.contacts.add(num.pair(16 * slot + num.first(key), num.second(key)))
        if self.any_fast and self.path.corner_count and tree.carries_fast(self.store, slot):
            for index in range(self.path.corner_count):
                count = self.corner_owners.count
                memory.points(self.corners, count + 1)[count] = self.path.corner(index)
                self.corner_owners.add(slot)
        return 0

    def write_poses(self, turning: bool) -> int:
        """Move the colliders, or none of them. The caller then writes their states, and calls `end`."""
        positions, places = memory.points(self.positions, 0), memory.doubles(self.places, 2 * self.count)
        for k in range(self.count):
            if not vec.largest(positions[k]) <= 1e12:
                workspace.check_range(positions[k])
            places[2 * k], places[2 * k + 1] = positions[k].real, positions[k].imag
        slots, angles = memory.ints(self.slots, 0), memory.doubles(self.angles, 0)
        return changes.move_many(self.store, slots, places, angles, self.count, turning, self.spare, True)

    def end(self) -> int:
        log, traits, keys = self.store.motion, rows.traits(self.store.traits, 0), memory.keys(self.contacts.block, 0)
        for k in range(self.contacts.count):
            slot, other = num.first(keys[k]) >> 4, num.second(keys[k])
            log.add_contact(traits[slot].id, traits[other].id, slot, other, num.first(keys[k]) & 15)
        for k in range(self.corner_owners.count):
            log.add_corners(traits[self.corner_owners.at(k)].id, [memory.points(self.corners, 0)[k]])
        return tracking.end_move(self.store)
