"""carom.tiles, against the cells themselves."""

import csv
import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carom import AABB, LevelError, LimitError, ShapeError, World, tiles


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


STEP = [AABB(2, 0, 1, 1), AABB(0, 1, 3, 1)]


@pytest.mark.parametrize(
    "rows",
    [
        "0,0,1,\n1,1,1",
        "\n0, 0, 1\r\r\n1, 1, 1\r\r\n\n",
        "0;0;1\n1;1;1",
        "0,0;0,0;1,0\n1,0;1,0;1,0",
        "0\t0\t12\n1\t1\t1",
        '"0","0","1"\n"1","1","1"',
        ",,1\n1,1,X",
        " 0  0 10\n11 12 13",
        "0.000e+00 0.000e+00 1.000e+00\n1.000e+00 1.000e+00 1.000e+00",
        "-1,-1,-2147483643\n0,0,5",
        "\xa0\u3000#\t\n###",
        b"\xef\xbb\xbf..#\n###",
        ["\ufeff..#\n", "###\n"],
        ["ï»¿..#\n", "###\n"],
        [b"\xef\xbb\xbf..\xc3\xa9\r\n", b"###"],
        [b"0,0,1\n", b"1,1,1"],
        [bytes([0, 0, 1]), bytearray([35, 255, 46])],
        [["\ufeff0", " 0.0", "1"], ["1", " wall", "1.0"]],
        [["\t", "\xa0", "#"], "###"],
        [["FALSE", "False", "TRUE"], ["True"] * 3],
        [[float("nan"), b"0", b"#"], iter([1, 2, 3])],
        [[-1, -1, 7], [0, 0, 5]],
    ],
    ids=range(22),
)
def test_ways_of_writing_a_grid(rows):
    assert tiles(rows, 1) == STEP


@pytest.mark.parametrize(
    ("rows", "solid"),
    [
        ("021\n111", {1}),
        ([[0, 2, 1], [1, 1, 1.0]], "1"),
        ("0,1,12\n12,12,12", {"12"}),
        ("0,0,1\n2,1,1", "1,2"),
        ("2 2 1\n1 1 1", 1),
        ([[0, 0, -1], [-1, -1, -1]], -1),
        (",,#\n###", "#"),
        ("..,\n,,,", ","),
        ([b"..#", b"###"], b"#"),
        ([[(9, 9, 9), (9, 9, 9), (0, 0, 0)], [(0, 0, 0)] * 3], {(0, 0, 0)}),
    ],
)
def test_solid_matches_however_a_value_is_written(rows, solid):
    assert tiles(rows, 1, solid=solid) == STEP


@pytest.mark.parametrize("rows", [["1 1", "1 1"], ["111", "1 1", "101"], ["#,,#", "####"], ["P.GG"], ["1.1 1", "#"]])
def test_characters_that_only_look_like_a_table(rows):
    assert tiles("\n".join(rows), 1) == tiles(map(list, rows), 1)


@pytest.mark.parametrize(("rows", "solid"), [("000", "#"), ("#.#", "1"), ("...", {1}), ([[0, 2]], {1}), ("#", ())])
def test_a_level_may_lack_what_solid_names(rows, solid):
    assert tiles(rows, 1, solid=solid) == []


@pytest.mark.parametrize("seed", range(20))
def test_a_file_gives_what_its_cells_give(tmp_path, seed):
    rng = random.Random(seed)
    columns, text = rng.randrange(1, 6), io.StringIO()
    cells = [[rng.choice([0, 0, 1, 25]) for _ in range(columns)] for _ in range(4)]
    quoting, ending = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]), rng.choice(["\n", "\r\n", "\r"])
    csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting, lineterminator=ending).writerows(cells)
    drawn = ending.join("".join(".#"[cell > 0] for cell in row) for row in cells)
    for name, content in ("level.CSV", text.getvalue()), ("level.txt", drawn):
        (tmp_path / name).write_bytes((content + ending * 2).encode(rng.choice(["utf-8", "utf-8-sig"])))
        assert tiles(tmp_path / name, 2, y_up=True) == tiles(cells, 2, y_up=True)
        grid = World().add_tiles(tmp_path / name, 2)
        assert (grid.columns, grid.rows) == (columns, 4)
        assert [[grid[x, y] for x in range(columns)] for y in range(4)] == [[cell > 0 for cell in row] for row in cells]


def test_a_csv_file_may_hold_words(tmp_path):
    (tmp_path / "level.csv").write_text(",,wall\n#,X,wall")
    assert tiles(tmp_path / "level.csv", 1) == STEP


def test_an_empty_file_is_refused(tmp_path):
    (tmp_path / "level.txt").write_text("\n")
    with pytest.raises(LevelError, match=r"level\.txt: the file is empty"):
        tiles(tmp_path / "level.txt", 1)


def test_the_comma_that_ends_a_line_is_no_column():
    assert [World().add_tiles(rows, 1).columns for rows in ("0,1,\n1,1,", "1,,1,\n1,1,1,")] == [2, 4]


@pytest.mark.parametrize(
    ("rows", "solid", "words"),
    [
        ("level.txt", None, r"name of a file.*Path\('level.txt'\)"),
        (__file__, None, "name of a file"),
        ("#\t#\n###", None, r"'#\\t#' has a tab"),
        ("#,.,#\n#,#,#", None, "as many ','.*csv.reader"),
        ("Level 1\n0,1\n1,1", None, "'Level 1' is not a row of cells"),
        ("a,b\n0,1\n1,1", None, "'a,b' is not a row of cells"),
        ("0,1\n1,1\nthe end", None, "'the end' is not a row of cells"),
        ("[[0, 1], [1, 1]]", None, "is not a row of cells"),
        ('0,1,"1', None, "cannot be read as CSV"),
        ([b"#\xe9#"], None, r"rows\[0\]: byte 1 is not valid UTF-8"),
        ("#.#".encode("utf-16-le"), None, "UTF-16"),
        ([[(0, 0, 0)]], None, r"solid=\{\(0, 0, 0\)\}"),
        ([[(0, 0, 0)]], (0, 0, 0), "can match no cell"),
        ("#.#", {1}, "can match no cell, since rows holds values such as '#'"),
        ([[0, 1]], "#", "can match no cell"),
        ([[0, 1, 10]], "10", "one value or several"),
    ],
    ids=lambda value: value[-16:] if isinstance(value, str) else "",
)
def test_what_is_ambiguous_is_refused(rows, solid, words):
    world = World()
    for call in tiles, world.add_tiles:
        with pytest.raises(LevelError, match=words):
            call(rows, 1, solid=solid)
    assert len(world) == 0


def test_awkward_sizes_leave_no_seam():
    boxes = tiles(["#" * (1 + y % 2) for y in range(200)], 0.1)
    assert [box.max_y for box in boxes[:-1]] == [box.min_y for box in boxes[1:]]


@pytest.mark.parametrize(
    ("rows", "size", "solid", "error", "words"),
    [
        (5, 1, None, TypeError, "rows must"),
        ([1, 0], 1, None, TypeError, r"rows\[0\]"),
        ([[1], [[1]]], 1, None, TypeError, r"rows\[1\]"),
        ([{"a": 0}], 1, None, TypeError, r"rows\[0\]"),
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
