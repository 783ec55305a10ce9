"""The Canvas painter paints crowds and unchanging scenery as images. They must look as the browser's own paths do."""

import random

import pytest

np = pytest.importorskip("numpy")
shapely = pytest.importorskip("shapely")

import painting  # noqa: E402
from painting import HEIGHT, WIDTH  # noqa: E402
from shapely import affinity  # noqa: E402
from specimens import KINDS, posed  # noqa: E402

from carom import AABB, Circle  # noqa: E402
from carom.debug import Picture  # noqa: E402

BY_PATHS = "context.globalAlpha = 0.9999;"  # too little to see, but an image would not be quite the same
COUNT_IMAGES = """
    context.drawImage = (...given) => (images++, CanvasRenderingContext2D.prototype.drawImage.apply(context, given));
    globalThis.images = 0;
"""
STYLES = {
    "fill": {"fill": "#ff8020"},
    "stroke": {"stroke": "white"},
    "both": {"fill": "#2080ff80", "stroke": "#ffff00c0", "width": 2},
}


@pytest.fixture(scope="module")
def paint():
    """Return the pixels, and how many images it took."""
    with painting.blank_page() as page, painting.with_canvas(page) as canvas:
        yield lambda picture, prepare="": (canvas(picture, COUNT_IMAGES + prepare), page.evaluate("images"))


def lattice(rng):
    """Poses 18 pixels apart, some of them across each edge of the canvas."""
    return [
        (x + rng.random(), y + rng.random(), rng.uniform(-7, 7))
        for x in range(-2, WIDTH + 2, 18)
        for y in range(-3, HEIGHT + 4, 18)
    ]


def crowd(shape, poses, picture=None, **style):
    picture = picture or Picture()
    picture.add_many(shape, [pose[:2] for pose in poses], [pose[2] for pose in poses], **style)
    return picture


def assert_stamped_like_paths(paint, picture, prepare="", images=1):
    (stamped, used), (traced, unused) = paint(picture, prepare), paint(picture, prepare + BY_PATHS)
    assert (used, unused) == (images, 0)
    assert stamped.sum() == pytest.approx(traced.sum(), rel=0.3)  # the browser's thin lines are faint on slopes
    windows = np.lib.stride_tricks.sliding_window_view(stamped - traced, (3, 3), axis=(0, 1))
    assert np.abs(windows.mean(axis=(3, 4))).max() < 80


@pytest.mark.parametrize("kind", ["circle", "aabb", "obb", "capsule", "sector", "wide sector", "concave", "holed"])
def test_each_pixel_is_as_bright_as_shapely_says_it_is_covered(paint, kind):
    shape, geometry = KINDS[kind]
    poses = lattice(random.Random(kind))
    pixels, images = paint(crowd(shape.scaled(0.16, (0, 0)), poses, fill="white"))
    whole = shapely.union_all([posed(affinity.scale(geometry, 0.16, 0.16, origin=(0, 0)), *pose) for pose in poses])
    xs, ys = np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT))
    expected = np.zeros((HEIGHT, WIDTH))
    squares = shapely.box(xs, ys, xs + 1, ys + 1).ravel()
    parts = shapely.get_parts(whole)
    part, square = shapely.STRtree(squares).query(parts)
    np.add.at(expected.reshape(-1), square, shapely.area(shapely.intersection(parts[part], squares[square])))
    assert images == 1
    assert np.abs(pixels[..., 0] / 255 - expected).max() < 0.6
    assert pixels[..., 0].sum() / 255 == pytest.approx(expected.sum(), rel=0.08)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_in_every_style_looks_as_its_paths_do(paint, kind, style):
    shape = KINDS[kind][0].scaled(0.17, (0, 0))
    assert_stamped_like_paths(paint, crowd(shape, lattice(random.Random(kind)), **STYLES[style]))


def test_crowds_keep_their_order_among_themselves_and_with_large_marks(paint):
    rng = random.Random(1)
    picture = crowd(Circle((0, 0), 8), lattice(rng), Picture(background="#004000"), fill="red")
    crowd(AABB(0, 0, 12, 12), lattice(rng), picture, fill="#0000ff90")
    picture.add(AABB(30, 30, 90, 50), fill="white")
    crowd(Circle((0, 0), 4), lattice(rng), picture, fill="black")
    assert_stamped_like_paths(paint, picture, images=2)


