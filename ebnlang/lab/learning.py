"""Estimates the expectation of each effect from recorded play.

Each bot's play is cut into attempts at the effect, and the expectation is their mean outcome.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from ebnlang.agent.runner import FAILED, FINISHED
from ebnlang.engine.mind import Mind
from ebnlang.lab.intervals import Estimate, estimate_share
from ebnlang.lab.overrides import Overrides
from ebnlang.lab.schedule import content_digest
from ebnlang.link.network import EPSILON, Change, Effect, Literal, Module, Network
from ebnlang.source.decoding import read_bytes
from ebnlang.source.errors import UserError
from ebnlang.source.names import fold
from ebnlang.source.progress import Progress, ignore_progress
from ebnlang.source.wording import counted, listing
from ebnlang.trace.reading import read_trace
from ebnlang.trace.records import Trace

# An expectation of 0 would cut the link, so that the module is never tried for it again.
LEAST_EXPECTATION = 0.01
# A literal that mostly holds already says little about what brings it about.
MOSTLY_TRUE = 0.5
CLOCK_SLACK = 1e-6


class Moment(NamedTuple):
    """One step of a bot's play. Its inputs were read before its modules acted."""

    time: float
    inputs: Mapping[str, float] | None  # by folded name; None while the bot is dead
    fresh: bool  # it is the first of a life
    selected: frozenset[str]  # folded
    failed: frozenset[str] = frozenset()  # those of them whose failure the mind learnt from
    ended: frozenset[str] = frozenset()  # those whose run came to any end


class LearntEffect(NamedTuple):
    module: str
    effect: Effect | Change  # as it was
    attempts: int
    estimate: Estimate | None  # None when the effect is left alone
    reason: str  # why it is left alone

    @property
    def expectation(self) -> float:
        if self.estimate is None:
            return self.effect.expectation
        return max(round(self.estimate.mean, 2), min(LEAST_EXPECTATION, self.effect.expectation))

    def __str__(self) -> str:
        start = f"{self.module}, {self.effect}: "
        evidence = counted(self.attempts, "attempt")
        if self.estimate is None:
            return f"{start}stays {self.expectation:g} ({evidence}; {self.reason})"
        _, low, high = self.estimate
        return f"{start}was {self.effect.expectation:g}; {evidence} say {low:.2f} to {high:.2f}"

    def to_json(self) -> dict[str, Any]:
        return {
            "module": self.module,
            "effect": str(self.effect),
            "attempts": self.attempts,
            "before": self.effect.expectation,
            "after": self.expectation,
            "ci95": self.estimate.to_json()["ci95"] if self.estimate else None,
        }


@dataclass
class _Evidence:
    outcomes: list[float] = field(default_factory=list)
    has_run: bool = False
    is_measured: bool = False


def learn(
    network: Network,
    paths: Sequence[Path],
    within: float,
    min_attempts: int,
    progress: Progress = ignore_progress,
    warn: Callable[[str], None] = lambda _: None,
) -> list[LearntEffect]:
    """A result for each effect and each change, in the order of declaration."""
    effects = [(m, each, _Evidence()) for m in network.modules for each in _written_effects(m)]
    seen: dict[str, Path] = {}
    for done, path in enumerate(paths):
        progress(f"Reading {counted(len(paths), 'trace')}", done, len(paths))
        content = content_digest(read_bytes(path))
        if content in seen:
            warn(f"{path} holds the same play as {seen[content]}, so it counts once")
            continue
        seen[content] = path
        for moments in _plays(network, read_trace(path), path, warn):
            truths = _effect_truths(network, moments)
            ran = frozenset[str]().union(*(moment.selected for moment in moments))
            for module, effect, evidence in effects:
                name, is_amount = fold(module.name), isinstance(effect, Change)
                values = (
                    _amounts(effect, moments)
                    if isinstance(effect, Change)
                    else truths[effect.literal]
                )
                evidence.has_run |= name in ran
                evidence.is_measured |= any(value is not None for value in values)
                evidence.outcomes += attempts(name, values, moments, within, is_amount)
    return [
        _conclude(module, effect, evidence, min_attempts) for module, effect, evidence in effects
    ]


def _written_effects(module: Module) -> list[Effect | Change]:
    return [*module.effects, *(change for change in module.changes if change.amount)]


def write_learnt(overrides: Overrides, results: Sequence[LearntEffect], within: float) -> None:
    network = overrides.original
    learnt = {(each.module, each.effect): each.expectation for each in results}

    def revised(module: Module) -> Module:
        effects = (replace(e, expectation=learnt[module.name, e]) for e in module.effects)
        changes = (
            replace(each, expectation=learnt.get((module.name, each), each.expectation))
            for each in module.changes
        )
        return replace(module, effects=tuple(effects), changes=tuple(changes))

    heading = (
        f"{network.name}, with expectations learnt from play: how often each module made its "
        f"effect come true within {within:g} s. The ranges are 95% intervals."
    )
    notes = {name: list(map(str, each)) for name, each in groupby(results, attrgetter("module"))}
    overrides.write(heading, replace(network, modules=tuple(map(revised, network.modules))), notes)


