"""carom.pygame against pygame's own functions, and hitboxes against Shapely."""

import inspect
import os
import pickle
import random
import subprocess
import sys

import pytest

pygame = pytest.importorskip("pygame")

import carom  # noqa: E402
import carom.pygame as ours  # noqa: E402

theirs = pygame.sprite
FRect = getattr(pygame, "FRect", pygame.Rect)  # classic pygame has none
CALLBACKS = {
    "none": None,
    "rect": theirs.collide_rect,
    "mask": theirs.collide_mask,
    "circle": theirs.collide_circle,
    "rect x 0.5": theirs.collide_rect_ratio(0.5),
    "rect x 3": theirs.collide_rect_ratio(3),
    "rect x -2": theirs.collide_rect_ratio(-2),
    "circle x 0.4": theirs.collide_circle_ratio(0.4),
    "circle x 2.5": theirs.collide_circle_ratio(2.5),
    "far apart": lambda a, b: abs(a.rect.x - b.rect.x) == 77,
}


class Numbered(theirs.Sprite):
    def __init__(self, number, rect, *groups, **attributes):
        super().__init__(*groups)
        self.number, self.rect = number, rect
        for name, value in attributes.items():
            setattr(self, name, value)


def random_sprite(rng, number, field, floats):
    sides = [rng.uniform(-field, field) for _ in range(2)]
    sides += [rng.choice([0, rng.uniform(-30, 0), *[rng.uniform(0, 30)] * 5]) for _ in range(2)]
    if rng.random() < 0.01:
        sides[2] = 3 * field
    kind = FRect if floats and rng.random() < 0.5 else pygame.Rect
    sprite = Numbered(number, kind(sides))
    size = rng.randint(1, 40), rng.randint(1, 40)  # unrelated to the rect, as for a turned image
    if rng.random() < 0.9:
        sprite.mask = pygame.Mask(size, fill=True)
    else:
        sprite.image = pygame.Surface(size)
    if rng.random() < 0.5:
        sprite.radius = rng.uniform(-5, 40)
    if rng.random() < 0.2:
        sprite.hitbox = pygame.Rect(0, 0, 999, 999)
    return sprite


def random_groups(seed, counts, kind=theirs.Group):
    rng = random.Random(seed)
    field = 10 + 10 * max(counts) ** 0.5
    return [kind([random_sprite(rng, (side, k), field, seed % 2) for k in range(n)]) for side, n in enumerate(counts)]


class Listed(list):
    """Classic pygame needs this method to kill."""

    def sprites(self):
        return self[:]


def numbers(sprites):
    return [sprite.number for sprite in sprites]


def outcome(module, a, b, *options):
    everyone = [*a, *b]
    found = module.groupcollide(a, b, *options)
    radii = [getattr(sprite, "radius", None) for sprite in everyone]
    return [(sprite.number, numbers(others)) for sprite, others in found.items()], numbers(a), numbers(b), radii


@pytest.mark.parametrize("name", CALLBACKS)
def test_groupcollide_matches_pygame(name):
    hits = 0
    sizes = [(0, 5), (5, 0), (1, 1), (9, 1), *[(12, 15)] * 16, (40, 3), (3, 230), (205, 215), (205, 215)]
    for seed, counts in enumerate(sizes):
        options = seed % 3 == 0, seed % 4 > 1, CALLBACKS[name]
        expected = outcome(theirs, *random_groups(seed, counts), *options)
        assert outcome(ours, *random_groups(seed, counts), *options) == expected, seed
        hits += len(expected[0])
    assert hits > 30


@pytest.mark.parametrize("name", CALLBACKS)
def test_one_sprite_against_a_group_matches_pygame(name):
    def answers(module, seed):
        a, b = random_groups(seed, (20, 40))
        found = []
        for sprite in a:
            first = module.spritecollideany(sprite, b, CALLBACKS[name])
            found.append([first and first.number, [hasattr(other, "radius") for other in b]])
            found.append(numbers(module.spritecollide(sprite, b, seed > 1, CALLBACKS[name])))
        return found, numbers(b)

    for seed in range(4):
        assert answers(ours, seed) == answers(theirs, seed)


