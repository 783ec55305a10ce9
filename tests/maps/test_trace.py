"""carom.trace, against the union of the pixels' squares in Shapely."""

import math
import random

import pytest
from support.effort import scaled

import carom
from carom import Compound, Polygon, ShapeError

RING = ["#####", "#...#", "#.#.#", "#...#", "#####"]


def bits(lines):
    return [[int(mark == "#") for mark in line] for line in lines]


def parts(shape):
    return shape.shapes if isinstance(shape, Compound) else (shape,)


def corners(shape):
    return sum(map(len, shape.outline()))


def disc(size):
    return [[math.dist((x + 0.5, y + 0.5), (size / 2,) * 2) < size / 2 for x in range(size)] for y in range(size)]


def speckled(rng):
    width, height, share = rng.randint(1, 14), rng.randint(1, 14), rng.choice([0.2, 0.5, 0.65, 0.8, 0.95])
    return [[rng.random() < share for _ in range(width)] for _ in range(height)]


def blobs(rng):
    rounds = [(rng.uniform(0, 32), rng.uniform(0, 32), rng.uniform(1, 14)) for _ in range(rng.randint(1, 6))]
    return [[sum(math.dist((x, y), at) < r for *at, r in rounds) % 2 for x in range(32)] for y in range(32)]


@pytest.mark.parametrize("make", [speckled, blobs])
@pytest.mark.parametrize("tolerance", [0, 0.5, 1, 2.5, 100])
def test_the_outline_is_valid_and_within_tolerance(make, tolerance):
    shapely = pytest.importorskip("shapely")
    for seed in range(scaled(14, 8)):
        image = make(random.Random(seed))
        squares = [shapely.box(x, y, x + 1, y + 1) for y, row in enumerate(image) for x, on in enumerate(row) if on]
        if not squares:
            continue
        pixels = shapely.union_all(squares)
        shape = carom.trace(image, tolerance=tolerance, origin="topleft")
        traced = shapely.MultiPolygon([shapely.Polygon(part.points, part.holes) for part in parts(shape)])
        assert traced.is_valid, (seed, shapely.is_valid_reason(traced))
        holes = sorted(len(island.interiors) for island in shapely.get_parts(pixels))
        assert sorted(len(part.holes) for part in parts(shape)) == holes, seed
        for a, b in (traced, pixels), (pixels, traced):
            for one, other in (a, b), (a.boundary, b.boundary):
                samples = shapely.points(shapely.get_coordinates(one.segmentize(0.5)))
                assert shapely.distance(samples, other).max() <= tolerance + 1e-9, seed
        assert tolerance or traced.equals(pixels), seed


@pytest.mark.parametrize(("width", "height"), [(1, 1), (10, 1), (1, 2), (2, 2), (30, 20)])
@pytest.mark.parametrize("tolerance", [1, 50])
def test_a_box_of_pixels_stays_a_box(width, height, tolerance):
    shape = carom.trace([[255] * width] * height, tolerance=tolerance)
    assert (len(shape.points), shape.area) == (4, width * height)
    assert shape.bounds == carom.AABB.from_center((0, 0), width, height)


def test_an_island_in_a_hole():
    frame, island = carom.trace(bits(RING), origin="topleft").shapes
    assert (frame.area, len(frame.holes), island.bounds.xywh) == (16, 1, (2, 2, 1, 1))


def test_pixels_that_meet_at_a_corner_still_meet():
    first, second = carom.trace(bits(["#.", ".#"])).shapes
    assert (first.area, second.area, first.distance(second)) == (1, 1, 0)
    pinched = carom.trace(bits(["##.", "#.#", "###"]), tolerance=0)
    assert (pinched.area, pinched.contains_point((0, 0))) == (7, False)


def test_few_corners():
    exact = pytest.importorskip("shapely").Polygon(carom.trace(disc(64), tolerance=0).points)
    for tolerance in 1, 2, 3:
        assert corners(carom.trace(disc(64), tolerance=tolerance)) < 1.25 * len(
            exact.simplify(tolerance).exterior.coords
        )
    assert corners(carom.trace([[x <= y for x in range(40)] for y in range(40)])) == 3


def test_a_flat_side_stays_flat():
    funnel = [[y <= x < 16 - y for x in range(16)] for y in range(8)]
    assert {(0, 0), (16, 0)} < set(carom.trace(funnel, origin="topleft").points)


