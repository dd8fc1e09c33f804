"""The later versions of the network, the saved mind and the pickled crowd open whole."""

import json
import pickle
from pathlib import Path

import pytest

import ebnlang
from ebnlang.export.targets import export
from ebnlang.link.json_form import to_json
from tests.export import hosts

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


def test_numbers_latches_and_cooldowns():
    network = ebnlang.load(SAMPLES / "numbers-2.ebnc")
    assert network == ebnlang.load(SAMPLES / "numbers-2.ebn")
    assert network.modules[1].family == "Mine(ore, tool)"
    snapshot = json.loads((SAMPLES / "mind-snapshot-3.json").read_text())
    assert (snapshot["latched"], snapshot["cooling"]) == (["Thirsty"], {"Drink": 3})
    assert pickle.loads((SAMPLES / "crowd-3.pickle").read_bytes()).snapshot(1) == snapshot
    (mind := ebnlang.Mind(network)).restore(snapshot)
    assert ["Drink" in mind.step({"Health": 9, "Caution": 1}) for _ in range(4)] == [0, 0, 0, 1]


def test_a_mind_that_exported_code_saved(tmp_path):
    hosts.need("node")
    (tmp_path / "a.mjs").write_text(export(ebnlang.load(SAMPLES / "numbers-2.ebn"), "js", "a"))
    (tmp_path / "main.mjs").write_text(f"""
        import {{ Mind }} from "./a.mjs";
        const mind = new Mind();
        mind.restore({(SAMPLES / "exported-mind-1.json").read_text()});
        const drinks = () => +mind.step({{ Health: 9, Caution: 1 }}).includes("Drink");
        console.log([1, 2, 3, 4].map(drinks).join(""));
    """)
    assert hosts.call("node", "main.mjs", cwd=tmp_path).stdout == "0001\n"
