"""What a world knows of its movers, as plain values for pickles. Format 1 has only their last moves."""

from __future__ import annotations

from typing import Any

from ..._values import convert
from ..motion import character as characters
from ..motion import state as states
from ..motion.character import Character
from ..storage import contact_rows
from ..storage.store import Store


def write(store: Store) -> dict[str, Any]:
    log, contacts, settings, whole = store.motion, [], {}, {}
    for k in range(log.contact_count):
        row = contact_rows.contact(log.contacts, k)
        contacts.append((row.mover, row.solid, (row.position.real, row.position.imag), row.kind))
    character: Character
    for identity, character in log.characters.items():
        settings[identity] = character.current(log), character.born
    for identity in sorted({*log.moves, *log.states}):
        state = states.of(store, identity)
        if state is not None:
            whole[identity] = states.write_whole(state)
    found = {"settings": settings, "states": whole, "contacts": contacts, "longest": log.longest_move()}
    return {**found, "crowds": True} if store.has_movers and not settings else found  # a crowd has no settings


def read(store: Store, moves: dict[int, Any], stored: Any) -> int:
    if stored is None:
        return store.motion.load_movers(moves, {}, {}, 0.0)
    made, whole = {}, {}
    for identity, (settings, born) in stored["settings"].items():
        made[identity] = Character(characters.checked(settings), born)
    for identity, state in stored["states"].items():
        whole[identity] = states.read_whole(state)
    if made or stored.get("crowds"):
        store.need_movers()
    store.motion.load_movers(moves, whole, made, convert.size(stored["longest"], "a length", ValueError))
    for mover, other, position, kind in stored["contacts"]:
        store.motion.add_contact(mover, other, 0, 0, convert.point(position, "a position", ValueError), kind)
    return 0
