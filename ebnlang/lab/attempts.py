"""Cuts a bot's play into attempts at an effect, and scores each."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ebnlang.link.network import Literal, Network
from ebnlang.source.names import fold

# A literal that mostly holds already says little about what brings it about.
MOSTLY_TRUE = 0.5
CLOCK_SLACK = 1e-6


class Moment(NamedTuple):
    """One step of a bot's play. Its inputs were read before its modules acted."""

    time: float
    inputs: Mapping[str, float] | None  # by folded name; None while the bot is dead
    fresh: bool  # it is the first of a life
    selected: frozenset[str]  # folded


def truths(network: Network, literal: Literal, moments: Sequence[Moment]) -> list[float | None]:
    """As the network would sense it, and None wherever the trace does not tell."""
    name = fold(literal.proposition)
    sensor = next((each for each in network.sensors if each.name == literal.proposition), None)
    measure = fold(sensor.measure) if sensor else ""

    def truth(inputs: Mapping[str, float]) -> float | None:
        value = inputs.get(name)
        if value is None and sensor and measure in inputs:
            value = (inputs[measure] - sensor.false_at) / (sensor.true_at - sensor.false_at)
        if value is None:
            return None
        value = min(1.0, max(0.0, value))
        return 1.0 - value if literal.negated else value

    return [truth(moment.inputs or {}) for moment in moments]


def attempts(
    module: str, truth: Sequence[float | None], moments: Sequence[Moment], within: float
) -> Iterator[float]:
    """For each attempt, the share of the way to true that the literal went: 1 is success.

    One starts when the module runs while the literal is mostly false. It ends on success, when
    the module is passed over, at death, or after `within` seconds; and then the next may start.
    """
    # Of attempts that the trace's end may cut short, the successes would finish and be counted.
    last_start = moments[-1].time - within + CLOCK_SLACK if moments else -math.inf
    index, last = 0, len(moments) - 1
    while index < last and moments[index].time <= last_start:
        start = truth[index]
        if start is None or start >= MOSTLY_TRUE or module not in moments[index].selected:
            index += 1
            continue
        peak, deadline = start, moments[index].time + within - CLOCK_SLACK
        while index < last:
            index += 1
            moment, now = moments[index], truth[index]
            if moment.inputs is None or moment.fresh:
                break  # a new body's health is nobody's achievement
            peak = max(peak, now or 0.0)
            if peak == 1.0 or module not in moment.selected or moment.time >= deadline:
                break
        yield (peak - start) / (1.0 - start)
