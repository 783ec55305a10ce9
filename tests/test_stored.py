"""What a release has pickled opens whole. Each fixture holds, beside its objects, what that release read from them."""

import pickle

import pytest
from support import playground, stored

FORMATS = [1, 2, 3]


def load(name, version):
    return pickle.loads((stored.FIXTURES / f"{name}-{version}.pickle").read_bytes())


@pytest.mark.parametrize("version", FORMATS)
def test_every_public_class_reads_as_it_did(version):
    objects, expected = load("classes", version)
    assert stored.read(objects) == expected
    assert stored.read(pickle.loads(pickle.dumps(objects))) == expected


@pytest.mark.parametrize("version", FORMATS)
def test_stored_objects_are_still_in_use(version):
    objects, _ = load("classes", version)
    world, level, filled = objects["world"], objects["level"], objects["filled"]
    assert objects["batch"][0] is objects["colliders"][0] is world.get(objects["batch"][0].id)
    assert list(objects["movers"]) == world.get(0).data
    assert playground.play(world, 6)
    assert [collider.data for collider in level.add_to(world)] == [collider.data for collider in filled]


@pytest.mark.parametrize("version", FORMATS)
def test_arrays_open(version):
    pytest.importorskip("numpy")
    contacts, rays = load("arrays", version)
    assert [part.tolist() for part in contacts[:3]] == [[[0, 1]], [[-1, 0]], [1]]
    assert [part.tolist() for part in rays] == [[0], [7 / 18], [[-1, 0]]]


@pytest.mark.parametrize("version", FORMATS[1:])
@pytest.mark.parametrize(("name", "read"), [("families", stored.read_families), ("movers", stored.read_movers)])
def test_what_format_2_added_reads_as_it_did(name, read, version):
    objects, expected = load(name, version)
    if (name, version) == ("movers", 2):  # a hit on a conveyor now has the belt's motion
        for move, _ in expected[3][:2]:
            move[3][1][6][1] = "1.0"
    assert read(objects) == expected


@pytest.mark.parametrize("version", FORMATS[2:])
def test_what_format_3_added_reads_as_it_did(version):
    objects, expected = load("game", version)
    assert stored.read_game(objects) == expected


@pytest.mark.parametrize("version", FORMATS[1:])
def test_a_crowd_and_a_bullet_play_on(version):
    world, crowd, shot = load("crowd", version)
    assert (world.get(1), shot) in list(world.step().entered())
    crowd.move((30, 0))
    assert [member.x for member in crowd] == pytest.approx([17, 17])


def test_families_conveyors_and_ignored_pairs_are_stored_whole():
    twin = pickle.loads(pickle.dumps(stored.families()))
    assert stored.read_families(twin) == stored.read_families(stored.families())
    world, (_, hero, _, sword, *_, bat, ghost) = pickle.loads(pickle.dumps(stored.families()))
    entered = list(world.step().touching())
    assert (sword, bat) in entered and (hero, ghost) not in entered


@pytest.mark.parametrize("version", FORMATS)
def test_a_save_with_the_mover_of_a_removed_collider_opens(version):
    world, mover = load("dead-enemy", version)
    assert (mover.snap, mover.collider.alive, mover.collider.data) == (2, False, mover)
    assert [b for _, b in world.step().exited()] == [mover.collider]
