"""Each painter puts each kind of shape where Shapely says it is."""

import math

import pytest

np = pytest.importorskip("numpy")
shapely = pytest.importorskip("shapely")

import painting  # noqa: E402
from painting import HEIGHT, WIDTH  # noqa: E402
from shapely import affinity  # noqa: E402
from specimens import KINDS, posed  # noqa: E402

import carom  # noqa: E402
from carom import AABB  # noqa: E402
from carom.debug import Monitor, Picture  # noqa: E402

XS, YS = np.meshgrid(np.arange(WIDTH) + 0.5, np.arange(HEIGHT) + 0.5)
WINDOWS = "pyglet", "arcade"
Y_DOWN = "pygame", "matplotlib", "svg", "canvas"  # test_windows.py has the text and the monitor with y up
SCREEN = AABB(0, 0, WIDTH, HEIGHT)


@pytest.fixture(scope="module")
def page():
    with painting.blank_page() as opened:
        yield opened


@pytest.fixture(scope="module")
def canvas(page):
    with painting.with_canvas(page) as paint:
        yield paint


@pytest.fixture(scope="module", params=[*Y_DOWN, *WINDOWS])
def paint(request):
    if request.param == "svg":
        yield painting.svg_painter(request.getfixturevalue("page"))
    elif request.param == "canvas":
        yield request.getfixturevalue("canvas")
    elif request.param in WINDOWS:
        with painting.with_window(request.param) as painter:
            yield painter
    else:
        with getattr(painting, f"with_{request.param}")() as painter:
            yield painter


def within(geometry, distance):
    return shapely.contains_xy(geometry.buffer(distance), XS, YS)


def assert_shows(pixels, geometry):
    """All of its inside is painted, all of its edge has paint near, and there is no paint anywhere else."""
    painted = pixels.max(axis=2) > 40
    assert not painted[~within(geometry, 4 if geometry.length == 0 else 2)].any()
    assert painted[within(geometry, -1.5)].all()
    places = shapely.get_coordinates(shapely.segmentize(geometry & shapely.box(2, 2, WIDTH - 2, HEIGHT - 2), 3))
    assert len(places)
    for x, y in places.astype(int):
        assert painted[y - 2 : y + 3, x - 2 : x + 3].any(), (x, y)


def picture_of(*arguments, view=None, **style):
    picture = Picture(view)
    picture.add(*arguments, **style)
    return picture


@pytest.mark.parametrize("kind", KINDS)
def test_a_filled_shape_is_where_its_pose_puts_it(paint, kind):
    shape, geometry = KINDS[kind]
    assert_shows(paint(picture_of(shape, (85, 58), 0.7, fill="white")), posed(geometry, 85, 58, 0.7))


@pytest.mark.parametrize("kind", ["circle", "capsule", "wide sector", "holed"])
@pytest.mark.parametrize("width", [None, 6])
def test_a_stroke_lies_on_the_edge(paint, kind, width):
    shape, geometry = KINDS[kind]
    edge = posed(geometry, 80, 60, -0.3).boundary
    pixels = paint(picture_of(shape, (80, 60), -0.3, stroke="white", width=width))
    assert_shows(pixels, edge.buffer(width / 2) if width else edge)


@pytest.mark.parametrize(("unit", "far"), [(1e-6, 0), (1e7, 0), (1, 1e11)])
def test_a_view_is_fitted_in_any_unit_and_anywhere(paint, unit, far):
    shape, geometry = KINDS["capsule"]
    view = AABB(far - 40 * unit, -30 * unit, 80 * unit, 60 * unit)
    pixels = paint(picture_of(shape.scaled(unit, (0, 0)), (far, 0), fill="white"), view=view)
    assert_shows(pixels, posed(affinity.scale(geometry, 2, 2, origin=(0, 0)), 80, 60, 0))


def test_a_view_of_other_proportions_is_centred_and_clips(paint):
    pixels = paint(picture_of(AABB(-99, 2, 999, 4), fill="white", view=AABB(0, 0, 10, 10)))
    assert_shows(pixels, shapely.box(20, 24, 140, 72))


@pytest.mark.parametrize(
    "ground",
    [
        carom.Circle((80, 1e5 + 70), 1e5),
        carom.Polygon([(-1e6, 70), (1e6, 70), (0, 1e6)], [[(0, 900), (9, 900), (0, 990)]]),
    ],
    ids=["circle", "polygon"],
)
def test_a_huge_shape_shows_its_part(paint, ground):
    assert_shows(paint(picture_of(ground, fill="white")), shapely.box(-9, 70, 999, 999))


@pytest.mark.parametrize("paint", ["pygame", *WINDOWS], indirect=True)
def test_shapes_at_the_limits_are_clipped(paint):
    shapes = [carom.Circle((80, 4e11 + 70), 4e11), carom.Segment((-1e12, -1e12), (1e12, 1e12))]
    pixels = paint(picture_of(shapes, fill="white", stroke="white"))
    assert_shows(pixels, shapely.box(-9, 70, 999, 999) | shapely.LineString([(0, 0), (999, 999)]))