def test_origin():
    image = bits(["....", "..#."])
    assert carom.trace(image).bounds.xywh == (0, 0, 1, 1)
    assert carom.trace(image, origin="topleft").bounds.xywh == (2, 1, 1, 1)
    assert carom.trace(image, origin=(2.5, 2)).bounds.xywh == (-0.5, -1, 1, 1)


def test_threshold_is_exclusive_as_in_pygame():
    assert carom.trace([[127, 128, 255]]).area == 2
    assert carom.trace([[0, 1, 255]], threshold=0).area == 2
    assert carom.trace([[0.2, 0.6, 1.0]]).area == 2


def test_numpy_arrays_are_rows():
    numpy = pytest.importorskip("numpy")
    image = numpy.array(bits(["##.", "#.."]))
    expected = carom.trace(image.tolist(), tolerance=0)
    rgba = numpy.dstack([1 - image] * 3 + [image * 255]).astype("uint8")
    for same in image, image > 0, image * 255.0, numpy.asfortranarray(image), rgba, list(image > 0):
        assert carom.trace(same, tolerance=0) == expected
    with pytest.raises(ValueError, match=r"shape \(2, 3, 3\).*colour key"):
        carom.trace(rgba[:, :, :3])


def painted(image, solid, clear):
    put = image.set_at if hasattr(image, "set_at") else image.putpixel
    for y, line in enumerate(RING):
        for x, mark in enumerate(line + "."):
            put((x, y), solid if mark == "#" else clear)
    return image


def test_pygame_surfaces_and_masks():
    pygame = pytest.importorskip("pygame")
    alpha = painted(pygame.Surface((6, 5), pygame.SRCALPHA), (0, 0, 0, 128), (9, 9, 9, 127))
    keyed = painted(pygame.Surface((6, 5), depth=24), (0, 0, 0), (255, 0, 255))
    assert carom.trace(keyed).area == 30
    both = alpha.copy()
    both.set_at((5, 0), (255, 0, 255, 255))
    for surface in keyed, both:
        surface.set_colorkey((255, 0, 255))
    for image in alpha, keyed, both, pygame.mask.from_surface(alpha):
        assert carom.trace(image) == carom.trace(bits(line + "." for line in RING))
    with pytest.raises(ShapeError, match="0 by 0"):
        carom.trace(pygame.Surface((0, 0)))


@pytest.mark.parametrize(
    ("mode", "solid", "clear", "key"),
    [
        ("RGBA", (0, 0, 0, 200), (255, 255, 255, 0), None),
        ("LA", (0, 200), (255, 0), None),
        ("L", 200, 10, None),
        ("1", 1, 0, None),
        ("P", 0, 3, 3),
        ("RGB", (0, 0, 0), (255, 0, 255), (255, 0, 255)),
    ],
)
def test_pillow_images(mode, solid, clear, key):
    image = painted(pytest.importorskip("PIL.Image").new(mode, (6, 5)), solid, clear)
    if key is not None:
        image.info["transparency"] = key
    assert carom.trace(image) == carom.trace(bits(line + "." for line in RING))


@pytest.mark.parametrize(
    ("image", "options", "error", "words"),
    [
        ([[0, 0]], {}, ShapeError, "nothing to outline.*2 by 1"),
        ([], {}, ShapeError, "nothing to outline"),
        ("ship.png", {}, FileNotFoundError, "ship.png"),
        ([1, 0], {}, TypeError, "2D array"),
        ([[1, 0], [1]], {}, ValueError, r"image\[1\] has 1"),
        ([[math.nan]], {}, ValueError, "finite"),
        ([[[1, 2]]], {}, TypeError, "one number"),
        ([[1]], {"threshold": 300}, ValueError, "threshold.*300"),
        ([[1]], {"tolerance": -1}, ValueError, "tolerance.*-1"),
        ([[1]], {"origin": "middle"}, ValueError, "origin.*middle"),
    ],
)
def test_bad_input(image, options, error, words):
    with pytest.raises(error, match=words):
        carom.trace(image, **options)


def test_a_result_is_an_ordinary_polygon():
    shape = carom.trace(disc(20))
    assert eval(repr(shape), {"Polygon": Polygon}) == shape
