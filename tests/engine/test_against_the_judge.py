from dataclasses import replace
from itertools import compress

import pytest
from hypothesis import given, settings

from ebnlang import Crowd, Mind
from ebnlang.engine.kernels.selection import ROUND_LIMIT
from ebnlang.link.network import Module, Resource, Use
from tests.engine.judge import Judge
from tests.engine.networks import chances, random_inputs, random_network, random_table


@settings(max_examples=150)
@given(chances)
def test_a_mind_agrees_with_the_judge(chance):
    network = random_network(chance)
    mind, judge = Mind(network), Judge(network)
    for _ in range(8):
        inputs = random_inputs(chance, network)
        assert mind.step(inputs) == judge.step(inputs)
        assert mind.activation == pytest.approx(judge.activation, rel=1e-9, abs=1e-9)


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
        forgetful = chance.sample(range(size), chance.randint(0, 1))
        crowd.reset(forgetful)
        for agent in forgetful:
            minds[agent].reset()
    return most_selected


@given(chances)
def test_a_crowds_agent_selects_as_a_lone_mind(chance):
    check_crowd_against_minds(chance, random_network(chance), chance.randint(1, 19), 10)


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
