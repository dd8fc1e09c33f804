import copy
import json
import math
import pickle
from collections import defaultdict
from dataclasses import replace
from types import MappingProxyType

import numpy as np
import pytest
from hypothesis import given

import ebnlang
from ebnlang import Mind
from tests.engine.networks import ROOT, chances, random_inputs, random_network

SAMPLE = ROOT / "tests/samples/mind-snapshot-1.json"
SOURCE = """
Resource name Legs endResource
Sensor name Near input Distance trueAt 1 falseAt 9 endSensor
Goal condition Safe context Threatened endGoal
Goal condition Rested strength 0.5 endGoal
Module precondition Near action Flee effects Safe 0.9 Not Rested 0.2 using Legs endModule
Module action Sit effects Rested 0.5 using Legs endModule
Module action Breathe effects Rested 0.25 endModule
Parameters name Commitment value 0.2 endParameters
"""
NETWORK = ebnlang.loads(SOURCE)
DANGER = {"Threatened": 1, "Distance": 2}


@pytest.fixture
def mind():
    mind = Mind(NETWORK)
    for _ in range(3):
        mind.step(DANGER)
    return mind


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"Distance": 3, "Threatened": 1.5}, "Threatened is 1.5, but a truth must be from 0 to 1"),
        ({"Threatened": -0.1}, "Threatened is -0.1"),
        ({"Near": math.inf}, "Near is inf"),
        ({"Threatened": 1, "Distance": math.nan}, "Distance is NaN"),
        ({"Treatened": 1}, "no input named Treatened; did you mean Threatened?"),
        ({"Threatened": "yes"}, "Threatened must be a number"),
        ({"Threatened": None}, "Threatened must be a number"),
        ({"Distance": 10**400}, "Distance must be a number that a float can hold"),
        ({"Near": 1, "near": 0}, "Near is given twice"),
        ({3: 1}, "3 is not the name of any input"),
    ],
)
def test_a_bad_input_changes_nothing(mind, inputs, words):
    twin, explanation = copy.copy(mind), mind.explain()
    with pytest.raises(ValueError) as refusal:
        mind.step(inputs)
    assert words in str(refusal.value)
    assert mind.explain() == explanation
    assert mind.step(DANGER) == twin.step(DANGER)
    assert mind.snapshot() == twin.snapshot()


@pytest.mark.parametrize(
    "inputs",
    [
        {"Distance": -math.inf, "Threatened": True},
        {"threatened": np.float32(1), "NEAR": np.True_},
        {"Near": 1, "Distance": 100, "Threatened": 1},
        MappingProxyType({"Threatened": 1, "Near": 1}),
        defaultdict(float, Threatened=1, Near=1),
    ],
)
def test_ways_to_say_the_same(inputs):
    mind = Mind(NETWORK)
    assert mind.step(inputs) == ("Flee",)
    assert mind.explain().truths == {"Near": 1, "Threatened": 1}


def test_nothing_is_remembered_of_earlier_inputs(mind):
    mind.step({"Distance": 1})
    assert mind.explain().truths == {"Near": 1, "Threatened": 0}


def test_two_minds_share_nothing_and_reset_forgets(mind):
    fresh = Mind(NETWORK)
    assert not any(fresh.activation.values())
    mind.reset()
    assert mind.snapshot() == fresh.snapshot()


def test_what_is_not_a_runnable_network_is_refused(mind):
    with pytest.raises(TypeError, match=r"ebnlang\.load"):
        Mind("veteran")
    before = mind.snapshot()
    with pytest.raises(ValueError, match="has no goals"):
        mind.adopt(replace(NETWORK, goals=()))
    assert (mind.network, mind.snapshot()) == (NETWORK, before)


@given(chances)
def test_a_restored_adopted_or_pickled_mind_goes_on_alike(chance):
    network = random_network(chance)
    mind, restored = Mind(network), Mind(network)
    for _ in range(4):
        mind.step(random_inputs(chance, network))
    restored.restore(json.loads(json.dumps(mind.snapshot(), allow_nan=False)))
    adopted = copy.deepcopy(mind)
    adopted.adopt(replace(network))
    others = restored, adopted, pickle.loads(pickle.dumps(mind))
    for _ in range(4):
        assert all(other.activation == mind.activation for other in others)
        inputs = random_inputs(chance, network)
        assert {other.step(inputs) for other in others} == {mind.step(inputs)}


def test_adopting_keeps_what_remains(mind):
    old = mind.snapshot()["activation"]
    edits = "Remove Goal Safe Remove Module Sit Goal condition Fed endGoal"
    mind.adopt(ebnlang.loads("Module action Eat effects Fed endModule" + SOURCE + edits))
    assert mind.snapshot()["activation"] == {
        "Eat": {"Rested": 0, "Fed": 0},
        "Flee": {"Rested": old["Flee"]["Rested"], "Fed": 0},
        "Breathe": {"Rested": old["Breathe"]["Rested"], "Fed": 0},
    }
    assert mind.activation["Breathe"] == 0.21875
    assert "Eat" in mind.step({})


