"""Random networks and inputs, with every option and many ties, and the files that tests share."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
from hypothesis import strategies

from ebnlang.link.network import (
    COMPARISONS,
    Change,
    Effect,
    Goal,
    Literal,
    Module,
    Mood,
    Network,
    Resource,
    Sensor,
    Use,
)
from ebnlang.link.parameters import CHOICES, MOOD_FIELDS, Parameters, with_defaults

ROOT = Path(__file__).parents[2]
DEATHMATCH = ROOT / "benchmarks/networks/deathmatch-12.ebn"
MEASURES = ("Distance", "Stamina", "Price", "Wood", "Caution")

_OPTIONS = {field: choices for field, choices in CHOICES.items() if field != "spreading"}

chances = strategies.randoms(use_true_random=True)


def fraction(chance):
    """Round numbers often, since they make the ties and the zeros."""
    return chance.choice([0.0, 0.5, 1.0, 1.0, chance.random(), chance.random(), chance.random()])


def random_network(chance, most_modules=10, most_goals=10):
    names = [f"P{number}" for number in range(chance.randint(2, 7))]

    def some(items, most, least=0):
        return chance.sample(items, chance.randint(least, min(most, len(items))))

    def literals(most, least=0):
        return tuple(Literal(name, chance.random() < 0.4) for name in some(names, most, least))

    def condition(least):
        return tuple(literals(2, 1) for _ in range(chance.randint(least, 2)))

    amounts = [0.0, 1.0, 2.0, 2.0, 0.3, "Stamina"]
    resources = [Resource(f"R{n}", chance.choice(amounts)) for n in range(chance.randint(0, 3))]
    modules = [
        Module(
            f"M{number}",
            "Act",
            literals(3),
            tuple(Effect(literal, fraction(chance)) for literal in literals(3)),
            tuple(Use(each.name, chance.choice([0.1, 0.2, 1, 2])) for each in some(resources, 2)),
            chance.choice([0, 0, 1, -2.5]),
        )
        for number in range(chance.randint(1, most_modules))
    ]
    every_literal = [Literal(name, negated) for name in names for negated in (False, True)]
    goals = [
        Goal(each, fraction(chance), condition(0)) for each in some(every_literal, most_goals, 1)
    ]
    sensors = [Sensor(name, "Distance", *chance.sample(range(9), 2)) for name in some(names, 2)]
    moods = [
        Mood(
            f"Mood{number}",
            condition(1),
            tuple((field, fraction(chance)) for field in some(MOOD_FIELDS, 3)),
            tuple((goal.name, fraction(chance)) for goal in some(goals, 2)),
        )
        for number in range(chance.choice([0, 0, 1, 2]))
    ]
    parameters = Parameters(
        **{field: fraction(chance) for field in some(MOOD_FIELDS, 5)},
        **{field: chance.choice(choices) for field, choices in _OPTIONS.items()},
        transfer_gain=chance.choice([1, 5, 12]),
        transfer_midpoint=fraction(chance),
        commitment=chance.choice([0.0, fraction(chance)]),
    )
    inputs = [name for name in names if name not in {sensor.name for sensor in sensors}]
    inputs += ["Distance"] * bool(sensors)
    inputs += ["Stamina"] * any(each.amount == "Stamina" for each in resources)
    parts = modules, goals, inputs, resources, sensors, moods
    return Network(*map(tuple, parts), parameters)


def with_learning(chance, network):
    return replace(network, parameters=replace(network.parameters, learning=fraction(chance)))


def random_planned(chance, most_modules=10, most_goals=10):
    """With costs and learning, and often the settings under which the order of steps decides."""
    network = with_learning(chance, random_network(chance, most_modules, most_goals))
    costs = [0.0, 1.0, 1.0, 2.0, 30 * chance.random(), "Price"]
    modules = [replace(module, cost=chance.choice(costs)) for module in network.modules]
    inputs = network.inputs + ("Price",) * any(module.cost == "Price" for module in modules)
    parameters = replace(network.parameters, spreading="planned")
    if chance.random() < 0.7:
        parameters = with_defaults(spreading="planned", logic=parameters.logic)
    resources = network.resources
    if chance.random() < 0.3:
        resources = (*resources, Resource("Body"))
        modules = [replace(module, uses=(*module.uses, Use("Body"))) for module in modules]
    return replace(
        network, modules=tuple(modules), inputs=inputs, resources=resources, parameters=parameters
    )


def with_numbers(chance, network):
    """With comparisons, changes, curves, latches, cooldowns and measured strengths."""
    counted = ["Wood", "Distance"]
    compared = [
        f"{chance.choice(counted)} {chance.choice([*COMPARISONS])} {chance.randint(0, 8)}"
        for _ in range(4)
    ]

    def literals(odds):
        names = [name for name in dict.fromkeys(compared) if chance.random() < odds]
        return tuple(Literal(name, chance.random() < 0.2) for name in names)

    def module(each):
        changed = chance.sample(counted, chance.choice([0, 1, 1, 2]))
        return replace(
            each,
            preconditions=each.preconditions[: chance.randint(0, 3)] + literals(0.2),
            effects=each.effects + tuple(Effect(p, fraction(chance)) for p in literals(0.07)),
            changes=tuple(
                Change(m, chance.choice([-2, -1, 0, 1, 1, 3]), fraction(chance)) for m in changed
            ),
            cooldown=chance.choice([0, 0, 1, 3]),
        )

    def sensor(each):
        low, high = sorted((each.true_at, each.false_at))
        through = tuple((x, chance.random()) for x in range(low + 1, high) if chance.random() < 0.4)
        return chance.choice([replace(each, latch=True), replace(each, through=through)])

    goals = [*network.goals, *(Goal(each, fraction(chance)) for each in literals(0.3))]
    network = replace(
        network,
        modules=tuple(map(module, network.modules)),
        goals=tuple(
            replace(g, strength=chance.choice([g.strength] * 3 + ["Caution"])) for g in goals
        ),
        sensors=tuple(map(sensor, network.sensors)),
    )
    return replace(
        network, inputs=tuple(dict.fromkeys([*network.inputs, *sorted(network.named_measures)]))
    )


def any_network(chance, **sizes):
    if chance.random() < 0.6:
        network = random_planned(chance, **sizes)
    else:
        network = with_learning(chance, random_network(chance, **sizes))
    return with_numbers(chance, network) if chance.random() < 0.4 else network


def random_value(chance, name):
    if name == "Wood":
        return chance.randint(-1, 9)
    if name == "Caution":
        return chance.choice([-1, 2, fraction(chance), fraction(chance)])
    if name in MEASURES:
        return chance.choice([-1, 2, math.inf, -math.inf, 9 * chance.random(), 9 * chance.random()])
    return fraction(chance)


def random_inputs(chance, network):
    """Some of the inputs, and now and then a sensed proposition by its own name."""
    names = [name for name in network.inputs if chance.random() < 0.85]
    names += [sensor.name for sensor in network.sensors if chance.random() < 0.2]
    return {name: random_value(chance, name) for name in names}


def random_table(chance, network, rows):
    values = [[random_value(chance, name) for name in network.inputs] for _ in range(rows)]
    return np.array(values).reshape(rows, len(network.inputs))
