"""carom.tiles, against the cells themselves."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carom import AABB, LimitError, ShapeError, tiles


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text("##.", max_size=8), max_size=8))
def test_boxes_cover_each_solid_cell_once(rows):
    covered = [
        (x, y)
        for box in tiles(rows, 1)
        for x in range(int(box.min_x), int(box.max_x))
        for y in range(int(box.min_y), int(box.max_y))
    ]
    assert sorted(covered) == sorted((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#")


def test_a_room_is_four_boxes():
    assert tiles("#####\r\n#   #\r\n#   #\r\n#####\r\n", (10, 20)) == [
        AABB(0, 0, 50, 20),
        AABB(0, 20, 10, 40),
        AABB(40, 20, 10, 40),
        AABB(0, 60, 50, 20),
    ]


@pytest.mark.parametrize("row", [[0, 1, 2, None], ".#x ", "0110", ["", "wall", "#", "0"], [False, True, 0.5], ".##\n"])
def test_what_blocks_by_default(row):
    assert tiles([row], 2) == [AABB(2, 0, 4, 2)]


@pytest.mark.parametrize(
    ("row", "solid"),
    [("P#=c", "#="), ([1, 0, 0, 2], 0), ([1, 2, 3, 4], range(2, 4)), (["door", "wall", "wall"], "wall")],
)
def test_solid_names_what_blocks(row, solid):
    assert tiles([row], 2, solid=solid) == [AABB(2, 0, 4, 2)]


def test_arrays_and_generators():
    numpy = pytest.importorskip("numpy")
    grid = numpy.array([[0, 1], [0, 1]])
    for rows in grid, grid > 0, iter(grid):
        assert tiles(rows, numpy.int32(3)) == [AABB(3, 0, 3, 6)]
    assert tiles(grid, numpy.array([1, 2]), solid=numpy.array([0])) == [AABB(0, 0, 1, 4)]


def test_awkward_sizes_leave_no_seam():
    boxes = tiles(["#" * (1 + y % 2) for y in range(200)], 0.1)
    assert [box.max_y for box in boxes[:-1]] == [box.min_y for box in boxes[1:]]


@pytest.mark.parametrize(
    ("rows", "size", "solid", "error", "words"),
    [
        (5, 1, None, TypeError, "rows must"),
        ([1, 0], 1, None, TypeError, r"rows\[0\]"),
        ([[1], [[1]]], 1, None, TypeError, r"rows\[1\]"),
        (["#"], 0, None, ShapeError, "size must be more than 0"),
        (["#"], (1, float("nan")), None, ShapeError, "size"),
        (["#"], "16", None, TypeError, "size"),
        (["##"], 1e12, None, LimitError, "limit"),
        (["#"], 1, bool, TypeError, "solid must"),
    ],
)
def test_bad_input(rows, size, solid, error, words):
    with pytest.raises(error, match=words):
        tiles(rows, size, solid=solid)
