import numpy as np
import pytest

from ebnlang.shooter.level import loading, pipeline
from ebnlang.shooter.level.loading import level_from_bytes, load_level, read_level_file
from ebnlang.source.errors import UserError


@pytest.fixture
def builds(monkeypatch, tmp_path):
    """The names that get built, with an empty cache and nothing kept in memory."""
    names, build = [], pipeline.build
    monkeypatch.setenv("EBN_CACHE", str(tmp_path))
    monkeypatch.setattr(loading, "_levels", {})
    monkeypatch.setattr(pipeline, "build", lambda *given: names.append(given[0]) or build(*given))
    return names


def test_the_cache_goes_by_content(hall, builds):
    hall.put("item_health", 0, 0)
    hall.volume("func_door", (100, 108), (0, 160), (0, 96))
    hall.volume("func_train", (0, 8), (0, 8), (0, 8))
    content = hall.text().encode()
    first, second = level_from_bytes("a.map", content), level_from_bytes("b.map", content)
    level_from_bytes("a.map", content.replace(b"item_health", b"item_armor1"))
    assert builds == ["a.map", "a.map"]
    for field in ("spawns", "items", "nodes", "waypoints", "movers"):
        assert getattr(first, field) == getattr(second, field)
    assert first.floors() == second.floors()
    assert all(
        map(np.array_equal, first.geometry + first.lattice, second.geometry + second.lattice)
    )
    assert [warning.split(":")[0] for warning in first.warnings + second.warnings] == [
        "a.map",
        "b.map",
    ]


def test_the_cache_goes_by_mode_and_by_code(hall, builds, monkeypatch):
    hall.put("item_health", 0, 0, notfree=1)
    content = hall.text().encode()
    for name in "ab":
        counts = [len(level_from_bytes(name, content, mode=mode).items) for mode in ("dm", "ctf")]
        assert counts == [0, 1]
    monkeypatch.setattr(loading, "code_digest", lambda *places: "a later release")
    level_from_bytes("c", content)
    assert builds == ["a", "a", "c"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-100], lambda data: data[:999] + b"??" + data[1001:]],
)
def test_a_damaged_entry_is_rebuilt(hall, builds, tmp_path, damage):
    content = hall.text().encode()
    first = level_from_bytes("a", content)
    (entry,) = (tmp_path / "levels").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert level_from_bytes("b", content).nodes == first.nodes
    level_from_bytes("c", content)
    assert builds == ["a", "b"]


def test_a_level_loads_with_nowhere_to_cache_it(hall, builds, tmp_path):
    (tmp_path / "levels").write_text("in the way")
    assert level_from_bytes("a", hall.text().encode()).spawns[0].connected


def test_a_slow_build_reports_its_progress(hall, builds, monkeypatch):
    monkeypatch.setattr(loading, "_QUIET_SECONDS", -1)
    reports = []
    level_from_bytes("a", hall.text().encode(), lambda *report: reports.append(report))
    assert {"Reading the level", "Finding the floors"} < {stage for stage, _, _ in reports}
    assert all(0 <= done < total for _, done, total in reports)


def test_a_file_goes_before_a_bundled_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "warren").write_bytes(b"mine")
    (tmp_path / "gallery").mkdir()
    assert read_level_file("warren").content == b"mine"
    assert b"worldspawn" in read_level_file("gallery").content


@pytest.mark.parametrize(
    ("name", "message"),
    [("galery", "did you mean gallery"), ("x.map", "the bundled ones are"), (".", "cannot read .")],
)
def test_a_level_that_is_not_there(name, message):
    with pytest.raises(UserError, match=message):
        load_level(name)