def test_the_first_snapshot_format_still_opens(mind):
    restored = Mind(NETWORK)
    restored.restore(json.loads(SAMPLE.read_text()))
    assert restored.activation == pytest.approx(mind.activation)
    assert [restored.step(DANGER) for _ in range(4)] == [mind.step(DANGER) for _ in range(4)]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "other"}, "not a snapshot"),
        ({"version": 4}, "upgrade ebnlang"),
        ({"version": None}, "damaged"),
        ({"activation": None}, "damaged"),
        ({"activation": {}}, "of another network: it lacks the module Breathe"),
        ({"activation": dict.fromkeys(["Flee", "Sit", "Breathe"], 1)}, "damaged"),
        ({"idle": {"Legs": -1}}, "-1 is not a count of cycles"),
        ({"idle": {"Legs": math.inf}}, "inf is not a count of cycles"),
        ({"idle": {"Leg": 0}}, "of another network"),
        ({"selected": ["Fly"]}, "no module named Fly"),
        ({"selected": "Flee"}, "damaged"),
    ],
)
def test_a_bad_snapshot_changes_nothing(mind, change, words):
    before = mind.snapshot()
    with pytest.raises(ValueError, match=words):
        mind.restore(Mind(NETWORK).snapshot() | change)
    assert mind.snapshot() == before


def test_a_snapshot_cannot_smuggle_in_a_nan(mind):
    snapshot = mind.snapshot()
    snapshot["activation"]["Sit"]["Safe"] = math.nan
    with pytest.raises(ValueError, match="nan is not an activation"):
        mind.restore(snapshot)


NOISY = {"Name": "Ann", "threatened": 1, 3: None, "Mood": math.nan, "Distance": 2}


@pytest.mark.parametrize("noisy", [NOISY, NOISY | {f"X{n}": n for n in range(50)}, DANGER])
def test_unknown_names_may_be_ignored(noisy):
    lenient, strict = Mind(NETWORK, unknown="ignore"), Mind(NETWORK)
    for ours, theirs in (noisy, DANGER), (noisy, DANGER), ({"Name": "Ann"}, {}):
        assert lenient.step(ours) == strict.step(theirs)
        assert lenient.snapshot() == strict.snapshot()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"threatened": 2}, "threatened is 2.0"),
        ({"Distance": math.nan}, "Distance is NaN"),
        ({"Distance": "far"}, "Distance must be a number"),
        ({"Threatened": 1}, "Threatened is given twice"),
    ],
)
def test_known_names_are_checked_among_ignored_ones(change, words):
    with pytest.raises(ValueError, match=words):
        Mind(NETWORK, unknown="ignore").step(NOISY | change)


def test_ignoring_lasts():
    mind = Mind(NETWORK, unknown="ignore")
    mind.step(NOISY)
    mind.adopt(ebnlang.loads(SOURCE.replace("Distance", "Range")))
    mind.restore(mind.snapshot())
    mind.reset()
    for each in pickle.loads(pickle.dumps(mind)), copy.deepcopy(mind), mind:
        each.step(NOISY)
        assert each.explain().truths == {"Near": 0, "Threatened": 1}


def test_a_default_minds_pickle_holds_only_its_network_and_snapshot(mind):
    assert mind.__reduce__() == (Mind, (NETWORK,), mind.snapshot())


@pytest.mark.parametrize("unknown", ["warn", "Ignore", None, True, np.zeros(2)])
def test_unknown_is_error_or_ignore(unknown):
    with pytest.raises(ValueError, match='unknown must be "error" or "ignore"'):
        Mind(NETWORK, unknown=unknown)


@pytest.mark.parametrize("unknown", ["error", "ignore"])
def test_terms_match_with_or_without_spaces(unknown):
    network = ebnlang.loads("""
        Goal condition Not Sad endGoal Goal condition NotSad endGoal
        Module precondition "Has(a,b)" action "Give(a,b)" effects Not Sad endModule""")
    mind = Mind(network, unknown=unknown)
    assert mind.step({"has( a, B )": 1}) == ("Give(a,b)",)
    assert mind.explain("Give(a, b)").selected
    snapshot = mind.snapshot()
    mind.restore(json.loads(json.dumps(snapshot).replace("a,b", "a, b")))
    assert mind.snapshot() == snapshot
    with pytest.raises(ValueError, match="given twice"):
        mind.step({"Has(a,b)": 1, "Has(a, b)": 1})
