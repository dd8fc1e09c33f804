"""A crowd passes over the activations that stay 0."""

from dataclasses import replace

import numpy as np
from hypothesis import given

import ebnlang
from ebnlang.engine.kernels.tables import INHIBITED, UNREACHED
from ebnlang.engine.pairs import reached_pairs
from tests.engine.networks import chances, random_network, random_table


def test_much_of_the_veteran_stays_zero():
    assert (reached_pairs(ebnlang.load("veteran")) == UNREACHED).mean() > 0.3


@given(chances)
def test_a_mind_never_gives_them_anything(chance):
    network = random_network(chance)
    mind, pairs = ebnlang.Mind(network), reached_pairs(network)
    for row in random_table(chance, network, 10):
        mind.step(dict(zip(network.inputs, row, strict=True)))
        shares = np.array([[*each.values()] for each in mind.snapshot()["activation"].values()]).T
        assert not shares[pairs == UNREACHED].any()
        assert not (shares[pairs == INHIBITED] > 0).any()


@given(chances)
def test_activation_from_elsewhere_fades_and_spreads_as_in_a_mind(chance):
    network = random_network(chance)
    network = replace(network, parameters=replace(network.parameters, transfer="anchored"))
    mind, crowd = ebnlang.Mind(network), ebnlang.Crowd(network, 1)
    crowd.step(random_table(chance, network, 1))
    saved = mind.snapshot()
    saved["activation"][chance.choice(network.modules).name][chance.choice(network.goals).name] = 2
    mind.restore(saved)
    crowd.restore(0, saved)
    for row in random_table(chance, network, 4):
        mind.step(dict(zip(network.inputs, row, strict=True)))
        crowd.step([row])
        assert crowd.snapshot(0) == mind.snapshot()
