"""`never-wins`: a module that ran in no situation. Also the simplest one in which a module runs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ebnlang.check.findings import MOST_FINDINGS, Finding, family_of, labels
from ebnlang.check.hunt import PROGRESS, SHOWN, Fault, hunt
from ebnlang.check.inputs import Floats
from ebnlang.check.rounding import round_count
from ebnlang.check.search import Search
from ebnlang.check.shrink import simplest, trying
from ebnlang.check.sketch import Sketch
from ebnlang.check.trials import Flags, History, Lengths, Play, ever
from ebnlang.engine.explain.records import Explanation, Verdict
from ebnlang.link.network import Expect
from ebnlang.source.wording import counted, quote, quoted_listing

CODE = "never-wins"
# With fewer histories aimed at it, a module that did not run has not had a fair trial.
FAIR_TRIAL = 256
RESTARTS, RESTARTS_SHARE = 6, 0.15
NOT_EXECUTABLE = -3.0  # a nearness below any margin
# Shrinking may lose this much of the nearness.
SLACK = 20 * PROGRESS


class Wins(Fault):
    """A history in which a module runs."""

    generation, patience = 128, 4

    def __init__(self, search: Search, module: int) -> None:
        super().__init__(search)
        self.number, self.module = module, search.network.modules[module]
        self.any_run: History | None = None  # the first that it was seen to run at the end of

    def aim(self, now: Sketch, past: Sequence[Sketch], winners: Sequence[int]) -> None:
        now.promote(self.number, winners)
        rivals = self.search.relations.rivals(self.number)
        for sketch in past:
            # It may need activation that lingers, or a rival that is cooling down.
            if len(rivals) and sketch.maybe():
                move = sketch.one_of([sketch.favour, sketch.hinder])
                move(sketch.one_of(winners or rivals.tolist()))
            else:
                sketch.promote(self.number, ())

    def _counts_as_run(self, selected: Flags) -> Flags:
        return ever(selected)

    def nearness(self, play: Play) -> Floats:
        selected = play.selected[:, :, self.number]
        if self.any_run is None and selected.any():
            row = int(ever(selected).argmax())
            self.any_run = play.history(row).until(selected[:, row])
        executability = play.readings[-1, :, self.search.reader.executability.start + self.number]
        margin = self.margin(play, self.number) + 0.05 * executability
        margin = np.where(executability, margin, NOT_EXECUTABLE)
        return np.where(self._counts_as_run(selected), SHOWN, margin)

    def _is_as_near(self, play: Play) -> Flags:
        return np.greater_equal(self.nearness(play), self.best - SLACK)

    def shrink_nearest(self) -> None:
        """The module may run after all: in a simpler history, or in a rounder last phase."""
        assert self.nearest
        test = trying(self.search, self._is_as_near)
        history = simplest(self.search, [self.nearest], test, steady=True)
        self.nearest = history.lasting(round_count(history.lengths[-1]))
        self.nearness(self.search.trials.play_one(self.nearest))

    def finding(self, others: Sequence[str] = ()) -> Finding:
        """For a module that has not run."""
        assert self.nearest
        search, name = self.search, self.module.name
        message = f"{quote(name)} ran in no situation"
        message += f", nor did {quoted_listing(others)}" * bool(others)
        if excess := [use.resource for use in search.relations.reach.excesses(self.module)]:
            message += f": it uses more of {quoted_listing(excess)} than there is"
            return Finding(CODE, name, message, self.module.span)
        if self.best == NOT_EXECUTABLE:
            needs = quoted_listing(search.relations.needs[self.number])
            return Finding(CODE, name, f"{message}: no history made {needs} true", self.module.span)
        evidence = search.replayer.evidence(f"{name} can run", self.nearest, Expect((name,), ()))
        assert evidence  # a lone mind selects as a crowd does
        why, situation = evidence.explanations[0], search.replayer.situation(self.nearest)
        message += f"; it comes nearest {situation}, where {_obstacle(why)}"
        rival = search.network.modules[search.relations.numbers[why.rival]] if why.rival else None
        places = labels([(rival.span, "this runs instead")] if rival else [])
        return Finding(CODE, name, message, self.module.span, *evidence, labels=places)


class WinsAtLast(Wins):
    """A history in whose last cycle a module runs."""

    def _counts_as_run(self, selected: Flags) -> Flags:
        last: Flags = selected[-1]
        return last


class NeverWins(Wins):
    """A run in a history that was aimed at any other fault closes this one too."""

    @property
    def is_open(self) -> bool:
        return not self.search.trials.ran[self.number]


def _obstacle(why: Explanation) -> str:
    if why.verdict is Verdict.WAITS:
        return f"it waits for {quote(why.needed_by)}"
    if why.rival:
        return f"{quote(why.rival)} beats it"
    return f"it {'' if why.verdict is Verdict.LACKS_RESOURCE else 'is '}{why.verdict}"


def shapes(search: Search) -> list[Lengths]:
    settling = search.timing.settling
    pasts = [(), (settling,), (settling, 1), *search.timing.flickers]
    return [(*past, settling) for past in pasts]


def _yet_to_run(search: Search) -> list[NeverWins]:
    return [
        NeverWins(search, number)
        for number, module in enumerate(search.network.modules)
        if not search.trials.ran[number] and not search.allows(module.span, CODE)
    ]


def _hunt_hard(search: Search, faults: Sequence[Wins]) -> None:
    """A hunt can end at a near miss that leads nowhere, so it starts again while that is cheap."""
    hunt(search, faults, shapes(search))
    with search.budget.share(RESTARTS_SHARE):
        for _ in range(RESTARTS):
            hunt(search, faults, shapes(search))


def try_each(search: Search) -> list[Finding]:
    """Most modules run at the first attempt. This clears them before the budget is short."""
    hunt(search, _yet_to_run(search), shapes(search)[:1])
    return []


def find(search: Search) -> Iterator[Finding]:
    faults = _yet_to_run(search)
    _hunt_hard(search, faults)
    families, unjudged = defaultdict(list), []
    for fault in (each for each in faults if each.is_open):
        if fault.tried >= FAIR_TRIAL and search.timing.can_settle:
            families[family_of(fault.module)].append(fault)
        else:
            unjudged.append(fault)
    judged = list(families.values())
    for family in judged[:MOST_FINDINGS]:
        for fault in (each for each in family if each.is_open):
            fault.shrink_nearest()
            if fault.is_open:
                break
    for family in judged[:MOST_FINDINGS]:
        if losers := [fault for fault in family if fault.is_open]:
            yield losers[0].finding([fault.module.name for fault in losers[1:]])
    if more := [fault.module.name for family in judged[MOST_FINDINGS:] for fault in family]:
        search.notes.append(f"These did not run either: {quoted_listing(more)}.")
    if unsure := [fault.module.name for fault in unjudged if fault.is_open]:
        search.notes.append(
            f"{counted(len(unsure), 'module')} did not run, but had too short a trial to be "
            f"reported: {quoted_listing(unsure)}."
        )


def simplest_run(search: Search, module: int, cycles: int) -> History | Finding:
    """Steady inputs under which it runs in that cycle, if there are any; or else any history."""
    steady, at_all = WinsAtLast(search, module), Wins(search, module)
    with search.budget.share(0.4):
        waits = dict.fromkeys([cycles, max(cycles, round_count(search.timing.settling))])
        hunt(search, [steady], [(wait,) for wait in waits])
    if steady.hits:
        return simplest(search, steady.hits, trying(search, steady.shows), steady=True)
    _hunt_hard(search, [at_all])
    nearest = at_all if at_all.nearest else steady  # the budget may have left no room for `at_all`
    if not (at_all.any_run or steady.any_run):
        nearest.shrink_nearest()
    runs = at_all.hits or list(filter(None, [at_all.any_run, steady.any_run]))
    return simplest(search, runs, trying(search, at_all.shows)) if runs else nearest.finding()
