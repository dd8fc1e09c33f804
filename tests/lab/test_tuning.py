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
from ebnlang.lab.search import CmaSearch
from ebnlang.lab.search_space import find_dimensions, network_at, without_idle_decay
from ebnlang.lab.tuning import HELD_OUT_SEEDS, TuningSize, tune
from tests.lab.yard import IDLER, SAMPLES, TIMID, in_yard, side

RUN = "tune timid.ebn --against idler.ebn --only sensors --generations 1 --matches 2 --held-out 2"
VETERAN = ebnlang.load("veteran")
PLANNED = """
Import veteran
Parameters name Spreading value planned name Commitment value 0.01 endParameters
Override Module name Explore cost 30 endModule
Override Module name Dodge cost 0.03 endModule
Override Module name Stand cost 0 endModule
Override Module name GoToEnemy cost EnemyDistance endModule
Module action cost cost 1e308 effects EnemyHurt endModule
"""
# Shooting is the dearer way by a little, so the bot only stands until a cost has moved.
THRIFTY = """
Resource name Body endResource
Goal condition EnemyHurt endGoal
Module action ShootEnemy cost 4 effects EnemyHurt using Body endModule
Module action Stand cost 3 effects EnemyHurt using Body endModule
Parameters name Spreading value planned endParameters
"""


def test_the_search_starts_at_the_original_and_finds_a_known_peak():
    search = CmaSearch(["x", "y"], seed=0)
    for generation in range(12):
        proposals = search.ask()
        if generation == 0:
            assert abs(sum(each["x"] for each in proposals)) / len(proposals) < 0.3
        _, middle = search.tell([-abs(p["x"] - 0.7) - abs(p["y"] + 0.4) for p in proposals])
    assert middle == pytest.approx({"x": 0.7, "y": -0.4}, abs=0.05)


def test_the_search_closes_in_on_a_single_number():
    search = CmaSearch(["x"], seed=0)
    for _ in range(15):
        proposals = search.ask()
        search.tell([-abs(each["x"] - 0.6) for each in proposals])
    assert [each["x"] for each in proposals] == pytest.approx([0.6] * len(proposals), abs=0.02)


def test_a_seed_gives_the_candidates_that_existing_state_files_hold():
    search = CmaSearch(["y", "x"], seed=7)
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


def test_the_sample_with_a_limit_of_frags_opens(lab, played, tmp_path):
    shutil.copy(SAMPLES / "tuning-2.jsonl", tmp_path / "state")
    assert "already played" in lab(f"{RUN} --state state -o out.ebn --frags 1").stderr
    assert "--frags (it has 1)" in lab(f"{RUN} --state state -o out.ebn").stderr
    assert not played


@settings(max_examples=15)
@given(st.fixed_dictionaries(dict.fromkeys(find_dimensions(VETERAN), st.floats(-1, 1))))
def test_any_candidate_is_written_exactly(tmp_path_factory, point):
    path = tmp_path_factory.getbasetemp() / "candidate.ebn"
    candidate = network_at(VETERAN, point)
    Overrides("veteran", path).write("A heading", candidate)
    assert ebnlang.load(path) == candidate.without_tests()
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
        ("-o out.ebn --only costs", "only a cost that is a number other than 0 and 1"),
    ],
)
def test_a_mistake_is_refused_before_any_match(lab, played, arguments, message):
    shown = lab(f"{RUN} {arguments}")
    assert (shown.exit_code, played) == (1, [])
    assert message in shown.stderr


def parameters_of(text):
    return {each.split()[1] for each in find_dimensions(ebnlang.loads(text), ["parameters"])}


def test_each_spreading_has_the_parameters_that_it_reads():
    always = {"GlobalThreshold", "ThresholdDecay", "Commitment"}
    spreading = always | {"ActivationInfluence", "InhibitionInfluence"}
    local = spreading | {"Inertia", "TransferGain", "TransferMidpoint"}
    setting = "Parameters name {} value {} endParameters".format
    assert parameters_of("Import veteran") == local
    assert parameters_of("Import veteran " + setting("Learning", 0.2)) == local | {"Learning"}
    assert parameters_of("Import reactive " + setting("Learning", 0.2)) == always
    assert parameters_of(PLANNED) == spreading | {"Learning"}
    assert parameters_of(PLANNED + setting("Learning", 0)) == spreading
    assert parameters_of(PLANNED + setting("Arbitration", "reactive")) == always


