"""Version 2 of the network, the saved mind and the pickled crowd opens whole."""

import json
import pickle
from pathlib import Path

import pytest

import ebnlang
from ebnlang.link.json_form import to_json

SAMPLES = Path(__file__).with_name("samples")
NETWORK = ebnlang.load(SAMPLES / "network-2.ebn")
SNAPSHOT = json.loads((SAMPLES / "mind-snapshot-2.json").read_text())


def test_a_compiled_network():
    network = ebnlang.load(SAMPLES / "network-2.ebnc")
    assert network == NETWORK
    assert [module.cost for module in network.modules] == [2, "Depth", 30]
    assert (network.parameters.spreading, network.parameters.learning) == ("planned", 0.25)
    assert to_json(network)["version"] == 2


def test_a_saved_mind():
    mind = ebnlang.Mind(NETWORK)
    mind.restore(SNAPSHOT)
    assert mind.snapshot() == SNAPSHOT
    assert mind.explain("Buy").trust == 0.75


def test_a_pickled_crowd_whose_second_agent_lived_as_that_mind():
    stored = pickle.loads((SAMPLES / "crowd-2.pickle").read_bytes()).__getstate__()
    assert (stored["version"], stored["network"]) == (2, NETWORK)
    assert stored["state"]["trust"][:, 2].tolist() == [1, 0.75, 1]
    for name in "weariness", "peak":
        assert stored["state"][name][1].tolist() == pytest.approx([*SNAPSHOT[name].values()])