def _amounts(change: Change, moments: Sequence[Moment]) -> list[float | None]:
    """Its measure at each moment, in units that one run should add."""
    values = ((moment.inputs or {}).get(fold(change.measure), math.nan) for moment in moments)
    scaled = (value / change.amount for value in values)
    return [value if math.isfinite(value) else None for value in scaled]


def _effect_truths(
    network: Network, moments: Sequence[Moment]
) -> dict[Literal, list[float | None]]:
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
    measures |= {name: each.measure for name, each in network.comparisons.items() if name in names}
    # The engine senses only what a network reads, so give it one module that reads them all.
    reader = Module("Reader", "Reader", tuple(map(Literal, measures)))
    local = replace(network.parameters, spreading="local")  # truths are the same under either
    mind = Mind(replace(network.without_tests(), modules=(reader,), parameters=local))
    sensed = []
    for moment in moments:
        inputs = moment.inputs or {}
        given = {name: inputs[fold(name)] for name in measures.values() if fold(name) in inputs}
        if moment.fresh:
            mind.reset()  # for its latches
        mind.step(given)
        truths = mind.explain().truths
        sensed.append({name: truths[name] for name in measures if measures[name] in given})
    return sensed


def attempts(
    module: str,
    truth: Sequence[float | None],
    moments: Sequence[Moment],
    within: float,
    is_amount: bool = False,
) -> Iterator[float]:
    """For each attempt, the share of the way to true that the literal went: 1 is success.

    One starts when the module runs while the literal is mostly false. It ends on success, when
    the module is passed over or has failed, at death, or after `within` seconds; and then the next
    may start. If `truth` `is_amount`, any run is an attempt to add 1 to that.
    """
    # Near the trace's end only successes would have time to finish, so no attempt starts there.
    last_start = moments[-1].time - within + CLOCK_SLACK if moments else -math.inf
    index, last = 0, len(moments) - 1
    while index < last and moments[index].time <= last_start:
        start = truth[index]
        if (
            start is None
            or (start >= MOSTLY_TRUE and not is_amount)
            or module not in moments[index].selected
        ):
            index += 1
            continue
        peak, deadline = start, moments[index].time + within - CLOCK_SLACK
        aim = start + 1.0 if is_amount else 1.0
        while index < last:
            index += 1
            moment, now = moments[index], truth[index]
            if moment.inputs is None or moment.fresh:
                break  # what a respawn changes is not the module's doing
            peak = peak if now is None else max(peak, now)
            if peak >= aim - EPSILON or module not in moment.selected or moment.time >= deadline:
                break
            before = moments[index - 1]
            if module in (before.ended if is_amount else before.failed):
                break  # only now, since what its last step did shows a moment later
        yield 1.0 if peak >= aim - EPSILON else (peak - start) / (aim - start)


def _conclude(
    module: Module, effect: Effect | Change, evidence: _Evidence, min_attempts: int
) -> LearntEffect:
    count = len(evidence.outcomes)
    if count >= min_attempts:
        return LearntEffect(module.name, effect, count, estimate_share(evidence.outcomes), "")
    reason = "too few" if evidence.has_run else "never ran"
    return LearntEffect(
        module.name, effect, count, None, reason if evidence.is_measured else "unmeasured"
    )


def _plays(
    network: Network, trace: Trace, path: Path, warn: Callable[[str], None]
) -> Iterator[list[Moment]]:
    """The play of each bot that used this network or, if none did, that shares a module."""
    if trace.cut_off:
        warn(f"{path} was cut off: its last line is left out")
    ours = _behaviours(network)
    played = list(enumerate(trace.header.networks))
    bots = [bot for bot, each in played if each.without_tests() == network.without_tests()]
    if not bots:
        bots = [bot for bot, each in played if ours & _behaviours(each)]
        if not bots:
            names = listing(trace.header.bots)
            raise UserError(f"no bot in {path} has a module of {network.name}: it records {names}")
        names = listing([trace.header.bots[bot] for bot in bots])
        warn(f"no bot in {path} played {network.name} as it is now: learning from {names}")
    for bot in bots:
        yield list(_moments(trace, bot, ours))


def _moments(trace: Trace, bot: int, ours: set[tuple[str, str]]) -> Iterator[Moment]:
    # A reload may give a module's name to another action.
    for _, stretch in groupby(trace.steps, lambda step: id(step.turns[bot].network)):
        steps = list(stretch)
        network = steps[0].turns[bot].network
        shared = {name for name, _ in ours & _behaviours(network)}
        learns = network.parameters.learning > 0
        for step, following in zip(steps, [*steps[1:], None], strict=True):
            turn = step.turns[bot]
            if turn.inputs is None:
                yield Moment(step.time, None, False, frozenset())
            else:
                inputs = {fold(name): value for name, value in turn.inputs.items()}
                selected = frozenset(shared.intersection(map(fold, turn.states)))
                ends = [
                    (n, s == FINISHED) for n, s in turn.states.items() if s in (FINISHED, FAILED)
                ]
                ends += following.turns[bot].outcomes if following else ()
                failed = frozenset(fold(name) for name, worked in ends if learns and not worked)
                ended = frozenset(fold(name) for name, _ in ends)
                yield Moment(step.time, inputs, turn.fresh, selected, failed, ended)


def _behaviours(network: Network) -> set[tuple[str, str]]:
    return {(fold(module.name), fold(module.action)) for module in network.modules}
