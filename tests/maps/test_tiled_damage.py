"""Whatever is done to a map's files, only LevelError escapes."""

import random

import pytest
from fuzz_tiled import Bench, damage, samples
from support.effort import scaled


@pytest.mark.parametrize("name", samples())
def test_damaged_files(tmp_path, name):
    bench = Bench(tmp_path)
    assert bench.loads(name, bench.files[name])
    outcomes = {bench.loads(name, damage(bench.files[name], random.Random(seed))) for seed in range(scaled(50, 20))}
    assert outcomes == {True, False}
