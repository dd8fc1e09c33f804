"""`ebnlang.Agent`, for a body of any kind."""

import pytest

import ebnlang
from ebnlang.agent import action, measure

TEXT = """Goal condition Fed endGoal Parameters name Spreading value planned endParameters
Module precondition Hunger > 5 Awake action Eat cooldown 2 effects Fed endModule"""


class Diner:
    hunger = 9

    @property
    def mood(self):
        raise AssertionError("a property is not run")

    @measure("Hunger")
    def how_hungry(self, body):
        return body.hunger

    @action("Eat")
    def eat(self, body):
        body.hunger -= 1


@pytest.mark.parametrize(
    "functions",
    [
        lambda d: d,
        lambda d: [d.eat, d.how_hungry],
        lambda d: {"a": d.eat, "b": d.how_hungry, "c": 1},
    ],
)
def test_it_senses_selects_acts_and_reports(functions):
    diner = Diner()
    agent = ebnlang.Agent(ebnlang.loads(TEXT), functions(diner), diner)
    states = [agent.step({"Awake": 1}) for _ in range(4)]
    assert states == [{"Eat": "FINISHED"}, {}, {}, {"Eat": "FINISHED"}]
    assert diner.hunger == 7


def test_an_input_outranks_its_measure_and_a_bad_one_changes_nothing():
    agent = ebnlang.Agent(ebnlang.loads(TEXT), diner := Diner(), diner)
    assert agent.step({"awake": 1, "HUNGER": 0}) == {}
    for inputs, time in ({"Awake": 2}, None), ({"Awak": 1}, None), ({"Awake": 1}, float("nan")):
        with pytest.raises(ValueError, match=r"Awake|time"):
            agent.step(inputs, time)
    with pytest.raises(TypeError, match=r"not 0.016: .* step\(time=...\)"):
        agent.step(0.016)
    assert diner.hunger == 9


def test_an_input_outranks_the_measure_of_a_network_that_is_adopted_later():
    agent = ebnlang.Agent(ebnlang.loads(TEXT), diner := Diner(), diner)
    assert agent.step({"Awake": 1, "hunger": 0}) == {}
    agent.adopt(ebnlang.loads(TEXT.replace("Hunger", "HUNGER")))
    assert agent.step({"Awake": 1, "hunger": 0}) == {}


def test_a_missing_action_is_refused_and_a_missing_measure_is_said_once():
    with pytest.raises(ValueError, match=r"nothing provides the action Eat; it needs an @action$"):
        ebnlang.Agent(ebnlang.loads(TEXT), [], None)
    agent = ebnlang.Agent(ebnlang.loads(TEXT), diner := Diner(), diner, report=(said := []).append)
    agent.step(), agent.step()
    assert ["nothing provides the input Awake" in each for each in said] == [True]


def test_a_network_that_cannot_be_played_is_not_adopted():
    agent = ebnlang.Agent(network := ebnlang.loads(TEXT), diner := Diner(), diner)
    with pytest.raises(ValueError, match="Feast"):
        agent.adopt(ebnlang.loads(TEXT.replace("Eat", "Feast")))
    assert agent.network is agent.mind.network is network
    assert agent.step({"Awake": 1}) == {"Eat": "FINISHED"}
