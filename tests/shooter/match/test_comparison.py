import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from benchmarks.errands.trials import Contender, Trial, attempt
from ebnlang.cli.main import build_app
from ebnlang.shooter.common.scene import PlayerView, Scene
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.match.comparison import Comparison, compare
from ebnlang.shooter.match.path_distance import distance, paths_in
from ebnlang.shooter.view.comparison_picture import picture_of
from ebnlang.source.errors import UserError
from ebnlang.source.progress import ignore_progress

SAMPLES = Path(__file__).parents[2] / "samples"


def ebn(*arguments):
    return CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def trace(tmp_path_factory):
    path = tmp_path_factory.mktemp("traces") / "duel.jsonl"
    ebn("run", "veteran", "--against", "reactive", "--seconds", 8, "--trace", path)
    return path


def edited(trace, path, **header):
    first, *rest = trace.read_text().splitlines()
    keys = {key: value for key, value in (json.loads(first) | header).items() if value is not None}
    path.write_text("\n".join([json.dumps(keys), *rest, ""]))
    return path


def compared(*files, level=None, warn=pytest.fail):
    return compare(files, level, ignore_progress, warn)


@pytest.mark.parametrize(
    ("other", "expected"),
    [([1, 2, 3, 4], (0, 0)), ([1, 3, 4], (1, 0.25)), ([1, 9, 3, 4, 5], (2, 0.4)), ([7], (4, 1))],
)
def test_distance(other, expected):
    assert distance([1, 2, 3, 4], other) == distance(other, [1, 2, 3, 4]) == expected


def test_a_path_has_each_visit_once_on_its_own_floor_and_only_while_alive():
    nodes = [Vector(0, 0, 0), Vector(500, 0, 0), Vector(200, 0, 160), Vector(5000, 0, 0)]
    walk = [(0, 100), (200, 100), (400, 100), (500, 100), (5000, 0), (0, 100)]

    def scene(x, health):
        ours = PlayerView("a", "ours", 0, Vector(x, 0, 0), 0, health, 0, "", 0)
        return Scene([ours, ours._replace(id="b", health=-1)], [], [], {})

    (path,) = paths_in("t", (scene(*each) for each in walk), nodes)
    assert (path.player, path.nodes) == ("ours", [0, 1, 0])
    picture = picture_of(Comparison("yard", [], nodes, [path], [[distance([0], [0])]]))
    assert picture.count("<path") == 1  # none leads from its death to its next life


def test_a_path_is_at_0_from_itself(trace):
    result = json.loads(ebn("compare", trace, trace, "--json").stdout)
    assert [each["name"] for each in result["players"]] == ["veteran", "reactive"] * 2
    same = [(each["a"], each["b"]) for each in result["pairs"] if not each["distance"]]
    assert same == [(0, 2), (1, 3)]


def test_it_tells_two_navigating_agents_apart():
    def paths(net):
        return [attempt(Contender(net), Trial("town", 3, seed), 30).path for seed in range(3)]

    crumbs, pings = paths("breadcrumb"), paths("ping")
    within = max(distance(one, other).share for one in crumbs for other in crumbs)
    assert within < min(distance(one, other).share for one in crumbs for other in pings)


def test_a_trace_without_nodes_uses_the_level_of_its_name_or_the_one_given(trace, tmp_path):
    old = edited(trace, tmp_path / "old.jsonl", nodes=None)
    remote = edited(trace, tmp_path / "remote.jsonl", nodes=[], floors=[], level="host:3000")
    expected = compared(trace).distances
    assert compared(old).distances == compared(remote, level="courtyard").distances == expected
    assert compared(remote, trace).distances[0][2].edits == 0
    with pytest.raises(UserError, match="--map"):
        compared(remote)


def test_the_sample_with_nodes_needs_no_level():
    comparison = compared(SAMPLES / "trace-with-nodes-1.jsonl")
    assert [path.player for path in comparison.paths] == ["veteran", "reactive"]
    assert all(path.nodes for path in comparison.paths)
    assert comparison.distances[0][1].share == 1


def test_levels_must_agree(trace, tmp_path):
    with pytest.raises(UserError, match=r"on courtyard and .* on gallery"):
        compared(trace, edited(trace, tmp_path / "other.jsonl", level="gallery"))
    warnings = []
    floors = [[0, [[[0, 0], [9, 0], [0, 9]]], "ground"]]
    compared(trace, edited(trace, tmp_path / "changed.jsonl", floors=floors), warn=warnings.append)
    assert ["floors of courtyard differ" in each for each in warnings] == [True]


def test_what_has_no_two_paths_is_refused(trace, tmp_path):
    (empty := tmp_path / "empty.jsonl").write_text(trace.read_text().splitlines()[0] + "\n")
    ebn("run", "veteran", "--seconds", 1, "--trace", alone := tmp_path / "alone.jsonl")
    causes = {
        empty: "before any player",
        alone: "only one player",
        SAMPLES / "trace-2.jsonl": "not a trace of the shooter",
        SAMPLES / "inputs-1.jsonl": "is not a trace:",
    }
    for path, cause in causes.items():
        with pytest.raises(UserError, match=cause):
            compared(path)


def test_names_stay_text(trace, tmp_path):
    odd = tmp_path / "<b>'s,\x1b.jsonl"
    odd.write_text(trace.read_text().replace('"reactive",255', '"<i>&\\u001b",255'))
    assert "\x1b" not in ebn("compare", odd).stdout
    texts = list(ElementTree.fromstring(picture_of(compared(odd))).itertext())
    assert "2. <i>&� (<b>'s,�.jsonl)" in texts
    assert texts.count("0.00") == 2
