"""The census of random soups."""

import pickle
from pathlib import Path

import pytest

import gridgame
from gridgame import Census, soups

DATA = Path(__file__).parent / "data"


def counts(census):
    return {entry["name"]: entry["count"] for entry in census.census}


def test_the_published_soups():
    second = soups("gridgame", 3, shard=(2, 3))
    assert (second.soups, second.objects, second.ranges) == (1, 17, [range(1, 2)])
    expected = {"block": 4, "glider": 4, "blinker": 4, "beehive": 3, "loaf": 1, "ship": 1}
    assert counts(second) == expected
    assert "4  glider" in repr(second)
    assert second.soup(1).population == 133
    assert gridgame.analyze(second.soup(2)).population == 49
    assert second.picture().data.startswith(b"\x89PNG")


def test_shards_add_up_and_other_soups_do_not():
    first, second = (soups("a", 41, "B36/S23", symmetry="d8_1", shard=(i, 2)) for i in (1, 2))
    assert second + first == soups("a", 41, "B36/S23", symmetry="D8_1", threads=1)
    with pytest.raises(ValueError, match="both count the soups 0 to 19"):
        first + first
    with pytest.raises(ValueError, match="symmetry: D8_1 and C1"):
        first + soups("a", 41, "B36/S23", shard=(2, 2))


def test_it_is_stored_and_goes_on(tmp_path):
    stored = pickle.loads((DATA / "census-1.pickle").read_bytes())
    assert counts(stored)["blinker"] == 11
    stored.write(path := tmp_path / "census.json")
    assert Census.read(path) == stored == pickle.loads(pickle.dumps(stored))
    seen = []
    longer = soups("gridgame", 30, checkpoint=path, progress=lambda *pair: seen.append(pair))
    assert (longer, seen[-1]) == (soups("gridgame", 30), (30, 30))
    for root, count in ("other", 30), ("gridgame", 29):
        with pytest.raises(ValueError, match="checkpoint"):
            soups(root, count, checkpoint=path)
    assert Census.read(path) == longer


def test_an_interruption_keeps_what_there_is(tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as raised:
        soups("a", 10**15, checkpoint=tmp_path / "a.json", progress=interrupt)
    partial = raised.value.census
    assert partial.soups > 0
    assert partial == soups("a", partial.soups) == Census.read(tmp_path / "a.json")


def test_a_rule_that_explodes_gives_a_warning():
    with pytest.warns(UserWarning, match="explode under B1/S1"):
        census = soups("a", 5, "B1/S1")
    assert census.growing == {"count": 5, "samples": [0, 1, 2, 3, 4]}


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"root": 5}, TypeError, "root"),
        ({"count": -1}, ValueError, "count"),
        ({"rule": "/2/3"}, ValueError, "two states"),
        ({"rule": "B3/S23:T9,9"}, ValueError, "open plane"),
        ({"symmetry": "C3"}, ValueError, "C2_4"),
        ({"shard": (0, 2)}, ValueError, "shard"),
        ({"max_memory": 1000}, MemoryError, "8 MiB"),
    ],
)
def test_a_bad_argument_is_named(options, error, cause):
    with pytest.raises(error, match=cause):
        soups(**{"root": "a", "count": 5, **options})
