"""Estimates the expectation of each effect from recorded play."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from ebnlang.lab.attempts import Moment, attempts, effect_truths
from ebnlang.lab.intervals import Estimate, estimate_share
from ebnlang.lab.overrides import Overrides
from ebnlang.lab.schedule import content_digest
from ebnlang.link.network import Effect, Module, Network
from ebnlang.source.decoding import read_bytes
from ebnlang.source.errors import UserError
from ebnlang.source.names import fold
from ebnlang.source.progress import Progress, unseen
from ebnlang.source.wording import counted, listing
from ebnlang.trace.reading import read_trace
from ebnlang.trace.records import Trace

# An expectation of 0 would cut the link, so that the module is never tried for it again.
LEAST_EXPECTATION = 0.01


class LearntEffect(NamedTuple):
    module: str
    effect: Effect  # as it was
    attempts: int
    estimate: Estimate | None  # None when the effect is left alone
    reason: str  # why it is left alone

    @property
    def expectation(self) -> float:
        if self.estimate is None:
            return self.effect.expectation
        return max(round(self.estimate.mean, 2), min(LEAST_EXPECTATION, self.effect.expectation))

    def __str__(self) -> str:
        start = f"{self.module}, {self.effect.literal}: "
        evidence = counted(self.attempts, "attempt")
        if self.estimate is None:
            return f"{start}stays {self.expectation:g} ({evidence}; {self.reason})"
        _, low, high = self.estimate
        return f"{start}was {self.effect.expectation:g}; {evidence} say {low:.2f} to {high:.2f}"

    def to_json(self) -> dict[str, Any]:
        return {
            "module": self.module,
            "effect": str(self.effect.literal),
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
    progress: Progress = unseen,
    warn: Callable[[str], None] = lambda _: None,
) -> list[LearntEffect]:
    """A result for each effect, in the order of declaration."""
    effects = [(module, each, _Evidence()) for module in network.modules for each in module.effects]
    seen: dict[str, Path] = {}
    for done, path in enumerate(paths):
        progress(f"Reading {counted(len(paths), 'trace')}", done, len(paths))
        content = content_digest(read_bytes(path))
        if content in seen:
            warn(f"{path} holds the same play as {seen[content]}, so it counts once")
            continue
        seen[content] = path
        for moments in _plays(network, read_trace(path), path, warn):
            truths = effect_truths(network, moments)
            ran = frozenset[str]().union(*(moment.selected for moment in moments))
            for module, effect, evidence in effects:
                name, values = fold(module.name), truths[effect.literal]
                evidence.has_run |= name in ran
                evidence.is_measured |= any(value is not None for value in values)
                evidence.outcomes += attempts(name, values, moments, within)
    return [
        _conclude(module, effect, evidence, min_attempts) for module, effect, evidence in effects
    ]


def write_learnt(overrides: Overrides, results: Sequence[LearntEffect], within: float) -> None:
    network = overrides.original
    learnt = {(each.module, each.effect): each.expectation for each in results}

    def revised(module: Module) -> Module:
        effects = (replace(e, expectation=learnt[module.name, e]) for e in module.effects)
        return replace(module, effects=tuple(effects))

    heading = (
        f"{network.name}, with expectations learnt from play: how often each module made its "
        f"effect come true within {within:g} s. The ranges are 95% intervals."
    )
    notes = {name: list(map(str, each)) for name, each in groupby(results, attrgetter("module"))}
    overrides.write(heading, replace(network, modules=tuple(map(revised, network.modules))), notes)


def _conclude(
    module: Module, effect: Effect, evidence: _Evidence, min_attempts: int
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
    bots = [bot for bot, each in played if replace(each, scenarios=network.scenarios) == network]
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
        shared = {name for name, _ in ours & _behaviours(steps[0].turns[bot].network)}
        for step in steps:
            turn = step.turns[bot]
            if turn.inputs is None:
                yield Moment(step.time, None, False, frozenset())
            else:
                inputs = {fold(name): value for name, value in turn.inputs.items()}
                selected = frozenset(shared.intersection(map(fold, turn.states)))
                yield Moment(step.time, inputs, turn.fresh, selected)


def _behaviours(network: Network) -> set[tuple[str, str]]:
    return {(fold(module.name), fold(module.action)) for module in network.modules}