def test_a_crowd_follows_the_contexts_transform_and_clip(paint):
    poses = [(x / 2 - 5, y / 2, angle) for x, y, angle in lattice(random.Random(2))]
    prepare = "context.rect(20, 20, 100, 70); context.clip(); context.setTransform(2, 0, 0, 2, 10, 0);"
    picture = crowd(AABB(-3, -1, 6, 2), poses, fill="white")
    assert_stamped_like_paths(paint, picture, prepare)
    assert paint(picture, "context.rotate(0.01);")[1] == 0


def test_stamps_are_still_right_after_so_many_that_they_are_forgotten(paint):
    rng = random.Random(3)
    picture = crowd(AABB(-8, -2, 16, 4), lattice(rng), fill="white")
    first, _ = paint(picture)
    many = Picture()
    for _ in range(3000):
        many.add(AABB(-16, -16, 32, 32), (rng.uniform(0, WIDTH), rng.uniform(0, HEIGHT)), rng.random(), fill="white")
    assert paint(many)[0].min() == 255
    assert np.array_equal(paint(picture)[0], first)


DISCS = {size: Circle((0, 0), size) for size in (5, 9)}


def scene(x, *, color="red", size=9, text="here", background="blue", width=WIDTH):
    """Scenery, and one box that moves."""
    picture = Picture(AABB(0, 0, width, HEIGHT), background)
    picture.add_many(DISCS[size], [(8 * k, 6 * k) for k in range(20)], fill=color)
    picture.text(text, (90, 10))
    picture.add(AABB(x, 40, 30, 30), fill="white")
    return picture


@pytest.mark.parametrize(
    "change", [{"color": "green"}, {"size": 5}, {"text": "gone"}, {"background": "gray"}, {"width": 120}], ids=repr
)
def test_scenery_is_kept_as_an_image_only_while_it_stays_the_same(paint, change):
    for x in range(42):
        kept, images = paint(scene(x))
    changed, _ = paint(scene(0, **change))
    assert images == 1
    for pixels, picture in (kept, scene(41)), (changed, scene(0, **change)):
        traced, images = paint(picture, BY_PATHS)
        assert images == 0
        assert np.abs((pixels - traced).mean(axis=2)).max() < 80
        assert np.abs(pixels - traced).mean() < 0.5


def on_scenery(poses, *, scenery=True, background="#203040", view=(0, 0, WIDTH, HEIGHT), **style):
    """An opaque picture: a crowd that lies right on its scenery or its background, and a box on top."""
    picture = Picture(AABB(*view), background)
    if scenery:
        picture.add_many(LARGE_DISC, [(8 * k, 6 * k) for k in range(20)], fill="#806000", stroke="green")
    crowd(SMALL_BOX, poses, picture, **(style or STYLES["fill"]))
    picture.add(AABB(60, 40, 60, 30), fill="white")
    return picture


LARGE_DISC, SMALL_BOX = Circle((0, 0), 30), AABB(-6, -3, 12, 6)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("view", [(0, 0, WIDTH, HEIGHT), (20, 0, 120, HEIGHT), (0, 10, WIDTH, 100)], ids=str)
def test_a_crowd_on_an_opaque_background_looks_as_its_paths_do(paint, style, view):
    poses = lattice(random.Random(4)) + lattice(random.Random(5))
    assert_stamped_like_paths(paint, on_scenery(poses, scenery=False, view=view, **STYLES[style]))


def test_a_crowd_on_kept_scenery_leaves_no_trail(paint):
    rng = random.Random(6)

    def huddle(x, y):
        return [(x + rng.uniform(-20, 20), y + rng.uniform(-20, 20), rng.random()) for _ in range(70)]

    for _ in range(42):
        paint(on_scenery(huddle(30, 30)))
    for place in (130, 100), (30, 90), (-500, 0), (WIDTH, 0), (30, 30):
        poses = huddle(*place)
        pixels, images = paint(on_scenery(poses))
        traced, _ = paint(on_scenery(poses), BY_PATHS)
        assert images == 1  # the scenery and the crowd would otherwise be one each
        assert np.abs((pixels - traced).mean(axis=2)).max() < 100
        assert np.abs(pixels - traced).mean() < 1


def test_an_opaque_crowd_keeps_to_the_contexts_clip(paint):
    picture = on_scenery(lattice(random.Random(7)), scenery=False)
    prepare = "context.rect(20, 20, 100, 70); context.clip();"
    assert_stamped_like_paths(paint, picture, prepare)
    assert paint(picture, prepare)[0][:20].max() == 0
