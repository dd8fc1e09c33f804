"""`dithers`: steady inputs under which modules take turns for ever."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from ebnlang.check.findings import Finding, family_of, labels
from ebnlang.check.hunt import SHOWN
from ebnlang.check.inputs import Floats
from ebnlang.check.rounding import round_count
from ebnlang.check.search import Search
from ebnlang.check.sketch import Sketch
from ebnlang.check.steady import LEAST_WAIT, SteadyFault, find_steady
from ebnlang.check.trials import Flags, History, Play, ever
from ebnlang.engine.mind import Mind
from ebnlang.link.network import Expect
from ebnlang.source.wording import quoted_listing

CODE = "dithers"
# The cures that are tried, to learn which module ought to run.
COMMITMENTS = (0.1, 0.5)


class Dithers(SteadyFault):
    """A module and a neighbour each keep starting, and never run together."""

    def __init__(self, search: Search, module: int, allowed: Flags, reported: set[str]) -> None:
        super().__init__(search)
        self._number, self._allowed, self._reported = module, allowed, reported

    @cached_property
    def _neighbours(self) -> NDArray[np.intp]:
        neighbours = np.array(self.search.relations.neighbours(self._number), np.intp)
        self.search.budget.spend(1_000 * len(neighbours))
        return neighbours[~self._allowed[neighbours]]

    @property
    def is_open(self) -> bool:
        return not self.hits and not (self.tried and len(self._neighbours) == 0)

    def aim(self, now: Sketch, past: Sequence[Sketch], winners: Sequence[int]) -> None:
        pair = [self._number]
        if len(self._neighbours):
            pair.append(int(self._neighbours[now.one_of(range(len(self._neighbours)))]))
        for module in pair:
            now.want(self.search.relations.needs[module])
        now.favour(pair[-1])
        now.promote(self._number, [each for each in winners if each not in pair])
        for sketch in past:
            sketch.promote(sketch.one_of(pair), ())

    def _partners(self, settled: Flags) -> tuple[Flags, Flags]:
        """Whether it keeps starting; and by history and neighbour, who takes turns with it."""
        own = settled[:, :, self._number]
        restarts = _keeps_starting(own)
        partners = np.zeros((len(restarts), len(self._neighbours)), bool)
        theirs = settled[:, restarts][:, :, self._neighbours]
        partners[restarts] = _keeps_starting(theirs) & ~ever(theirs & own[:, restarts, None])
        return restarts, partners

    def nearness(self, play: Play) -> Floats:
        restarts, partners = self._partners(play.settled)
        own = play.selected[-play.lengths[-1] :, :, self._number]
        changes = np.minimum((own[1:] != own[:-1]).sum(axis=0), 6)
        closeness = -np.abs(self.margin(play, self._number)) - (play.bids[:, self._number] <= 0)
        others = np.minimum(ever(play.settled)[:, self._neighbours].sum(axis=1), 1)
        nearness = restarts * (1 + others) + changes / 6 + np.round(closeness, 1) / 4
        return np.where(partners.any(axis=1), SHOWN, nearness)

    def _group(self, history: History) -> list[int]:
        _, partners = self._partners(self.search.trials.play_one(history).settled)
        return sorted([self._number, *self._neighbours[partners[0]].tolist()])

    def finding(self) -> Finding | None:
        modules, replayer = self.search.network.modules, self.search.replayer
        if family_of(modules[self._number]) in self._reported:
            return None
        history = self.shrunk()
        group = [modules[number] for number in self._group(history)]
        self._reported.update(map(family_of, group))
        names = [module.name for module in group]
        commitment, cured = self._cure(history, names)
        ran = replayer.replay(history)[-history.lengths[-1] // 2 :]
        keeper = cured or max(names, key=lambda name: sum(name in each for each in ran))
        spells = groupby(keeper in each for each in ran)
        longest = max(len(list(cycles)) for is_running, cycles in spells if is_running)
        wait = round_count(max(LEAST_WAIT, self.search.timing.settling))
        waited = history.lasting(wait)
        lasts = round_count(max(LEAST_WAIT, 2 * longest + 1))
        evidence = replayer.evidence(f"Stays with {keeper}", waited, Expect((keeper,), (), lasts))
        whys, scenario = evidence or (replayer.explain(names), None)
        message = f"{quoted_listing(names)} take turns for ever, {replayer.situation(history)}"
        hint = f"`Commitment {commitment}` ends it here" if cured else None
        others = labels((module.span, "takes turns with it") for module in group[1:])
        return Finding(CODE, names[0], message, group[0].span, whys, scenario, hint, others)

    def _cure(self, history: History, names: list[str]) -> tuple[float, str | None]:
        """A Commitment under which one of these keeps running, and that one."""
        network = self.search.network
        for commitment in (each for each in COMMITMENTS if each > network.parameters.commitment):
            held = replace(network, parameters=replace(network.parameters, commitment=commitment))
            ran = self.search.replayer.replay(history, Mind(held))[-history.lengths[-1] // 2 :]
            for name in names:
                if all(name in each for each in ran):
                    return commitment, name
        return 0.0, None


def _keeps_starting(selected: Flags) -> Flags:
    """Whether it starts in each half of these cycles."""
    starts = selected[1:] & ~selected[:-1]
    return ever(starts[: len(starts) // 2]) & ever(starts[len(starts) // 2 :])


def find(search: Search) -> Iterator[Finding]:
    allowed = np.array([search.allows(module.span, CODE) for module in search.network.modules])
    reported: set[str] = set()
    faults = [
        Dithers(search, number, allowed, reported) for number in np.flatnonzero(~allowed).tolist()
    ]
    return find_steady(search, faults, spans=4)
