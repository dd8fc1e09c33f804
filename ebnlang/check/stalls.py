"""`stalls`: a goal that is never reached, in a world that does just what the effects say.

Either no start from scratch leads to it; or some start does not, though a way is open, no other
goal matters more, and the mind is busy with nothing else.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from ebnlang.check.budget import CALL
from ebnlang.check.findings import MOST_FINDINGS, Finding, labels
from ebnlang.check.inputs import Floats
from ebnlang.check.search import Search
from ebnlang.check.shrink import simplest
from ebnlang.check.trials import Flags, History, Lengths
from ebnlang.check.world import End, Runs, World
from ebnlang.engine.explain.records import Explanation
from ebnlang.link.network import EPSILON, Expect, Literal, Module
from ebnlang.source.wording import quote, quoted_listing

CODE = "stalls"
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
        self.goal = search.network.goals[goal]
        self._cone = np.flatnonzero(search.ties.cones[goal]).tolist()
        cooldown = max(module.cooldown for module in search.network.modules)
        self._first_look = max(FIRST_LOOK, 3 * search.ties.settling) + 2 * cooldown
        self._patience = self._first_look * PATIENCE[search.network.parameters.spreading]
        self.is_judged = False

    @cached_property
    def _needs(self) -> list[Literal]:
        return list(dict.fromkeys(n for each in self._cone for n in self._search.ties.needs[each]))

    def _start(self, from_scratch: bool) -> Floats:
        """What no module brings about is mostly granted. From scratch, the rest is still to do."""
        search, sketch = self._search, self._search.sketch()
        ties, links = search.ties, search.ties.links
        sketch.meet(self.goal.context)
        sketch.need([self.goal.condition.opposite])
        sketch.press(self._number)
        if not from_scratch and self._spoilers and sketch.maybe():
            sketch.favour(sketch.one_of(self._spoilers))
        odds = sketch.one_of([1.0, 1.0, 0.7])
        for module in sketch.shuffled(self._cone):
            if sketch.maybe(odds):
                sketch.need(need for need in ties.needs[module] if not links.servers(need))
        if sketch.maybe(0.7):
            sketch.hush_the_rest()
        sketch.finish()
        positions = search.fillings(4)[[0 if from_scratch else sketch.one_of(range(4))]]
        is_truth = search.inputs.is_truth
        positions[:, is_truth] = 2 * (positions[:, is_truth] > 1)
        search.impose(sketch, positions)
        start: Floats = search.inputs.values(positions)[0]
        return start

    @cached_property
    def _spoilers(self) -> list[int]:
        """The modules that undo something which a step towards the goal needs."""
        ties = self._search.ties
        return sorted({module for need in self._needs for module in ties.servers(need.opposite)})

    def _is_open(self, values: Floats) -> bool:
        """Whether there would be a way from here, if nothing were ever undone."""
        search, ties = self._search, self._search.ties
        search.budget.spend(CALL * (3 * len(self._needs) + len(self._cone)))
        lacking = {need for need in self._needs if not self._holds(need, values)}
        waits = {each: len(lacking.intersection(ties.needs[each])) for each in self._cone}
        ready = [each for each in self._cone if not waits[each]]
        while ready:
            for made in ties.made(module) if ties.fits[module := ready.pop()] else ():
                if made == self.goal.condition:
                    return True
                for needer in ties.needers.get(made, ()) if made in lacking else ():
                    if needer in waits:
                        waits[needer] -= 1
                        ready += [needer] * (not waits[needer])
                lacking.discard(made)
        return False

    def _holds(self, literal: Literal, values: Floats) -> bool:
        inputs = self._search.inputs
        return bool(inputs.truth(literal, values[inputs.column(literal)]) > 0)

    def _run(self, starts: Floats, repeats: int, patience: int, at_random: bool = False) -> Runs:
        starts = np.repeat(starts, repeats, axis=0)
        goals = np.full(len(starts), self._number)
        return self._world.run(starts, goals, patience, at_random)

    def _has_a_way(self, starts: Floats) -> Flags:
        ends = self._run(starts, REPEATS, self._patience, at_random=True).ends
        found: Flags = (ends == End.REACHED).reshape(-1, REPEATS).any(axis=1)
        return found

    def _stalls(self, starts: Floats, needlessly: bool, repeats: int, patience: int) -> Flags:
        runs = self._run(starts, repeats, patience)
        stalled = runs.ends == End.STALLED
        if needlessly:
            importance = runs.readings[:, self._search.reader.importance]
            stalled &= importance[:, self._number] >= importance.max(axis=1) - EPSILON
            is_elsewhere = (runs.looping & ~self._search.ties.cones[self._number]).any(axis=1)
            for row in np.flatnonzero(stalled & is_elsewhere):
                stalled[row] = not self._is_open(runs.values[row])
        found: Flags = stalled.reshape(-1, repeats).all(axis=1)
        return found

    def _shows(self, needlessly: bool, has_a_way: bool, values: Floats, _: Lengths) -> Flags:
        starts = np.where(np.isnan(values[0]), self._search.inputs.defaults, values[0])
        found = np.array([self._is_open(start) for start in starts])
        if found.any():
            found[found] = self._stalls(starts[found], needlessly, REPEATS, self._patience)
        if has_a_way and found.any():
            found[found] = self._has_a_way(starts[found])
        return found

    def find(self) -> Finding | None:
        if circle := self._circle_of_needs():
            return circle
        most = self._search.trials.capacity(4 * self._first_look)
        starts = np.array([self._start(True) for _ in range(min(FROM_SCRATCH, most // 2))])
        for patience in dict.fromkeys([self._first_look, self._patience]):
            ends = Counter(self._run(starts, 2, patience).ends.tolist())
            if ends[End.REACHED]:
                break
        self.is_judged = bool(ends[End.REACHED] or not ends[End.UNDECIDED])
        if ends[End.STALLED] and not ends[End.REACHED] + ends[End.UNDECIDED]:
            finding = self._report(starts, needlessly=False)
            if finding:
                return finding
        if not self._search.budget.left:
            return None
        others = [self._start(False) for _ in range(min(FROM_ANYWHERE, most))]
        starts = np.array([*starts, *others])
        return self._report(
            starts[self._stalls(starts, True, 1, self._first_look)], needlessly=True
        )

    def _report(self, starts: Floats, needlessly: bool) -> Finding | None:
        search = self._search
        if len(starts):
            starts = starts[self._shows(needlessly, needlessly, starts[None], ())]
        if not len(starts):
            return None
        start = starts[(starts != search.inputs.defaults).sum(axis=1).argmin()][None]
        with search.budget.for_a_finding():
            return self._confirm(start, needlessly)

    def _confirm(self, start: Floats, needlessly: bool) -> Finding | None:
        search, longer = self._search, CONFIRMATION * self._patience
        if not self._stalls(start, needlessly, 8 * REPEATS, longer)[0]:
            return None
        has_a_way = needlessly or bool(self._has_a_way(start)[0])
        test = partial(self._shows, needlessly, has_a_way)
        shrunk = simplest(search, [History(start, (1,))], test, steady=True)
        for history in shrunk, History(start, (1,)):
            filled = np.where(np.isnan(history.values), search.inputs.defaults, history.values)
            if self._stalls(filled, needlessly, REPEATS, longer)[0]:
                return self._describe(history, self._run(filled, 1, self._patience), has_a_way)
        return None

    def _describe(self, start: History, run: Runs, has_a_way: bool) -> Finding | None:
        if run.ends[0] != End.STALLED:
            return None
        search, witness = self._search, self._search.witness
        situation = witness.situation(start).removeprefix("with ")
        message = f"{quote(self.goal.name)} is never reached from a start with {situation}: "
        states = np.array([values for values, _ in run.path])
        if not self._is_open(run.values[0]):
            return self._dead_end(message, states, run, has_a_way)
        witness.replay(History(states, (1,) * len(states)))
        looping = [search.network.modules[each] for each in np.flatnonzero(run.looping[0])]
        names = [module.name for module in looping]
        if len({selected.tobytes() for _, selected in run.path[-len(run.path) // 3 :]}) > 1:
            message += f"it goes round in a circle of {quoted_listing(names)}"
        elif names:
            message += f"in the end only {quoted_listing(names)} run{'s' * (len(names) == 1)}"
        else:
            message += "in the end nothing runs"
        whys = self._explain([*self._next_steps(run, names)[:1], *names])
        places = labels((module.span, "this runs, to no end") for module in looping)
        hint = "no way was found either; see that the effects say all that happens"
        if has_a_way:
            hint = "there is a way, so see what keeps its next step from running"
            hint += ", or try `Spreading planned`" * (not search.network.parameters.is_planned)
        return Finding(CODE, self.goal.name, message, self.goal.span, whys, None, hint, places)

    def _next_steps(self, run: Runs, running: list[str]) -> list[str]:
        """The idle steps towards the goal: first those that are able and of use, then its own."""
        search, ties = self._search, self._search.ties
        executability = run.readings[0, search.reader.executability]
        wanted = {*self._needs, self.goal.condition}
        able = [
            module
            for module in self._cone
            if executability[module]
            and any(p in wanted and not self._holds(p, run.values[0]) for p in ties.made(module))
        ]
        names = (
            search.network.modules[m].name for m in (*able, *ties.servers(self.goal.condition))
        )
        return [name for name in names if name not in running]

    def _explain(self, names: list[str]) -> tuple[Explanation, ...]:
        return self._search.witness.explain(names)

    def _dead_end(self, message: str, states: Floats, run: Runs, has_a_way: bool) -> Finding:
        search, witness = self._search, self._search.witness
        states = np.vstack([states, run.values])
        after = bisect_left(states, True, lo=1, key=lambda values: not self._is_open(values))
        fatal, lost = self._culprit(states[after - 1], states[after], run.path[after - 1][1])
        message += f"{quote(fatal.name)} undoes {quote(lost)}, and then no way is left"
        witness.replay(played := _merged(states[:after]))
        whys, scenario = self._explain([fatal.name]), None
        hint = "no way was found that avoids it; see that the effects say all that happens"
        if has_a_way:
            hint = f"give {quote(fatal.name)} a precondition that forbids the dead end"
            is_default = np.logical_and.accumulate(played.values == search.inputs.defaults)
            sparse = np.where(is_default, np.nan, played.values)
            then = np.where(
                played.values[-1:] == search.inputs.defaults, np.nan, played.values[-1:]
            )
            tries = [History(then, (cycles,)) for cycles in (1, 10, search.ties.settling)]
            title, expectation = f"Avoids {fatal.name}", Expect((), (fatal.name,))
            for history in *tries, History(sparse, played.lengths), played:
                if evidence := witness.evidence(title, history, expectation):
                    whys, scenario = evidence
                    break
        places = labels([(fatal.span, "this leads into the dead end")])
        return Finding(CODE, self.goal.name, message, self.goal.span, whys, scenario, hint, places)

    def _culprit(self, before: Floats, after: Floats, selected: Flags) -> tuple[Module, Literal]:
        """A module that ran in between, and what it undid that was the end of the way."""
        inputs, modules = self._search.inputs, self._search.network.modules
        lost = [p for p in self._needs if self._holds(p, before) and not self._holds(p, after)]

        def is_decisive(literal: Literal) -> bool:
            mended = after.copy()
            mended[inputs.column(literal)] = before[inputs.column(literal)]
            return self._is_open(mended)

        literal = max(lost, key=is_decisive)
        column = inputs.column(literal)

        def moves_it(module: Module) -> bool:
            columns = [inputs.column(effect.literal) for effect in module.effects]
            return column in columns + [inputs.columns[each.measure] for each in module.changes]

        return next(filter(moves_it, (modules[m] for m in np.flatnonzero(selected)))), literal

    def _circle_of_needs(self) -> Finding | None:
        """Each step waits for another. What a module undoes may be the game's to give at first."""
        search, ties = self._search, self._search.ties
        if ties.reach.is_reachable(self.goal) or search.allows(self.goal.span, "unreachable-goal"):
            return None
        modules = [search.network.modules[each] for each in self._cone]
        awaited = {need: module for module in modules for need in ties.reach.awaited(module)}
        if not awaited or any(need.negated or ties.servers(need.opposite) for need in awaited):
            return None
        if not all(ties.fits[self._cone]):
            return None
        message = (
            f"{quote(self.goal.name)} is never reached: its steps wait for one another "
            f"in a circle, for want of {quoted_listing(list(awaited))}"
        )
        places = labels((need.span, "this is never true") for need in awaited)
        hint = "add a module that can start without any of them"
        return Finding(CODE, self.goal.name, message, self.goal.span, hint=hint, labels=places)


def _merged(states: Floats) -> History:
    """From the inputs of each cycle."""
    firsts = np.flatnonzero([True, *(states[1:] != states[:-1]).any(axis=1)])
    return History(states[firsts], tuple(np.diff([*firsts, len(states)]).tolist()))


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
        if (goal.family or goal.name) in told:
            continue
        if len(told) == MOST_FINDINGS or not search.budget.left:
            unjudged.append(goal.name)
            continue
        # A few goals that are followed to the end tell more than many that are not.
        with search.budget.share(max(1 / (len(goals) - place), 0.25)):
            finding = (stall := Stall(search, world, number)).find()
        if finding:
            told.add(goal.family or goal.name)
            yield finding
        elif not stall.is_judged:
            unjudged.append(goal.name)
    if unjudged:
        search.notes.append(f"It could not tell whether {quoted_listing(unjudged, 'or')} stalls.")
