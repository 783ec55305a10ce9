"""The record of a solid that a mover has touched: a C struct when compiled."""

from ..._native import memory

PRESSED, GLANCED, HELD = 0, 1, 2  # at the end of a move; on the way, by a fast mover; at the last step


class ContactRow:
    mover = solid = 0  # ids
    mover_slot = solid_slot = 0  # as they were then
    position = 0j  # the mover's
    clock = kind = 0


contacts, contact = memory.view(ContactRow), memory.item(ContactRow)


def copy(target: ContactRow, source: ContactRow) -> None:
    target.__dict__ = vars(source).copy()
