from dataclasses import replace
from itertools import compress

import numpy as np
import pytest
from hypothesis import given, settings, strategies

from benchmarks.tasks.domains import tasks
from benchmarks.tasks.playing import World, network_of, play
from ebnlang import Crowd, Mind
from ebnlang.engine.kernels.selection import ROUND_LIMIT
from ebnlang.link.network import Module, Resource, Use
from tests.engine.judge import Judge
from tests.engine.networks import (
    any_network,
    chances,
    random_inputs,
    random_network,
    random_planned,
    random_table,
    with_learning,
    with_numbers,
)
from tests.engine.planned_judge import PlannedJudge


@settings(max_examples=150)
@given(chances)
def test_a_mind_agrees_with_the_judge(chance):
    network = random_network(chance)
    mind, judge = Mind(network), Judge(network)
    for _ in range(8):
        inputs = random_inputs(chance, network)
        assert mind.step(inputs) == judge.step(inputs)
        assert mind.activation == pytest.approx(judge.activation, rel=1e-9, abs=1e-9)


def check_with_outcomes(chance, network, judge):
    mind, inputs = Mind(network), {}
    for _ in range(14):
        # Some inputs last, as in a game, so that runs begin, go on and end.
        inputs = dict(chance.sample([*inputs.items()], len(inputs) * 3 // 4))
        inputs = random_inputs(chance, network) | inputs
        assert mind.step(inputs) == judge.step(inputs)
        assert mind.activation == pytest.approx(judge.activation, rel=1e-9, abs=1e-12)
        if chance.random() < 0.4:
            outcome = chance.choice(network.modules).name, chance.random() < 0.4
            mind.report(*outcome)
            judge.report(*outcome)
    trust = mind.snapshot().get("trust", {})
    assert trust == pytest.approx({name: judge.trust[name] for name in trust})
    return mind


@given(chances)
def test_a_mind_that_learns_agrees_with_the_judge(chance):
    network = with_learning(chance, random_network(chance))
    check_with_outcomes(chance, network, Judge(network))


@settings(max_examples=150)
@given(chances)
def test_a_mind_that_plans_agrees_with_the_judge(chance):
    network = random_planned(chance, most_goals=chance.choice([1, 2, 10]))
    mind = check_with_outcomes(chance, network, judge := PlannedJudge(network))
    assert mind.snapshot()["weariness"] == pytest.approx(judge.weariness)


@settings(max_examples=150)
@given(chances, strategies.booleans())
def test_a_mind_with_numbers_agrees_with_the_judge(chance, plans):
    make, judge = (random_planned, PlannedJudge) if plans else (random_network, Judge)
    network = with_numbers(chance, make(chance, most_goals=chance.choice([1, 2, 10])))
    check_with_outcomes(chance, network, judge(network))


@pytest.mark.parametrize("domain", ["crafting", "blocks", "porter"])
@pytest.mark.parametrize("world", [World(), World(limbs=True, goals=True, ramps=True)])
def test_a_mind_that_plays_a_task_agrees_with_the_judge(domain, world, monkeypatch):
    task = next(each for each in tasks(domain, 0) if len(each.actions) <= 32)
    judge, step = PlannedJudge(network_of(task, world=world)), Mind.step
    selections = []

    def step_both(mind, inputs):
        selections.append(step(mind, inputs))
        assert len(selections) > 60 or selections[-1] == judge.step(inputs)
        return selections[-1]

    monkeypatch.setattr(Mind, "step", step_both)
    play(task, world=world)
    assert len(set(selections[:60])) > 1


def check_crowd_against_minds(chance, network, size, cycles):
    names = [module.name for module in network.modules]
    crowd, minds = Crowd(network, size), [Mind(network) for _ in range(size)]
    most_selected = 0
    for _ in range(cycles):
        agents = chance.choice([None, chance.sample(range(size), chance.randint(0, size))])
        stepped = minds if agents is None else [minds[agent] for agent in agents]
        values = random_table(chance, network, len(stepped))
        for mind, row, selected in zip(stepped, values, crowd.step(values, agents), strict=True):
            inputs = dict(zip(network.inputs, row, strict=True))
            assert tuple(compress(names, selected)) == mind.step(inputs)
            most_selected = max(most_selected, selected.sum())
        if chance.random() < 0.7:
            name, told = chance.choice(names), chance.sample(range(size), chance.randint(0, size))
            outcomes = [chance.random() < 0.4 for _ in told]
            crowd.report(told, name, np.array(outcomes, bool))
            for agent, worked in zip(told, outcomes, strict=True):
                minds[agent].report(name, worked)
        forgetful = chance.sample(range(size), chance.randint(0, 1))
        crowd.reset(forgetful)
        for agent in forgetful:
            minds[agent].reset()
    return most_selected


@given(chances)
def test_a_crowds_agent_selects_as_a_lone_mind(chance):
    check_crowd_against_minds(chance, random_network(chance), chance.randint(1, 19), 10)


@given(chances)
def test_a_crowds_agent_that_plans_or_learns_selects_as_a_lone_mind(chance):
    check_crowd_against_minds(chance, any_network(chance), chance.randint(1, 19), 12)


@settings(max_examples=4)
@given(chances)
def test_more_modules_at_once_than_the_crowd_selects_in_rounds(chance):
    network = random_network(chance)
    free = [replace(network.modules[0], name=f"F{n}", preconditions=(), uses=()) for n in range(60)]
    parameters = replace(network.parameters, arbitration="reactive", global_threshold=0.0)
    starved = Module("Starved", "Act", uses=(Use("Nothing"),))  # so that there must be rounds
    modules = (*free, starved, *network.modules)
    resources = (*network.resources, Resource("Nothing", 0.0))
    network = replace(network, modules=modules, resources=resources, parameters=parameters)
    assert check_crowd_against_minds(chance, network, 9, 4) > ROUND_LIMIT
