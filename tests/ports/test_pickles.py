"""What one system pickles, another opens, and plays on with the same bits."""

import json

import pytest

from ports.systems import ROOT, run


@pytest.mark.parametrize(
    ("writer", "reader"), [("here", "windows"), ("windows", "here"), ("here", "arm"), ("arm", "here")]
)
def test_a_pickle_crosses(writer, reader, tmp_path):
    (*source, written), (*target, read) = (
        json.loads(run(system, "-m", "ports.exchange", action, tmp_path / "saved", cwd=ROOT / "tests"))
        for system, action in [(writer, "write"), (reader, "read")]
    )
    assert source != target
    assert read == written
    assert read["paths"] == [["maps/fixtures/cave.tmx", True], ["maps/fixtures/keep.ldtk", True]]
