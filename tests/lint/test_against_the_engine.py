"""What the lints predict of activation is what a mind does."""

import random
import re

import pytest

from ebnlang import Mind, loads
from tests.link.texts import random_network
from tools.lints_page import diagnostics_of


def activation_after(cycles, network, inputs):
    mind = Mind(network)
    for _ in range(cycles):
        mind.step(inputs)
    return mind.activation


def test_the_leak_reported_is_where_activation_settles():
    text = """
        Goal condition Fed context Hungry endGoal Goal condition Warm context Cold endGoal
        Module precondition Food action Eat effects Fed Warm endModule
        Module precondition Wood action Cook effects Food 0.7 endModule
        Module action Chop effects Wood 0.8 endModule
        Parameters name Inertia value 0.8 endParameters
    """
    [leak] = diagnostics_of(text)
    name, value = re.search(r"`(\w+)`.* with ([0-9.]+)", leak.message).groups()
    assert name == "Chop"
    assert activation_after(200, loads(text), {})[name] == pytest.approx(float(value), abs=0.01)


def test_a_reported_loop_does_grow():
    reported = 0
    for seed in range(120):
        text = random_network(random.Random(seed), "identity")
        text = text.replace("Not ", "")  # with no inhibition, nothing else holds a loop back
        codes = {found.code for found in diagnostics_of(text)}
        grows = max(activation_after(400, loads(text), {}).values()) > 1e4
        assert grows == ("unbounded-loop" in codes), text
        reported += grows
    assert reported > 5
