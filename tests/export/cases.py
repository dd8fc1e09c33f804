"""Scripts for exported networks, and what a Mind makes of them."""

import json
import math
import random
from pathlib import Path

import pytest

import ebnlang
from tests.engine.networks import any_network, random_inputs
from tests.export.hosts import Case

CONFORMANCE = sorted((Path(__file__).parents[1] / "conformance").glob("*.json"))


def whole(network, inputs):
    """For C and C#, which take every input and no sensed proposition."""
    return {
        name: inputs.get(name, default)
        for name, default in zip(network.inputs, network.defaults, strict=True)
    }


def conformance_case(path, takes_names, unrolls):
    network = ebnlang.load(path.with_suffix(".ebn"))
    steps = [cycle["inputs"] for cycle in json.loads(path.read_text())]
    return Case(
        network,
        [("step", each if takes_names else whole(network, each)) for each in steps],
        unrolls,
    )


def random_script(chance, network, takes_names, steps=20):
    script, inputs = [("save",)], {}
    for _ in range(steps):
        # Some inputs last, as in a game, so that runs begin, go on and end.
        inputs = dict(chance.sample([*inputs.items()], len(inputs) * 3 // 4))
        inputs = random_inputs(chance, network) | inputs
        given = inputs if takes_names else whole(network, inputs)
        if chance.random() < 0.1:
            script.append(
                ("step", given | {chance.choice(network.inputs): chance.choice([math.nan, 7])})
            )
        script.append(("step", given))
        if chance.random() < 0.4:
            script.append(("report", chance.choice(network.modules).name, chance.random() < 0.4))
        if chance.random() < 0.15:
            script.append((chance.choice(["save", "restore", "reset"]),))
    return script


def random_case(seed, takes_names, unrolls):
    network = any_network(chance := random.Random(seed), most_goals=chance.choice([1, 2, 4]))
    return Case(network, random_script(chance, network, takes_names), unrolls)


def as_a_mind(case):
    mind, found = ebnlang.Mind(case.network), []
    for command, *values in case.script:
        if command == "step":
            try:
                selected = mind.step(*values)
            except ValueError:
                found.append(None)
                continue
            runs = "".join(str(int(module.name in selected)) for module in case.network.modules)
            found.append((runs, pytest.approx([*mind.activation.values()], rel=1e-9, abs=1e-12)))
        elif command == "report":
            mind.report(*values)
        elif command == "save":
            saved = mind.snapshot()
        elif command == "restore":
            mind.restore(saved)
        else:
            mind.reset()
    return found


def first_differences(cases, results):
    """For each case that differs from a Mind: its number, the step, and both results."""
    results, found = iter(results), []
    for number, case in enumerate(cases):
        pairs = [(expected, next(results, "nothing")) for expected in as_a_mind(case)]
        found += [(number, step, *pair) for step, pair in enumerate(pairs) if pair[0] != pair[1]][
            :1
        ]
    return found
