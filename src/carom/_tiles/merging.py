"""Covering a grid of marks with blocks of equal marks."""

EMPTY = "\0"


def blocks(lines: list[tuple[int, int, str]]) -> list[int]:
    """Return five numbers for each block: its mark's code, x, y, the cells across and the cells down.

    Each line is `(y, x of its first mark, marks)`, in reading order. A run joins the block above only if it is exactly
    as wide, so a floor stays whole. The list is flat because a tuple for each block would double the cost.
    """
    found: list[int] = []
    above: list[int] = []  # where the blocks that reach the row above are in `found`, from left to right
    current: list[int] = []
    row = passed = 0
    for y, left, line in lines:
        if y != row:
            above, current, row, passed = current if y == row + 1 else [], [], y, 0
        marks, mark, start, x = line + EMPTY, 0, left, left
        for character in marks:
            if ord(character) != mark:
                if mark:
                    while passed < len(above) and found[above[passed] + 1] < start:
                        passed += 1
                    at = above[passed] if passed < len(above) else -1
                    if at >= 0 and found[at + 1] == start and found[at + 3] == x - start and found[at] == mark:
                        found[at + 4] += 1
                        passed += 1
                    else:
                        at = len(found)
                        found.extend([mark, start, y, x - start, 1])
                    current.append(at)
                mark, start = ord(character), x
            x += 1
    return found
