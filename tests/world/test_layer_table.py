"""The manual's table of layers and masks says what a world does."""

import enum
import re
from pathlib import Path

import pytest

from carom import ALL, Circle, World

PAGE = Path(__file__).parents[2] / "docs/worlds.md"
FLAGS = enum.IntFlag("Layer", "BULLET ROCK SHIP").__members__


def test_each_row_of_the_table_is_true():
    section = PAGE.read_text(encoding="utf-8").partition("## Layers and masks")[2].partition("\n## ")[0]
    rows = [line for line in section.splitlines() if line.startswith("|")][2:]
    assert rows
    for row in rows:
        *cells, answer, _ = (cell.strip(" `").replace("\\", "") for cell in re.split(r"(?<!\\)\|", row)[1:-1])
        layer_a, mask_a, layer_b, mask_b = (eval(cell, {"ALL": ALL, **FLAGS}) for cell in cells)
        world = World()
        a = world.add(Circle((0, 0), 1), layer=layer_a, mask=mask_a)
        b = world.add(Circle((0, 0), 1), layer=layer_b, mask=mask_b)
        assert world.pairs() == list(world.step().entered()) == {"Yes": [(a, b)], "No": []}[answer], row


@pytest.mark.parametrize(("mask", "found"), [(2, True), (~4, True), (~2, False)])
def test_a_query_ignores_the_masks_of_what_it_finds(mask, found):
    world = World()
    rock = world.add(Circle((0, 0), 1), layer=2, mask=0)
    asker = world.add(Circle((0, 0), 1), mask=mask)
    assert world.query(asker) == [rock] * found
    assert world.query(asker, mask=2) == [rock]
    assert (world.raycast((-5, 0), (5, 0), mask=mask, ignore=asker) is not None) == found