@pytest.mark.parametrize("kind", [list, theirs.LayeredUpdates, theirs.RenderUpdates])
@pytest.mark.parametrize("dokill", [False, True])
def test_other_kinds_of_group_and_a_group_against_itself(kind, dokill):
    def answers(module):
        usable = Listed if kind is list and module is theirs else kind
        (alone,) = random_groups(2, (30,), usable)
        both = random_groups(1, (30, 30), usable)
        return outcome(module, alone, alone, dokill, dokill), outcome(module, *both, dokill, dokill)

    assert answers(ours) == answers(theirs)


@pytest.mark.parametrize("count", [20, 210])
def test_later_sprites_see_what_a_games_own_kill_did(count):
    class Rock(Numbered):
        def kill(self):
            group = self.groups()[0]
            for other in group.sprites()[:3]:
                other.rect = other.rect.move(9, 0)
            if self.rect.x % 3:
                Numbered((*self.number, "chip"), self.rect.inflate(30, 30), group)
                super().kill()

    def answers(module):
        a, b = random_groups(4, (count, count))
        return outcome(module, a, theirs.Group([Rock(rock.number, rock.rect) for rock in b]), True, True)

    assert answers(ours) == answers(theirs)
    assert "chip" in str(answers(ours)[0])


def test_this_is_the_pygame_that_was_asked_for():
    found = "ce" if getattr(pygame, "IS_CE", False) else "classic"
    if "CAROM_EXPECT_PYGAME" not in os.environ:
        pytest.skip(f"either will do; this is {found}")
    assert found == os.environ["CAROM_EXPECT_PYGAME"]


def test_classic_pygame_spares_one_of_two_and_pygame_ce_kills_both():
    def survivors(module):
        group = theirs.Group([Numbered(k, pygame.Rect(0, 0, 9, 9)) for k in range(2)])
        module.groupcollide(group, group, True, False, lambda a, b: a is not b and a.rect.colliderect(b.rect))
        return numbers(group)

    assert survivors(ours) == survivors(theirs) == ([] if getattr(pygame, "IS_CE", False) else [1])


