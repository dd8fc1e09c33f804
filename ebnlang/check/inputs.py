"""The values of each input that are worth trying, and where among them a literal is true.

An input's *landmarks* are the numbers that the network names for it, and a round one in each gap.
The search moves in *positions*, which count landmarks. So a window of 0.01 is as wide to it as
one of 10,000.
"""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ebnlang.check.relations import Relations
from ebnlang.check.rounding import roundest
from ebnlang.engine.lowering import numbered
from ebnlang.link.network import COMPARISONS, Comparison, Literal, Network

Floats = NDArray[np.float64]

# Under `planned` a far goal is meant to lose to a near one, so a greater cost may explain a loss.
MODEST_COST = 10.0
USUAL_COSTS = (0.0, 1.0, MODEST_COST, 100.0)
# A stock this many times the greatest that is named does not run out on the way to a goal.
AMPLE = 100
_TRUTHS = np.array([0.0, 0.5, 1.0])
_LARGEST = float(np.finfo(float).max)


class Region(NamedTuple):
    """Sets of one input's landmarks, as the bits of a number."""

    column: int
    wholly: int  # where a literal is wholly true
    partly: int  # where it is not wholly false


class Inputs:
    def __init__(self, relations: Relations) -> None:
        network = relations.network
        self.names = network.inputs
        self.columns = numbered(network.inputs)
        own_sensors = (sensor for rule in network.rules for sensor in rule.sensors)
        self.sensors = {sensor.name: sensor for sensor in (*network.sensors, *own_sensors)}
        measures = set(network.measures)
        self.is_truth = np.array([name not in measures for name in self.names], bool)
        stocks = {change.measure for module in network.modules for change in module.changes}
        stocks |= {each.amount for each in network.resources if isinstance(each.amount, str)}
        self.is_stock = np.array([name in stocks for name in self.names], bool)
        costs = {module.cost for module in network.modules}
        self.is_cost = np.array([name in costs for name in self.names], bool)
        self.landmarks = self._find_landmarks(relations)
        self.last = np.array([len(each) - 1 for each in self.landmarks], np.intp)
        self._first = np.cumsum(self.last + 1) - self.last - 1
        self._all = np.concatenate([*self.landmarks, [0.0]])
        # What a Scenario has for an input that it has not given.
        believed = set(network.beliefs or ())
        self.ungiven = np.array([1.0 if name in believed else np.nan for name in self.names])
        self.defaults = np.where(np.isnan(self.ungiven), network.defaults, self.ungiven)
        places = [
            np.searchsorted(*pair) for pair in zip(self.landmarks, self.defaults, strict=True)
        ]
        self.quiet = np.minimum(places, self.last).astype(float)  # the defaults' positions
        self._regions: dict[Literal, Region] = {}

    def _find_landmarks(self, relations: Relations) -> list[Floats]:
        network = relations.network
        named: dict[str, set[float]] = defaultdict(set)
        for sensor in self.sensors.values():
            named[sensor.measure].update(value for value, _ in sensor.points)
        for module in network.modules:
            if isinstance(module.cost, str):
                named[module.cost].update(USUAL_COSTS)
        for goal in network.goals:
            if isinstance(goal.strength, str):
                named[goal.strength].update((0.0, 1.0))
        comparisons = defaultdict(list)
        for comparison in _comparisons(network, relations.needs):
            named[comparison.measure].add(comparison.number)
            comparisons[comparison.measure].append(comparison)
        return [
            _TRUTHS if is_truth else _landmarks(named[name], comparisons[name], is_stock)
            for name, is_truth, is_stock in zip(
                self.names, self.is_truth, self.is_stock, strict=True
            )
        ]

    def values(self, positions: Floats) -> Floats:
        """Between two landmarks, a position moves the value in a straight line."""
        whole = positions.astype(np.intp)
        along, place = positions - whole, whole + self._first
        values: Floats = self._all[place] * (1.0 - along) + self._all[place + 1] * along
        return values

    def has_great_cost(self, values: Floats) -> NDArray[np.bool_]:
        """Whether any cost is above MODEST_COST in any phase, of one history or of each."""
        return np.asarray((values[..., self.is_cost] > MODEST_COST).any(axis=(0, -1)))

    def column(self, literal: Literal) -> int:
        source = self.sensors.get(literal.proposition) or literal.comparison
        return self.columns[source.measure if source else literal.proposition]

    def is_latch(self, literal: Literal) -> bool:
        sensor = self.sensors.get(literal.proposition)
        return bool(sensor and sensor.latch)

    def truth(self, literal: Literal, values: Floats) -> Floats:
        """At these values of its input. Between its ends, a latch counts as partly true."""
        if sensor := self.sensors.get(literal.proposition):
            values = np.interp(values, *np.transpose(sensor.points))
        elif comparison := literal.comparison:
            values = 1.0 * COMPARISONS[comparison.operator](values, comparison.number)
        return 1.0 - values if literal.negated else values

    def region(self, literal: Literal) -> Region:
        if literal not in self._regions:
            column = self.column(literal)
            truth = self.truth(literal, self.landmarks[column])
            self._regions[literal] = Region(column, _bits(truth >= 1.0), _bits(truth > 0.0))
        return self._regions[literal]


def _comparisons(network: Network, needs: list[tuple[Literal, ...]]) -> set[Comparison]:
    groups = [*needs, *(both for rule in network.rules for both in rule.when)]
    others = (literal.comparison for both in groups for literal in both)
    return {*network.comparisons.values(), *filter(None, others)}


def _landmarks(named: set[float], comparisons: list[Comparison], is_stock: bool) -> Floats:
    """No value is below 0, unless the network names one or tells 0 from what is below it."""
    low, high = min(named | {0.0}), max(named | {0.0})
    points = named | {low, _beyond(high)}
    if any(each.number == low and each.operator in ("<", ">=") for each in comparisons):
        points.add(-_beyond(-low))
    gaps = pairwise(sorted(points))
    points |= {roundest(0.75 * a + 0.25 * b, 0.25 * a + 0.75 * b) for a, b in gaps}
    if is_stock:
        points.add(_beyond(min(AMPLE * max(high, 1.0), _LARGEST)))
    return np.array(sorted(points))


def _beyond(value: float) -> float:
    return roundest(min(1.5 * value + 1, _LARGEST), min(3 * value + 1, _LARGEST))


def _bits(is_in: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(is_in, bitorder="little").tobytes(), "little")