def test_a_cost_is_searched_if_it_is_read_and_is_a_number_other_than_0_and_1():
    planned = ebnlang.loads(PLANNED)
    assert set(find_dimensions(planned, ["costs"])) == {"cost Explore", "cost Dodge", "cost cost"}
    assert find_dimensions(planned, ["dodge"]) == ["cost Dodge"]
    for change in {"spreading": "local"}, {"arbitration": "reactive"}:
        unread = replace(planned, parameters=replace(planned.parameters, **change))
        assert not [each for each in find_dimensions(unread) if each.startswith("cost")]


SERVERS = ebnlang.loads("""Parameters name Spreading value planned endParameters
For (c, worth) in (Ann, 0.7) (Bob, 0.7) (Cy, 0.2)
  Goal condition Not Waiting(c) strength worth endGoal
  Module action Serve(c) cost 4 effects Not Waiting(c) endModule
endFor""")


@pytest.mark.parametrize(
    ("only", "count", "strengths", "costs"),
    [
        ("strengths", 2, [0.9, 0.9, 0.4], [4, 4, 4]),
        ("Not Waiting(c)", 2, [0.9, 0.9, 0.4], [4, 4, 4]),
        ("not waiting(bob)", 1, [0.7, 0.9, 0.2], [4, 4, 4]),
        ("Serve", 1, [0.7, 0.7, 0.2], [5.3, 5.3, 5.3]),
    ],
)
def test_a_familys_equal_numbers_move_as_one_unless_a_member_is_named(
    only, count, strengths, costs
):
    dimensions = find_dimensions(SERVERS, [only])
    moved = network_at(SERVERS, dict.fromkeys(dimensions, 0.2))
    assert len(dimensions) == count
    assert [goal.strength for goal in moved.goals] == strengths
    assert [module.cost for module in moved.modules] == costs


@pytest.mark.parametrize(("threshold", "decay"), [(0, 0.1), (0.5, 0.15)])
def test_a_new_decay_is_kept_only_with_a_threshold_to_decay(threshold, decay):
    point = {"parameter ThresholdDecay": 0.5, "parameter GlobalThreshold": threshold}
    tuned = without_idle_decay(SERVERS, network_at(SERVERS, point))
    assert tuned.parameters.threshold_decay == decay


def test_under_planned_a_cost_moves_by_a_factor_and_a_threshold_by_little():
    planned = ebnlang.loads(THRIFTY)
    offsets = {"GlobalThreshold": 1, "Commitment": 0.25, "InhibitionInfluence": -0.5}
    point = {f"parameter {name}": offset for name, offset in offsets.items()}
    moved = network_at(planned, point | {"cost ShootEnemy": -1, "cost Stand": 0.5})
    assert [module.cost for module in moved.modules] == [1, 6]
    changes = {"global_threshold": 0.1, "commitment": 0.035, "inhibition_influence": 0.4}
    assert moved.parameters == replace(planned.parameters, **changes)
    high = replace(planned, parameters=replace(planned.parameters, global_threshold=0.6))
    assert network_at(high, {"parameter GlobalThreshold": -1}).parameters.global_threshold == 0


@settings(max_examples=15, derandomize=True)
@given(
    st.fixed_dictionaries(dict.fromkeys(find_dimensions(ebnlang.loads(PLANNED)), st.floats(-1, 1)))
)
def test_any_planned_candidate_is_written_exactly(tmp_path_factory, point):
    source, path = (tmp_path_factory.getbasetemp() / name for name in ("planned.ebn", "moved.ebn"))
    source.write_text(PLANNED)
    overrides = Overrides(str(source), path)
    candidate = network_at(overrides.original, point)
    overrides.write("A heading", candidate)
    assert ebnlang.load(path) == candidate


def test_a_cost_that_keeps_a_bot_from_shooting_is_tuned_away(lab):
    Path("thrifty.ebn").write_text(THRIFTY)
    run = RUN.replace("timid", "thrifty").replace("sensors", "costs")
    assert json.loads(lab(f"{run} --held-out 4 -o out.ebn --json").stdout)["gain"] > 0
    shoot, stand = ebnlang.load("out.ebn").modules
    assert shoot.cost <= stand.cost