def meddling_groups(seed, count, hook, log):
    """Return two groups that share some sprites, where the game's own code moves and adds sprites at each kill."""

    def meddle(sprite):
        log.append(sprite.number)
        for other in rng.sample(everyone, 3):
            other.rect.center = rng.choice(everyone).rect.center
        if len(log) % 4 == 0:
            Numbered(("new", len(log)), sprite.rect.inflate(9, 9), b, mask=pygame.Mask((30, 30), fill=True))

    class Meddling(theirs.Group):
        def remove_internal(self, sprite):
            super().remove_internal(sprite)
            meddle(sprite)

    class FirstHalf(theirs.Group):
        def sprites(self):
            return super().sprites()[: count // 2]

    rng = random.Random(seed)
    a, b = random_groups(
        seed, (count, count), {"searched group": Meddling, "sprites": FirstHalf}.get(hook, theirs.Group)
    )
    everyone = [*a, *b]
    b.add(everyone[: count // 2])
    Meddling(everyone[::3] if hook == "third group" else [])
    for sprite in everyone:
        sprite.groups = "shadowed, as in many tutorials"
        if hook == "kill" and rng.random() < 0.5:
            sprite.kill = lambda sprite=sprite: (theirs.Sprite.kill(sprite), meddle(sprite))
    return a, b


@pytest.mark.parametrize("hook", [None, "kill", "searched group", "third group", "sprites"])
@pytest.mark.parametrize("name", ["none", "mask", "circle", "others"])
def test_kills_happen_when_pygames_do(hook, name):
    def others_that_live(a, b):
        return a is not b and a.alive() and a.rect.inflate(20, 20).colliderect(b.rect)

    def answers(module, seed, count, dokilla, dokillb):
        log, collided = [], CALLBACKS.get(name, others_that_live)
        a, b = meddling_groups(seed, count, hook, log)
        single = [numbers(module.spritecollide(sprite, b, True, collided)) for sprite in a.sprites()[:3]]
        return single, outcome(module, a, b, dokilla, dokillb, collided), log

    cases = [(seed, 20, seed % 3 != 0, seed % 3 != 1) for seed in range(12)] + [(0, 205, True, False)]
    for case in cases:
        assert answers(ours, *case) == answers(theirs, *case), case


def test_far_away_and_unusual_rects_match_pygame():
    class Greedy(pygame.Rect):
        def colliderect(self, other):
            return True

    def answers(module):
        a, b = random_groups(6, (205, 205))
        for k, x in enumerate([2**31 - 50, -(2**31) + 9, 10**9, 2**24 + 1, 4 * 10**8]):
            for group in a, b:
                Numbered(("far", k), pygame.Rect(x, 0, 20, 20), group)
                Numbered(("far float", k), FRect(x / 2, 0, 70, 20), group)
        Numbered("wide", pygame.Rect(-(10**9), 0, 2 * 10**9, 5), a, b)
        Numbered("greedy", Greedy(900, 900, 1, 1), a)
        Numbered("tuple", (0, 0, 50, 50), b)
        return outcome(module, a, b, False, False)

    assert answers(ours) == answers(theirs)


def test_pygames_callbacks_are_called_only_for_nearby_pairs():
    calls = []

    class Counting(pygame.Mask):
        def overlap(self, other, offset):
            calls.append(offset)
            return super().overlap(other, offset)

    row = [Numbered(k, pygame.Rect(50 * k, 0, 10, 10), mask=Counting((10, 10), fill=True)) for k in range(50)]
    assert len(ours.groupcollide(row, row, False, False, theirs.collide_mask)) == len(calls) == 50
    assert ours.spritecollide(row[7], row, False, theirs.collide_mask) == [row[7]]
    assert ours.spritecollideany(row[9], row, theirs.collide_mask) is row[9]
    assert len(calls) == 52


def test_a_subclass_of_a_ratio_callback_sees_every_pair():
    class Always(theirs.collide_rect_ratio):
        def __call__(self, left, right):
            return True

    a, b = Numbered(0, pygame.Rect(0, 0, 1, 1)), Numbered(1, pygame.Rect(500, 0, 1, 1))
    assert ours.groupcollide([a], [b], False, False, Always(1)) == {a: [b]}


@pytest.mark.parametrize("count", [25, 205])
def test_hitboxes_match_shapely(count):
    shapely = pytest.importorskip("shapely")
    rng, field = random.Random(count), int(22 * count**0.5)
    outlines = [[(-30, -9), (8, -9), (8, 0), (-3, 0), (-3, 25), (-30, 25)], [(0, -14), (17, 8), (-11, 9)], None]
    sprites, solids = [], []
    for k in range(2 * count):
        rect = pygame.Rect(rng.randrange(field), rng.randrange(field), rng.randint(1, 25), rng.randint(1, 25))
        outline = rng.choice(outlines)
        sprites.append(Numbered(k, rect, hitbox=outline and carom.Polygon(outline)))
        x, y = rect.x + rect.w / 2, rect.y + rect.h / 2
        moved = outline and shapely.Polygon([(px + x, py + y) for px, py in outline])
        solids.append(moved or shapely.box(*rect.topleft, *rect.bottomright))
    a, b = sprites[:count], sprites[count:]
    inside = shapely.relate_pattern([[solid] for solid in solids[:count]], solids[count:], "T********")
    expected = {sprite: [b[k] for k in row.nonzero()[0]] for sprite, row in zip(a, inside, strict=True) if row.any()}
    assert len(expected) > count / 3
    assert ours.groupcollide(a, b, False, False) == expected
    for sprite in a[:25]:
        assert ours.spritecollide(sprite, b, False) == expected.get(sprite, [])
        assert ours.spritecollideany(sprite, b) is expected.get(sprite, [None])[0]


@pytest.mark.parametrize(
    ("rect", "collides"),
    [
        ((19, 5, 9, 9), True),
        ((20, 5, 9, 9), False),
        ((0, 0, 2, 2), False),
        ((9, 9, 0, 5), False),
        ((25, 9, -7, 2), True),
    ],
    ids=["overlapping", "touching", "in the corner", "empty", "negative"],
)
def test_a_hitbox_keeps_pygames_rules(rect, collides):
    ball = Numbered(0, pygame.Rect(0, 0, 20, 20), hitbox=carom.Circle((0, 0), 10))
    wall = Numbered(1, pygame.Rect(rect))
    for a, b in (ball, wall), (wall, ball):
        assert bool(ours.spritecollideany(a, [b])) == bool(ours.groupcollide([a], [b], False, False)) == collides


@pytest.mark.parametrize("names", [("hit_rect",), ("hit_rect", "rect"), ("rect", "hit_rect")], ids="-".join)
@pytest.mark.parametrize("count", [20, 205])
@pytest.mark.parametrize("dokill", [False, True])
def test_collide_by_matches_a_games_own_callback(names, count, dokill):
    def own(a, b):
        return getattr(a, names[0], a.rect).colliderect(getattr(b, names[-1], b.rect))

    def answers(module, collided):
        rng, (a, b) = random.Random(1), random_groups(3, (count, count))
        for sprite in [*a, *b]:
            if rng.random() < 0.8:  # some lie far outside the rect
                sprite.hit_rect = sprite.rect.inflate(9, 9).move(rng.choice([0, 0, 70]), 0)
        single = [numbers(module.spritecollide(sprite, b, dokill, collided)) for sprite in a.sprites()[:4]]
        firsts = [getattr(module.spritecollideany(sprite, b, collided), "number", None) for sprite in a]
        return single, firsts, outcome(module, a, b, dokill, dokill, collided)

    expected, callback = answers(theirs, own), pickle.loads(pickle.dumps(ours.collide_by(*names)))
    assert answers(ours, callback) == answers(theirs, callback) == expected
    assert expected[2][0]


def test_collide_by_takes_shapes_and_colliders_and_names_anything_else():
    ball, by_area = Numbered(0, pygame.Rect(90, 90, 20, 20)), ours.collide_by("area")
    dots = [Numbered(k, pygame.Rect(90 + k, 90 + k, 1, 1)) for k in range(4)]
    for ball.area in carom.Circle((0, 0), 10), carom.World().add(carom.Circle((0, 0), 10), (100, 100)):
        assert numbers(ours.spritecollide(ball, dots, False, by_area)) == [2, 3]
        assert numbers(ours.groupcollide(dots, [ball], False, False, by_area)) == [2, 3]
    ball.area = 400
    with pytest.raises(TypeError, match=r"the area of .* not 400"):
        ours.spritecollide(ball, dots, False, by_area)
    with pytest.raises(TypeError, match="name must name an attribute"):
        ours.collide_by(ball.rect)


def test_a_sprites_own_way_to_get_its_rect_is_respected():
    class Computed(theirs.Sprite):
        rect = property(lambda self: pygame.Rect(0, 0, 5, 5))

    class Intercepting(Numbered):
        def __getattribute__(self, name):
            return pygame.Rect(0, 0, 5, 5) if name == "rect" else super().__getattribute__(name)

    far = pygame.Rect(99, 99, 5, 5)
    group = [Numbered(0, far), Computed(), Intercepting(1, far), Numbered(2, far), Computed()]
    assert ours.spritecollide(Computed(), group, False) == [group[1], group[2], group[4]]


def test_a_callback_replaces_the_hitbox():
    ball = Numbered(0, pygame.Rect(0, 0, 20, 20), hitbox=carom.Circle((0, 0), 2))
    corner = Numbered(1, pygame.Rect(0, 0, 2, 2))
    assert ours.groupcollide([ball], [corner], False, False, theirs.collide_rect) == {ball: [corner]}


@pytest.mark.parametrize("name", ["groupcollide", "spritecollide", "spritecollideany"])
def test_arguments_are_named_as_in_pygame(name):
    assert list(inspect.signature(getattr(ours, name)).parameters) == list(
        inspect.signature(getattr(theirs, name)).parameters
    )


def test_without_pygame_the_error_says_how_to_install_it():
    code = "import sys; sys.modules['pygame'] = None; import carom.debug; print('fine'); import carom.pygame"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "fine" in result.stdout
    assert "pip install pygame-ce" in result.stderr
