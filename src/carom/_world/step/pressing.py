"""The pairs that touch because a mover presses on a solid. Rounding leaves most of them a hair apart."""

from ..._geometry.bodies import poses, structs
from ..._geometry.distance import gaps
from ..._geometry.scratch import Scratch
from ..._native import memory, num, runtime, vec
from ..._native.keys import Keys
from ..._native.runtime import Block
from ..storage import contact_rows, rows
from ..storage.store import Store
from . import touching
from .touching import Touching

TOUCH_SLOPS = 128.0


class Pressing:
    def __init__(self, store: Store) -> None:
        self.store, self.scratch = store, Scratch()
        self.held, self.doubtful, self.glanced, self.spare = Keys(), Keys(), Keys(), Block()

    def find(self, asleep: Touching, awake: Touching) -> Touching:
        """Return the pairs to add to those that overlap now."""
        store = self.store
        self.held.count = self.doubtful.count = self.glanced.count = 0
        for k in range(store.motion.contact_count):
            row = contact_rows.contact(store.motion.contacts, k)
            first, second = min(row.mover, row.solid), max(row.mover, row.solid)
            if awake.holds(first, second) or asleep.holds(first, second):
                continue
            a, b = slot_of(store, row.mover, row.mover_slot), slot_of(store, row.solid, row.solid_slot)
            if a < 0 or b < 0 or a == b or not can_pair(store, a, b):
                continue
            key, jumped = (
                num.pair(min(a, b), max(a, b)),
                has_jumped(store, a, row.clock) or has_jumped(store, b, row.clock),
            )
            stayed = vec.is_zero(structs.body(store.bodies, a).position - row.position)
            if row.kind == contact_rows.GLANCED:
                if not jumped:
                    self.glanced.add(key)
            elif row.kind == contact_rows.PRESSED and stayed and not jumped:
                self.held.add(key)  # whatever the solid has done since
            else:
                self.doubtful.add(key)
        self.tidy(self.held)
        self.tidy(self.doubtful)
        sure, j = self.held.count, 0
        for k in range(self.doubtful.count):
            key = memory.keys(self.doubtful.block, 0)[k]
            while j < sure and memory.keys(self.held.block, 0)[j] < key:
                j += 1
            if (j == sure or memory.keys(self.held.block, 0)[j] != key) and self.touches(key):
                self.held.add(key)
            runtime.poll()
        self.tidy(self.held)
        self.tidy(self.glanced)
        return touching.united(
            touching.from_keys(store, self.held, True), touching.from_keys(store, self.glanced, True)
        )

    def tidy(self, keys: Keys) -> int:
        """Sort, and drop the repeats."""
        keys.sort(self.store.proxies.count, self.spare)
        listed, count = memory.keys(keys.block, 0), 0
        for k in range(keys.count):
            listed[count] = listed[k]
            count += count == 0 or listed[count] != listed[count - 1]
        keys.count = count
        return 0

    def touches(self, key: int) -> bool:
        a, b = structs.body(self.store.bodies, num.first(key)), structs.body(self.store.bodies, num.second(key))
        return gaps.gap(self.scratch, a, b) <= TOUCH_SLOPS * max(poses.slop_of(a), poses.slop_of(b))

    def remember(self) -> int:
        """Hand the held pairs on to the next step, and to `contact`."""
        keys, traits = memory.keys(self.held.block, 0), rows.traits(self.store.traits, 0)
        for k in range(self.held.count):
            a, b = num.first(keys[k]), num.second(keys[k])
            self.store.motion.add_contact(traits[a].id, traits[b].id, a, b, vec.of(0.0, 0.0), contact_rows.HELD)
        return 0


def slot_of(store: Store, identity: int, guess: int) -> int:
    return (
        guess
        if guess < store.proxies.count and rows.trait(store.traits, guess).id == identity
        else store.slot_of(identity)
    )


def can_pair(store: Store, a: int, b: int) -> bool:
    groups = memory.octets(store.proxies.groups, 0)
    if not (groups[a] and groups[b] and rows.can_pair(rows.trait(store.traits, a), rows.trait(store.traits, b))):
        return False
    return not (store.has_exclusions and store.excludes(a, b))


def has_jumped(store: Store, slot: int, clock: int) -> bool:
    return store.has_extras and rows.extra(store.extras, slot).teleport_clock > clock
