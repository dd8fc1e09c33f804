"""`stalls`: a goal that is never reached, in a world that does just what the effects say.

Either no start from scratch leads to it; or some start does not, though a way is open, no other
goal matters more, and the mind is busy with nothing else.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ebnlang.check.cone import Cone
from ebnlang.check.findings import MOST_FINDINGS, Finding, family_of
from ebnlang.check.hunt import MOST_HITS
from ebnlang.check.inputs import Floats
from ebnlang.check.search import Search
from ebnlang.check.shrink import simplest
from ebnlang.check.stall_findings import CODE, circle_of_needs, describe
from ebnlang.check.trials import Flags, History, Lengths
from ebnlang.check.world import End, Runs, World
from ebnlang.link.network import EPSILON
from ebnlang.source.wording import quoted_listing

FROM_SCRATCH, FROM_ANYWHERE = 24, 64  # starts for each goal, if the budget allows so many
# Effects come about by chance, so a start counts only if it stalls this many times running.
REPEATS = 8
# A run has stalled once nothing new has come about for some cycles: its patience.
FIRST_LOOK = 50  # the least patience, with which starts are first sifted
# Times that. Under `planned`, weariness takes some rounds to end a circle.
PATIENCE = {"local": 1, "planned": 4}
CONFIRMATION = 5  # times the patience, before a stall is reported


class _Case(NamedTuple):
    """What a start must show, beyond that it stalls."""

    is_needless: bool  # neither another goal nor other work explains the stall
    has_a_way: bool  # a random walk reaches the goal from there


NEVER_REACHED = _Case(is_needless=False, has_a_way=False)
MISSES_A_WAY = _Case(is_needless=True, has_a_way=True)
GOES_ROUND = _Case(is_needless=True, has_a_way=False)


class Stall:
    """The search for a start from which one goal stalls."""

    def __init__(self, search: Search, world: World, goal: int) -> None:
        self._search, self._world, self._number = search, world, goal
        self._goal = search.network.goals[goal]
        self._cone = Cone(search, goal)
        cooldown = max(module.cooldown for module in search.network.modules)
        self._first_look = max(FIRST_LOOK, 3 * search.timing.settling) + 2 * cooldown
        self._patience = self._first_look * PATIENCE[search.network.parameters.spreading]
        self.is_judged = False

    def _start(self, from_scratch: bool) -> Floats:
        """What no module brings about is mostly granted. From scratch, the rest is still to do."""
        search, sketch = self._search, self._search.sketch()
        relations, links = search.relations, search.relations.links
        sketch.meet(self._goal.context)
        sketch.need([self._goal.condition.opposite])
        sketch.raise_goal(self._number)
        if not from_scratch and self._cone.undoers and sketch.maybe():
            sketch.favour(sketch.one_of(self._cone.undoers))
        chance = sketch.one_of([1.0, 1.0, 0.7])
        for module in sketch.shuffled(self._cone.modules):
            if sketch.maybe(chance):
                sketch.need(need for need in relations.needs[module] if not links.servers(need))
        if sketch.maybe(0.7):
            sketch.lower_other_goals()
        sketch.finish()
        positions = search.fillings(4)[[0 if from_scratch else sketch.one_of(range(4))]]
        if from_scratch and sketch.maybe():
            positions[:, search.inputs.is_stock] = 0
        is_truth = search.inputs.is_truth
        positions[:, is_truth] = 2 * (positions[:, is_truth] > 1)
        search.impose(sketch, positions)
        start: Floats = search.inputs.values(positions)[0]
        return start

    def _run(self, starts: Floats, repeats: int, patience: int, at_random: bool = False) -> Runs:
        starts = np.repeat(starts, repeats, axis=0)
        return self._world.run(starts, self._number, patience, at_random)

    def _has_a_way(self, starts: Floats) -> Flags:
        ends = self._run(starts, REPEATS, self._patience, at_random=True).ends
        found: Flags = (ends == End.REACHED).reshape(-1, REPEATS).any(axis=1)
        return found

    def _stalls(self, case: _Case, starts: Floats, repeats: int, patience: int) -> Flags:
        runs = self._run(starts, repeats, patience)
        stalled = runs.ends == End.STALLED
        if case.is_needless:
            importance = runs.readings[:, self._search.reader.importance]
            stalled &= importance[:, self._number] >= importance.max(axis=1) - EPSILON
            is_elsewhere = (runs.looping & ~self._search.relations.cones[self._number]).any(axis=1)
            for row in np.flatnonzero(stalled & is_elsewhere):
                stalled[row] = not self._cone.is_open(runs.values[row])
        found: Flags = stalled.reshape(-1, repeats).all(axis=1)
        return found

    def _shows(self, case: _Case, values: Floats, _: Lengths) -> Flags:
        starts = np.where(np.isnan(values[0]), self._search.inputs.defaults, values[0])
        found = np.array([self._cone.is_open_at_first(start) for start in starts])
        if found.any():
            found[found] = self._stalls(case, starts[found], REPEATS, self._patience)
        if case != NEVER_REACHED and found.any():
            test = self._has_a_way if case.has_a_way else self._leaves_a_way
            found[found] = test(starts[found])
        return found

    def find(self) -> Finding | None:
        if circle := circle_of_needs(self._cone):
            return circle
        most = self._search.trials.capacity(4 * self._first_look)
        starts = np.array([self._start(True) for _ in range(min(FROM_SCRATCH, most // 2))])
        for patience in dict.fromkeys([self._first_look, self._patience]):
            ends = Counter(self._run(starts, 2, patience).ends.tolist())
            if ends[End.REACHED]:
                break
        self.is_judged = bool(ends[End.REACHED] or not ends[End.UNDECIDED])
        never_reached = ends[End.STALLED] and not ends[End.REACHED] + ends[End.UNDECIDED]
        if never_reached and (finding := self._report(NEVER_REACHED, starts)):
            return finding
        if not self._search.budget.left:
            return None
        others = [self._start(False) for _ in range(min(FROM_ANYWHERE, most))]
        starts = np.array([*starts, *others])
        starts = starts[self._stalls(MISSES_A_WAY, starts, 1, self._first_look)]
        finding = self._report(MISSES_A_WAY, starts)
        if finding or ends[End.REACHED]:
            return finding
        # It may need something in hand to get going at all, and then go round for ever.
        return self._report(GOES_ROUND, starts)

    def _leaves_a_way(self, starts: Floats) -> Flags:
        """Whether the goal is still open at the end of a run: a circle, and no dead end."""
        runs = self._run(starts, 1, self._first_look)
        return np.array([self._cone.is_open(values) for values in runs.values])

    def _report(self, case: _Case, starts: Floats) -> Finding | None:
        search = self._search
        if len(starts):
            starts = starts[self._shows(case, starts[None], ())]
        if not len(starts):
            return None
        clutter = (starts != search.inputs.defaults).sum(axis=1)
        with search.budget.for_a_finding():
            simple = starts[np.argsort(clutter, kind="stable")[:MOST_HITS]]
            return next(filter(None, (self._confirm(case, each[None]) for each in simple)), None)

    def _confirm(self, case: _Case, start: Floats) -> Finding | None:
        search, longer = self._search, CONFIRMATION * self._patience
        if not self._stalls(case, start, 8 * REPEATS, longer)[0]:
            return None
        case = case._replace(has_a_way=case.has_a_way or bool(self._has_a_way(start)[0]))
        shrunk = simplest(search, [History(start, (1,))], partial(self._shows, case), steady=True)
        for history in shrunk, History(start, (1,)):
            filled = np.where(np.isnan(history.values), search.inputs.defaults, history.values)
            if self._stalls(case, filled, REPEATS, longer)[0]:
                run = self._run(filled, 1, self._patience)
                if run.ends[0] == End.STALLED:
                    return describe(self._cone, history, run, case.has_a_way)
        return None


def find(search: Search) -> Iterator[Finding]:
    world, unjudged = World(search), []
    reported: set[str] = set()
    goals = [
        number
        for number, goal in enumerate(search.network.goals)
        if search.relations.servers(goal.condition) and not search.allows(goal.span, CODE)
    ]
    for place, number in enumerate(goals):
        goal = search.network.goals[number]
        if family_of(goal) in reported:
            continue
        if len(reported) == MOST_FINDINGS or not search.budget.left:
            unjudged.append(goal.name)
            continue
        # A few goals that are followed to the end tell more than many that are not.
        with search.budget.share(max(1 / (len(goals) - place), 0.25)):
            finding = (stall := Stall(search, world, number)).find()
        if finding:
            reported.add(family_of(goal))
            yield finding
        elif not stall.is_judged:
            unjudged.append(goal.name)
    if unjudged:
        search.notes.append(f"It could not tell whether {quoted_listing(unjudged, 'or')} stalls.")
