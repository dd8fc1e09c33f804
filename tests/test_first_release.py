"""What the first release stored and read is read in the same way. It made these samples."""

import json
import pickle
from pathlib import Path

import numpy as np

import ebnlang
from ebnlang.agent import Vector
from ebnlang.engine.scenarios import run_scenarios
from ebnlang.lazy_names import MOVED
from ebnlang.link.json_form import from_json

SAMPLES = Path(__file__).with_name("samples")
RECORDED = json.loads((SAMPLES / "pickled-1.json").read_text())
AGENT_OF_THE_MIND = 9


def unpickled(name):
    return pickle.loads((SAMPLES / f"{name}-1.pickle").read_bytes())


def test_later_keywords_are_still_names():
    network = ebnlang.load(SAMPLES / "new-words-1.ebn")
    assert network == from_json(json.loads((SAMPLES / "new-words-1.json").read_text()))
    assert list(map(str, network.modules[0].preconditions)) == ["Ready", "Cooldown", "cost"]
    assert [failure for _, failure in run_scenarios(network)] == [None]


def test_a_pickled_network():
    network = unpickled("network")
    assert network == from_json(RECORDED["network"]) == ebnlang.load(SAMPLES / "pickled-1.ebn")
    assert [failure for _, failure in run_scenarios(network)] == [None]
    assert pickle.loads(pickle.dumps(network)) == network


def test_a_pickled_mind_goes_on_as_it_would_have():
    mind = unpickled("mind")
    assert mind.snapshot()["activation"] == RECORDED["snapshot"]["activation"]
    for inputs, selected in zip(RECORDED["inputs"], RECORDED["selected"], strict=True):
        names = mind.step(dict(zip(mind.network.inputs, inputs[AGENT_OF_THE_MIND], strict=True)))
        assert [each.name in names for each in mind.network.modules] == selected[AGENT_OF_THE_MIND]


def test_a_pickled_crowd_goes_on_as_it_would_have():
    crowd = unpickled("crowd")
    for inputs, selected in zip(RECORDED["inputs"], RECORDED["selected"], strict=True):
        assert np.array_equal(crowd.step(inputs), selected)
        crowd = pickle.loads(pickle.dumps(crowd))


def test_other_pickled_values():
    values, place = unpickled("values"), Vector(1, 2, 3)
    assert values["module"] == from_json(RECORDED["network"]).modules[0]
    assert values["explanation"].selected and str(values["explanation"]).startswith("Eat ran")
    assert values["cycle"].modules[0] == values["explanation"]
    assert [found.code for found in values["error"].diagnostics] == ["undefined-resource"]
    assert type(values["vector"]) is Vector and values["vector"] == place
    assert values["rotation"].yaw == 2
    assert (values["player"].name, values["player"].team) == ("Ann", 1)
    assert (values["item"].kind, values["place"].visited_at) == ("health", 4)
    assert (values["flag"].home, values["point"].controller) == (place, 1)
    assert values["event"].direction == place


def test_a_pickled_memory_of_a_bot():
    stored = b"(dcebnlang.agent.measures.body\nrecent_damage\n(F0.5\nF29.95\ntsVvisits\nI3\ns."
    memory = pickle.loads(stored)
    assert memory["visits"] == 3 and list(memory.values()) == [(0.5, 29.95), 3]


def test_every_old_name_has_a_home():
    for module, homes in MOVED.items():
        assert all(callable(pickle.loads(f"c{module}\n{name}\n.".encode())) for name in homes)
