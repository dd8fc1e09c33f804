"""Cuts a bot's play into attempts at an effect, and scores each."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ebnlang.engine.mind import Mind
from ebnlang.link.network import Literal, Module, Network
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


def effect_truths(network: Network, moments: Sequence[Moment]) -> dict[Literal, list[float | None]]:
    """Each effect's truth at each moment, and None wherever the trace does not tell."""
    literals = {effect.literal for module in network.modules for effect in module.effects}
    sensed = _sensed(network, {literal.proposition for literal in literals}, moments)

    def truths(literal: Literal) -> Iterator[float | None]:
        name = fold(literal.proposition)
        for moment, by_sensor in zip(moments, sensed, strict=True):
            value = (moment.inputs or {}).get(name, by_sensor.get(literal.proposition))
            if value is not None:
                value = min(1.0, max(0.0, value))
                value = 1.0 - value if literal.negated else value
            yield value

    return {literal: list(truths(literal)) for literal in literals}


def _sensed(network: Network, names: set[str], moments: Sequence[Moment]) -> list[dict[str, float]]:
    """At each moment, the engine's truth for those of these propositions that have a reading."""
    measures = {each.name: each.measure for each in network.sensors if each.name in names}
    # The engine senses only what a network reads, so give it one module that reads them all.
    reader = Module("Reader", "Reader", tuple(map(Literal, measures)))
    mind = Mind(replace(network, modules=(reader,), scenarios=()))
    sensed = []
    for moment in moments:
        inputs = moment.inputs or {}
        given = {name: inputs[fold(name)] for name in measures.values() if fold(name) in inputs}
        mind.step(given)
        truths = mind.explain().truths
        sensed.append({name: truths[name] for name in measures if measures[name] in given})
    return sensed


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
