"""Learning in play, under both spreadings."""

import json
import pickle
import random
from itertools import compress, groupby, pairwise

import numpy as np
import pytest
from hypothesis import given

import ebnlang
from tests.engine.networks import any_network, chances, random_inputs, random_table

SETTINGS = {
    "planned": "name Spreading value planned",
    "local": "name Learning value 0.3",
    "local, held": "name Learning value 0.3 name Commitment value 0.1 name Transfer value anchored",
}


def two_ways(settings, second=0.8):
    return ebnlang.loads(f"""
        Resource name Body endResource Goal condition Fed endGoal
        Module action Fish effects Fed 0.9 using Body endModule
        Module action Hunt effects Fed {second} using Body endModule
        Parameters {settings} endParameters""")


@pytest.fixture(params=SETTINGS)
def mind(request):
    return ebnlang.Mind(two_ways(SETTINGS[request.param]))


def live(mind, odds, cycles):
    chance, ran = random.Random(0), []
    for _ in range(cycles):
        for name in mind.step({}):
            mind.report(name, worked=chance.random() < odds[name])
            ran.append(name)
    return ran


def test_an_action_that_always_fails_gives_way_and_is_tried_ever_less_often(mind):
    ran = live(mind, {"Fish": 0, "Hunt": 1}, 8000)
    assert ran.index("Hunt") <= 3
    retries = [
        cycle for cycle in range(10, len(ran)) if ran[cycle - 1 : cycle + 1] == ["Hunt", "Fish"]
    ]
    gaps = [later - earlier for earlier, later in pairwise([0, *retries])]
    assert 2 <= len(gaps) <= 8
    assert gaps == sorted(gaps)


def test_it_prefers_the_way_that_works_and_notices_when_they_change_places(mind):
    for good, bad in ("Hunt", "Fish"), ("Fish", "Hunt"), ("Hunt", "Fish"):
        ran = live(mind, {good: 0.9, bad: 0.2}, 1000)
        assert ran[200:].count(good) > 0.85 * len(ran[200:])


def test_an_only_way_is_still_tried():
    mind = ebnlang.Mind(two_ways("name Spreading value planned name Learning value 1", second=0))
    assert [name for name, _ in groupby(live(mind, {"Fish": 0}, 200))] == ["Fish"]
    assert mind.step({}) == ("Fish",)


def test_an_outcome_moves_trust_by_learning_and_trust_scales_the_expectations(mind):
    mind.step({})
    term = mind.explain("Fish").shares[0].term
    mind.report("fish", worked=False)
    mind.report("Fish", np.False_)
    mind.report("Fish", worked=True)
    assert mind.explain("Fish").selected  # the last cycle is as it was
    mind.step({})
    why = mind.explain("Fish")
    assert why.trust == pytest.approx(0.49 + 0.3 * 0.51)
    assert why.shares[0].term == pytest.approx(term * why.trust)
    assert "Trust 0.643" in str(why)
    assert "Trust" not in str(mind.explain("Hunt"))


def test_without_learning_a_report_changes_nothing():
    mind = ebnlang.Mind(two_ways("name Commitment value 0.1"))
    mind.step({})
    before = mind.snapshot()
    mind.report("Fish", worked=False)
    assert mind.snapshot() == before
    assert before["version"] == 1


def test_a_bad_report_is_refused_and_changes_nothing(mind):
    crowd, before = ebnlang.Crowd(mind.network, 3), mind.snapshot()
    pickled = pickle.dumps(crowd)
    for call, words in (
        (lambda: mind.report("Fsh", False), "no module named Fsh.*Fish"),
        (lambda: mind.report("Fish", "no"), "True or False, not 'no'"),
        (lambda: mind.report("Fish", None), "True or False"),
        (lambda: mind.report("Fish", 0.5), "True or False"),
        (lambda: crowd.report(3, "Fish", False), "no agent 3"),
        (lambda: crowd.report([0, -1], "Fish", False), "no agent -1"),
        (lambda: crowd.report(0, 0, False), "not the name of any module"),
        (lambda: crowd.report([0, 1], "Fish", [False] * 3), "one for each agent, not 3"),
    ):
        with pytest.raises(ValueError, match=words):
            call()
    assert (mind.snapshot(), pickle.dumps(crowd)) == (before, pickled)


def test_each_agent_of_a_crowd_learns_for_itself_until_it_is_reset():
    crowd = ebnlang.Crowd(two_ways(SETTINGS["planned"]), 20)
    crowd.report(7, "Fish", worked=False)
    crowd.report(np.arange(20) > 17, "Fish", worked=False)
    crowd.reset([18])
    assert np.flatnonzero(crowd.step(np.zeros((20, 1)))[:, 1]).tolist() == [7, 19]


def test_trust_lasts_through_adopt_and_not_through_reset(mind):
    mind.report("Fish", worked=False)
    mind.adopt(two_ways(SETTINGS["planned"], second=0.75))
    assert mind.explain("Fish").trust == 0.7
    assert mind.step({}) == ("Hunt",)
    mind.reset()
    assert mind.snapshot() == ebnlang.Mind(mind.network).snapshot()


@given(chances)
def test_a_saved_mind_and_a_pickled_crowd_go_on_as_the_originals(chance):
    network = any_network(chance)
    names = [module.name for module in network.modules]
    minds, crowds = [ebnlang.Mind(network)], [ebnlang.Crowd(network, 9)]
    for cycle in range(16):
        if cycle == 8:
            minds.append(ebnlang.Mind(network))
            minds[1].restore(json.loads(json.dumps(minds[0].snapshot(), allow_nan=False)))
            crowds.append(pickle.loads(pickle.dumps(crowds[0])))
        inputs, table = random_inputs(chance, network), random_table(chance, network, 9)
        worked = chance.random() < 0.5
        for mind, crowd in zip(minds, crowds, strict=True):
            for name in mind.step(inputs)[:1]:
                mind.report(name, worked)
            for name in compress(names, crowd.step(table)[8]):
                crowd.report(8, name, worked)
    assert minds[0].snapshot() == minds[1].snapshot()
    ours, theirs = (crowd.__getstate__()["state"] for crowd in crowds)
    assert all(np.array_equal(ours[name], theirs[name]) for name in ours)


@pytest.mark.parametrize(
    ("key", "table", "words"),
    [
        ("trust", {"Fish": 1.5}, "1.5 is not a trust"),
        ("trust", {"Swim": 1}, "no module named Swim"),
        ("weariness", {"Fish": -1}, "is not a weariness"),
        ("weariness", {"Fish": float("inf")}, "is not a weariness"),
        ("failing", {"Fish": 0.5}, "is not a count of cycles"),
        ("pursued", {"Fish": "Rich"}, "no goal named Rich"),
        ("nearest", {"Fed": float("nan")}, "is not a distance"),
        ("peak", {"Fed": "high"}, "damaged"),
    ],
)
def test_a_damaged_snapshot_is_refused(key, table, words):
    mind = ebnlang.Mind(two_ways(SETTINGS["planned"]))
    with pytest.raises(ValueError, match=words):
        mind.restore(mind.snapshot() | {key: table})


def test_a_snapshot_from_before_learning_restores_with_whole_trust(mind):
    old = ebnlang.Mind(two_ways(""))
    old.step({})
    mind.report("Fish", worked=False)
    mind.restore(old.snapshot())
    assert mind.snapshot()["trust"] == {"Fish": 1, "Hunt": 1}
    assert mind.activation == old.activation
