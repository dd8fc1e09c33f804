import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ebnlang
from ebnlang.lab.experiment import RunOptions
from ebnlang.lab.overrides import Overrides
from ebnlang.lab.search import Search
from ebnlang.lab.search_space import find_dimensions, network_at
from ebnlang.lab.tuning import HELD_OUT_SEEDS, TuningSize, tune
from tests.lab.yard import IDLER, SAMPLES, TIMID, in_yard, side

RUN = "tune timid.ebn --against idler.ebn --only sensors --generations 1 --matches 2 --held-out 2"
VETERAN = ebnlang.load("veteran")


def test_the_search_starts_at_the_original_and_finds_a_known_peak():
    search = Search(["x", "y"], seed=0)
    for generation in range(12):
        proposals = search.ask()
        if generation == 0:
            assert abs(sum(each["x"] for each in proposals)) / len(proposals) < 0.3
        _, middle = search.tell([-abs(p["x"] - 0.7) - abs(p["y"] + 0.4) for p in proposals])
    assert middle == pytest.approx({"x": 0.7, "y": -0.4}, abs=0.05)


def test_a_seed_gives_the_candidates_that_existing_state_files_hold():
    search = Search(["y", "x"], seed=7)
    for _ in range(4):
        best, _ = search.tell([each["x"] - each["y"] ** 2 for each in search.ask()])
    assert best == pytest.approx({"x": 0.961057188, "y": 0.079937941})


def test_a_sure_gain_is_found_written_and_measured_on_unused_seeds(lab, played):
    shown = lab(f"{RUN} --generations 2 --held-out 12 -o out.ebn --json")
    found = json.loads(shown.stdout)
    assert found["ci95"][0] > 0
    leads = found["after"]["difference"] - found["before"]["difference"]
    assert found["gain"] == pytest.approx(leads, abs=1e-5)

    searching, measuring = played[:-24], played[-24:]
    assert {job.seed for job in measuring} == {HELD_OUT_SEEDS + each for each in range(6)}
    assert not {job.seed for job in searching} & {job.seed for job in measuring}
    assert side("out", f'Import "{Path("out.ebn").resolve()}"').json_forms() == measuring[-1].a


def test_tuning_resumes_as_if_never_stopped(played):
    def run(**more):
        ours, theirs = side("timid", TIMID), side("idler", IDLER)
        options = RunOptions(workers=1, **more)
        return tune(ours, [theirs], in_yard(0.5), TuningSize(2, 2, 2), ["EnemyNear"], options)

    def stop(stage, done, total):
        if done == 30:
            raise KeyboardInterrupt

    whole, jobs = run(), played.copy()
    played.clear()
    with pytest.raises(KeyboardInterrupt):
        run(progress=stop)
    assert run() == whole
    assert played == jobs


def test_when_nothing_helps_nothing_is_changed(lab):
    shown = lab(f"{RUN} --seconds 0.05 -o out.ebn")  # over before anyone can shoot
    assert "nothing is changed" in shown.stdout
    assert ebnlang.load("out.ebn") == ebnlang.load("timid.ebn")


def test_the_sample_opens_and_suits_only_its_own_search(lab, tmp_path):
    shutil.copy(SAMPLES / "tuning-1.jsonl", tmp_path / "state")
    shown = lab(f"{RUN} --state state -o out.ebn --json")
    assert "Resuming: 34 already played" in shown.stderr
    assert json.loads(shown.stdout)["before"]["difference"] == 0.0
    assert "--matches (it has 2)" in lab(f"{RUN} --state state -o out.ebn --matches 4").stderr
    assert "--only" in lab(f"{RUN} --state state -o out.ebn --only Inertia").stderr


@settings(max_examples=15)
@given(st.fixed_dictionaries(dict.fromkeys(find_dimensions(VETERAN), st.floats(-1, 1))))
def test_any_candidate_is_written_exactly(tmp_path_factory, point):
    path = tmp_path_factory.getbasetemp() / "candidate.ebn"
    candidate = network_at(VETERAN, point)
    Overrides("veteran", path).write("A heading", candidate)
    assert ebnlang.load(path) == replace(candidate, scenarios=())
    for old, new in zip(VETERAN.sensors, candidate.sensors, strict=True):
        assert (old.true_at > old.false_at) == (new.true_at > new.false_at)


def test_only_what_can_change_play_is_searched():
    dimensions = find_dimensions(VETERAN)
    assert {"parameter Inertia", "strength Not LowAmmo", "shift EnemyNear"} <= set(dimensions)
    assert "shift EnemyHurt" not in dimensions  # only an effect
    assert find_dimensions(VETERAN, ["not lowammo"]) == ["strength Not LowAmmo"]
    assert "parameter Inertia" not in find_dimensions(ebnlang.load("reactive"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o timid.ebn", "needs that file"),
        ("-o idler.ebn", "needs that file"),
        ("-o out.ebn --state out.ebn", "needs that file"),
        ("-o out.txt", "must end in .ebn"),
        ("-o no/out.ebn", "folder is missing"),
        ("-o out.ebn --only Inertai", "did you mean Inertia?"),
    ],
)
def test_a_mistake_is_refused_before_any_match(lab, played, arguments, message):
    shown = lab(f"{RUN} {arguments}")
    assert (shown.exit_code, played) == (1, [])
    assert message in shown.stderr