@pytest.mark.parametrize("seed", range(12))
def test_pygame_cuts_long_outlines_at_the_edge_of_the_surface(seed):
    rng = np.random.default_rng(seed)
    reaches = np.where(rng.random(30) < 0.5, rng.uniform(15, 70, 30), 10 ** rng.uniform(2, 7, 30))
    corners = [
        (80 + r * math.cos(k * math.tau / 30), 60 + r * math.sin(k * math.tau / 30)) for k, r in enumerate(reaches)
    ]
    with painting.with_pygame() as paint:
        assert_shows(paint(picture_of(carom.Polygon(corners), fill="white")), shapely.Polygon(corners))
        assert_shows(paint(picture_of(carom.Polyline(corners), fill="white")), shapely.LineString(corners))


def test_colours_order_and_translucency(paint):
    picture = Picture(SCREEN, background=(0, 0, 200))
    picture.add(AABB(10, 10, 60, 60), fill="red", stroke="#0f0", width=6)
    picture.add(carom.Compound([AABB(40, 40, 60, 60), AABB(80, 80, 30, 30)]), fill=(255, 255, 255, 128))
    picture.line((120, 10), (120, 60), "#ff8000", 5)
    pixels = paint(picture)
    expected = {
        (150, 110): (0, 0, 200),
        (25, 25): (255, 0, 0),
        (25, 10): (0, 255, 0),
        (50, 50): (255, 128, 128),
        (50, 90): (128, 128, 228),
        (90, 90): (128, 128, 228),  # parts that overlap are one solid, and so no brighter
        (120, 30): (255, 128, 0),
    }
    for (x, y), color in expected.items():
        assert tuple(pixels[y, x]) == pytest.approx(color, abs=3), (x, y)


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("center", 0.5), ("right", 1)])
@pytest.mark.parametrize("paint", Y_DOWN, indirect=True)
def test_text_hangs_from_its_position_and_stays_text(paint, align, share):
    picture = Picture(AABB(0, 0, 80, 60))
    picture.text("H$<&$H", (40, 20), size=8, align=align)
    rows, columns = (paint(picture).max(axis=2) > 60).nonzero()
    assert columns.min() + share * np.ptp(columns) == pytest.approx(80, abs=3)
    assert 45 < np.ptp(columns) < 72
    assert 37 <= rows.min() < 44 and 51 < rows.max() < 59


def hue_at(pixels, x, y):
    near = pixels[y - 1 : y + 2, x - 1 : x + 2].reshape(-1, 3)
    red, green, blue = near[near.sum(axis=1).argmax()]
    if max(red, green, blue) < 30:
        return None
    if np.ptp([red, green, blue]) < 9:
        return "grey"
    if red > green:
        return "magenta" if blue > 0.7 * red else "yellow" if green > 0.6 * red else "red"
    return "blue" if blue > green else "green"


def test_the_debug_view_colours_by_state_and_shows_contacts(paint):
    world, box = carom.World(), AABB(0, 0, 20, 20)
    for x, options in (5, {}), (35, {"static": True}), (50, {"static": True}), (80, {"sensor": True}):
        world.add(box, (x, 10), **options)
    world.add(box, (90, 10), enabled=False)
    world.add(box, (125, 10), layer=2, mask=2)
    world.add(box, (130, 15), mask=3)
    world.add(carom.Circle((0, 0), 25), (50, 80))
    world.add(carom.Circle((0, 0), 25), (99, 80))
    pixels = paint(world)
    found = [hue_at(pixels, x, 10) for x in (15, 40, 84, 106, 135)]
    assert found == ["blue", "green", "yellow", "grey", "blue"]
    assert hue_at(pixels, 50, 55) == hue_at(pixels, 99, 55) == "red"
    assert hue_at(pixels, 74, 80) == hue_at(pixels, 64, 80) == "magenta"  # the way out for the first
    assert hue_at(pixels, 85, 80) != "magenta"
    assert hue_at(paint(world, contacts=False), 64, 80) != "magenta"
    assert hue_at(pixels, 25, 104) is None
    assert hue_at(paint(world, bounds=True), 25, 104) is not None


@pytest.mark.parametrize("paint", Y_DOWN, indirect=True)
def test_the_monitor_graphs_a_spike_at_the_top_right(paint):
    monitor = Monitor(window=11)
    for time in [1] * 8 + [10, 1, 1]:
        monitor.record(type("Stats", (), {"total_ms": time}))
    pixels = paint([], monitor=monitor, view=AABB(0, 0, 4, 3))
    rows, columns = (pixels[..., 1] > pixels[..., 2] + 25).nonzero()
    assert rows.min() == pytest.approx(76, abs=2)
    assert columns[rows.argmin()] == pytest.approx(WIDTH - 16 - 2 * 21.4, abs=2)


def test_a_canvas_keeps_its_transform_and_styles(page, canvas):
    shape, geometry = KINDS["concave"]
    prepare = "context.translate(80, 60); context.rotate(1); context.fillStyle = '#123456'; context.lineWidth = 9"
    assert_shows(canvas(picture_of(shape, fill="white", stroke="white"), prepare), posed(geometry, 80, 60, 1))
    assert_shows(canvas(picture_of(shape, (50, 50), fill="white", view=SCREEN), prepare), posed(geometry, 50, 50, 0))
    assert page.evaluate("[context.fillStyle, context.lineWidth, context.getTransform().e]") == ["#123456", 9, 80]


def test_a_shape_used_twice_is_drawn_twice(paint):
    shape, geometry = KINDS["sector"]
    picture = Picture()
    picture.add_many(shape, np.array([[10, 20], [150, 90]]), [0, 3], fill="white")
    assert_shows(paint(picture), posed(geometry, 10, 20, 0) | posed(geometry, 150, 90, 3))
