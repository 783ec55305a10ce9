"""Turns what formats 1 and 2 stored of motion into what `saving.py` reads.

They kept one last move for each solid, in its row. Format 1 has a mover's state only inside its last `Move`.
"""

from __future__ import annotations

import math
from typing import Any

from .._world.storage import rows
from . import motion_rows

_KINDS = motion_rows.PRESSED, motion_rows.MET, motion_rows.HELD


def core_of(core: dict[str, Any]) -> dict[str, Any]:
    (_, _, clock, _, _, expiry), states, histories = core["counters"], {}, {}
    for row, shape in zip(core["rows"], core["shapes"], strict=True):
        if row[7] is None:
            continue
        identity, position, (driven, (x, y, angle), moved, teleported) = row[0], complex(*row[5][:2]), row[7][2:6]
        start = complex(x, y)
        long = not row[3] & rows.FAST and abs(position - start) > math.hypot(shape.bounds.width, shape.bounds.height)
        waypoints = [(start, angle, moved)] if moved >= max(expiry, 1) else []
        if moved or teleported:
            histories[identity] = (teleported, teleported, 0, moved if long else 0, 0), 0j, driven, waypoints
        if driven and moved:  # a member of a crowd had no other state
            states[identity] = moved + 1, position, -1, -1, (False,) * 4, None, (0j, 0.0, 0j, 0j), (0j,) * 3
    paths = {identity: [complex(*corner) for corner in corners] for identity, corners in core["legs"].items()}
    has_movers = any(history[-1] or history[-2] for history in histories.values())
    return {
        "clock": clock,
        "has_movers": has_movers,
        "states": states,
        "histories": histories,
        "paths": paths,
        "former_shapes": {},
    }


def rest_of(world: Any, rest: dict[str, Any]) -> dict[str, Any]:
    movers, moves = rest.get("movers") or {"settings": {}, "states": {}, "contacts": []}, dict(rest["moves"])
    states, unreported, drops, contacts = {}, {}, {}, []
    next_id = 1 + max((collider.id for collider in world), default=0)
    for identity, move in moves.items():
        if memory := vars(move).pop("_memory", None):
            states[identity] = _state(memory, -1 if move.floor is None else move.floor.id, move.stuck, 0j, (), None)
    for identity, (part, floor, stuck, then, floor_normal, dropped, hits) in movers["states"].items():
        clock, position = part["_memory"][:2]
        free = None
        if then is not None:
            (min_x, min_y, max_x, max_y), inner = then
            bounds = min_x - position.real, min_y - position.imag, max_x - position.real, max_y - position.imag
            free = clock, next_id, world.get(identity).angle, bounds, inner - position
        states[identity] = _state(part["_memory"], floor, stuck, floor_normal, dropped, free)
        drops[identity] = dropped
        if hits is not None:
            unreported[identity] = hits, rules_of(part["_rules"][1], hits), part.get("_floor_motion", 0j)
    for mover, other, place, kind in movers["contacts"]:
        clock, position = states.get(mover, (1, None))[:2]
        contacts.append((mover, other, max(0, clock - 1) if position == complex(*place) else 0, _KINDS[kind]))
    settings = {identity: options for identity, (options, _) in movers["settings"].items()}
    return {
        "states": states,
        "settings": settings,
        "contacts": contacts,
        "moves": moves,
        "unreported": unreported,
        "dropped": drops,
    }


def _state(memory: Any, floor: int, stuck: bool, floor_normal: complex, dropped: Any, free: Any) -> tuple[Any, ...]:
    clock, position, push, floor_position, floor_angle, foot = memory
    switches = False, stuck, bool(dropped), free is not None
    return clock, position, floor, -1, switches, free, (floor_position, floor_angle, floor_normal, foot), (push, 0j, 0j)


def rules_of(rules: Any, hits: Any) -> list[tuple[Any, ...]]:
    """A rule said only whether its hit passed on the surface's motion."""
    return [
        (kind, bounce, hit.surface_motion if gives else 0j)
        for (kind, bounce, gives), hit in zip(rules, hits, strict=True)
    ]
