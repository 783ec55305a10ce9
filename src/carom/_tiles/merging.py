"""Covering a grid of codes with blocks of equal codes."""

EMPTY = "\0"
_FAR_LEFT = -0x4000000000000000


def blocks(lines: list[tuple[int, int, str]]) -> list[int]:
    """Return five numbers for each block: its code as a number, x, y, the cells across and the cells down.

    Each line is `(y, x of its first code, codes)`, in reading order. A run joins the block above only if it is exactly
    as wide, so a floor stays whole. The list is flat because a tuple for each block would double the cost.
    """
    found: list[int] = []
    above: list[int] = []  # where the blocks that reach the row above are in `found`, from left to right
    current: list[int] = []
    row = passed = candidate = 0
    above_x = _FAR_LEFT  # the x of `candidate`, the last block above that was looked at
    for y, left, line in lines:
        if y != row:
            above, current, row = current if y == row + 1 else [], [], y
            passed, above_x = 0, _FAR_LEFT
        codes, code, start, x = line + EMPTY, 0, left, left
        for character in codes:
            if ord(character) != code:
                if code:
                    while above_x < start and passed < len(above):
                        candidate = above[passed]
                        above_x = found[candidate + 1]
                        passed += 1
                    if above_x == start and found[candidate + 3] == x - start and found[candidate] == code:
                        found[candidate + 4] += 1
                        current.append(candidate)
                        above_x = _FAR_LEFT
                    else:
                        current.append(len(found))
                        found += code, start, y, x - start, 1
                code, start = ord(character), x
            x += 1
    return found
