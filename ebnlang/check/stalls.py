"""`stalls`: a goal that is never reached, in a world that does just what the effects say.

Either no start from scratch leads to it; or some start does not, though a way is open, no other
goal matters more, and the mind is busy with nothing else.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial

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
# Under `planned`, weariness takes some rounds to end a circle.
PATIENCE = {"local": 1, "planned": 4}  # times that of a first look
FIRST_LOOK = 50  # cycles, at the least
CONFIRMATION = 5  # times the patience


class Stall:
    def __init__(self, search: Search, world: World, goal: int) -> None:
        self._search, self._world, self._number = search, world, goal
        self._goal = search.network.goals[goal]
        self._cone = Cone(search, goal)
        cooldown = max(module.cooldown for module in search.network.modules)
        self._first_look = max(FIRST_LOOK, 3 * search.ties.settling) + 2 * cooldown
        self._patience = self._first_look * PATIENCE[search.network.parameters.spreading]
        self.is_judged = False

    def _start(self, from_scratch: bool) -> Floats:
        """What no module brings about is mostly granted. From scratch, the rest is still to do."""
        search, sketch = self._search, self._search.sketch()
        ties, links = search.ties, search.ties.links
        sketch.meet(self._goal.context)
        sketch.need([self._goal.condition.opposite])
        sketch.press(self._number)
        if not from_scratch and self._cone.spoilers and sketch.maybe():
            sketch.favour(sketch.one_of(self._cone.spoilers))
        odds = sketch.one_of([1.0, 1.0, 0.7])
        for module in sketch.shuffled(self._cone.modules):
            if sketch.maybe(odds):
                sketch.need(need for need in ties.needs[module] if not links.servers(need))
        if sketch.maybe(0.7):
            sketch.hush_the_rest()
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

    def _stalls(self, starts: Floats, needlessly: bool, repeats: int, patience: int) -> Flags:
        """It stalls `needlessly` if neither another goal nor other work explains that."""
        runs = self._run(starts, repeats, patience)
        stalled = runs.ends == End.STALLED
        if needlessly:
            importance = runs.readings[:, self._search.reader.importance]
            stalled &= importance[:, self._number] >= importance.max(axis=1) - EPSILON
            is_elsewhere = (runs.looping & ~self._search.ties.cones[self._number]).any(axis=1)
            for row in np.flatnonzero(stalled & is_elsewhere):
                stalled[row] = not self._cone.is_open(runs.values[row])
        found: Flags = stalled.reshape(-1, repeats).all(axis=1)
        return found

    def _shows(self, needlessly: bool, has_a_way: bool, values: Floats, _: Lengths) -> Flags:
        starts = np.where(np.isnan(values[0]), self._search.inputs.defaults, values[0])
        found = np.array([self._cone.is_open_at_first(start) for start in starts])
        if found.any():
            found[found] = self._stalls(starts[found], needlessly, REPEATS, self._patience)
        if (has_a_way or needlessly) and found.any():
            found[found] = (self._has_a_way if has_a_way else self._circles)(starts[found])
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
        if ends[End.STALLED] and not ends[End.REACHED] + ends[End.UNDECIDED]:
            finding = self._report(starts, needlessly=False, has_a_way=False)
            if finding:
                return finding
        if not self._search.budget.left:
            return None
        others = [self._start(False) for _ in range(min(FROM_ANYWHERE, most))]
        starts = np.array([*starts, *others])
        starts = starts[self._stalls(starts, True, 1, self._first_look)]
        finding = self._report(starts, needlessly=True, has_a_way=True)
        if finding or ends[End.REACHED]:
            return finding
        # It may take some capital to get going at all, and then go round for ever.
        return self._report(starts, needlessly=True, has_a_way=False)

    def _circles(self, starts: Floats) -> Flags:
        runs = self._run(starts, 1, self._first_look)
        return np.array([self._cone.is_open(values) for values in runs.values])

    def _report(self, starts: Floats, needlessly: bool, has_a_way: bool) -> Finding | None:
        search = self._search
        if len(starts):
            starts = starts[self._shows(needlessly, has_a_way, starts[None], ())]
        if not len(starts):
            return None
        clutter = (starts != search.inputs.defaults).sum(axis=1)
        with search.budget.for_a_finding():
            simple = starts[np.argsort(clutter, kind="stable")[:MOST_HITS]]
            return next(
                filter(None, (self._confirm(each[None], needlessly, has_a_way) for each in simple)),
                None,
            )

    def _confirm(self, start: Floats, needlessly: bool, has_a_way: bool) -> Finding | None:
        search, longer = self._search, CONFIRMATION * self._patience
        if not self._stalls(start, needlessly, 8 * REPEATS, longer)[0]:
            return None
        has_a_way = has_a_way or bool(self._has_a_way(start)[0])
        test = partial(self._shows, needlessly, has_a_way)
        shrunk = simplest(search, [History(start, (1,))], test, steady=True)
        for history in shrunk, History(start, (1,)):
            filled = np.where(np.isnan(history.values), search.inputs.defaults, history.values)
            if self._stalls(filled, needlessly, REPEATS, longer)[0]:
                run = self._run(filled, 1, self._patience)
                if run.ends[0] == End.STALLED:
                    return describe(self._cone, history, run, has_a_way)
        return None


def find(search: Search) -> Iterator[Finding]:
    world, unjudged = World(search), []
    told: set[str] = set()
    goals = [
        number
        for number, goal in enumerate(search.network.goals)
        if search.ties.servers(goal.condition) and not search.allows(goal.span, CODE)
    ]
    for place, number in enumerate(goals):
        goal = search.network.goals[number]
        if family_of(goal) in told:
            continue
        if len(told) == MOST_FINDINGS or not search.budget.left:
            unjudged.append(goal.name)
            continue
        # A few goals that are followed to the end tell more than many that are not.
        with search.budget.share(max(1 / (len(goals) - place), 0.25)):
            finding = (stall := Stall(search, world, number)).find()
        if finding:
            told.add(family_of(goal))
            yield finding
        elif not stall.is_judged:
            unjudged.append(goal.name)
    if unjudged:
        search.notes.append(f"It could not tell whether {quoted_listing(unjudged, 'or')} stalls.")
