"""Builds a situation from the network's own structure: the guidance of the search.

A sketch narrows some inputs to the landmarks at which chosen literals hold, and leaves the rest
open. What is asked for first wins, and a later request that contradicts it is dropped. So twenty
truths at once cost twenty steps, and not a million tries.
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

from ebnlang.check.inputs import USUAL_COSTS, Inputs
from ebnlang.check.relations import Relations, compared
from ebnlang.link.network import Condition, Literal

_Item = TypeVar("_Item")

# More rivals than this are hindered a few at a time, as each is seen to win.
MOST_HINDERED = 200


class Sketch:
    def __init__(self, relations: Relations, inputs: Inputs, random: Random) -> None:
        self._relations, self._inputs, self._random = relations, inputs, random
        self._network = relations.network
        self._draw: Callable[[object], float] = lambda _: random.random()
        self.allowed: dict[int, int] = {}  # by input: a set of its landmarks
        self.latches: list[Literal] = []  # those that may have been set in an earlier phase
        self.steps = 0  # the work done, for the budget
        self._wishes: list[Literal] = []
        self._raised: set[int] = set()

    def maybe(self, chance: float = 0.5) -> bool:
        return self._random.random() < chance

    def one_of(self, items: Sequence[_Item]) -> _Item:
        return self._random.choice(items)

    def shuffled(self, items: Sequence[_Item], most: int | None = None) -> list[_Item]:
        if most is not None and len(items) > most:
            return self._random.sample(items, most)
        return sorted(items, key=self._draw)

    def need(self, literals: Iterable[Literal], wholly: bool = True) -> bool:
        """Make all of these true, or at least not false; or else change nothing."""
        narrowed: dict[int, int] = {}
        later = []
        for literal in literals:
            self.steps += 1
            column, whole, partial = self._inputs.region(literal)
            can_wait = not wholly or self._inputs.is_latch(literal)
            so_far = narrowed.get(column, self.allowed.get(column, -1))
            narrowed[column] = so_far & (partial if can_wait else whole)
            if not narrowed[column]:
                return False
            later += [literal] * can_wait
        self.allowed |= narrowed
        self._wishes += later
        self.latches += filter(self._inputs.is_latch, later)
        return True

    def want(self, literals: Iterable[Literal]) -> bool:
        """Make them partly true now, and wholly if nothing later stands in the way."""
        return self.need(literals, wholly=False)

    def finish(self, chance: float = 1.0) -> None:
        """Make wholly true what was wanted, each with this chance."""
        for literal in self.shuffled(self._wishes):
            if self.maybe(chance):
                self.complete(literal)

    def complete(self, literal: Literal) -> None:
        """Make it wholly true, if what was asked for so far allows that."""
        column, whole, _ = self._inputs.region(literal)
        if narrowed := self.allowed.get(column, -1) & whole:
            self.allowed[column] = narrowed

    def meet(self, condition: Condition, wholly: bool = True) -> bool:
        """Make one of its alternatives true."""
        return not condition or any(self.need(both, wholly) for both in self.shuffled(condition))

    def deny(self, condition: Condition) -> bool:
        """Make one literal of each alternative false."""
        denied = [
            any(self.need([literal.opposite]) for literal in self.shuffled(both))
            for both in condition
        ]
        return bool(condition) and all(denied)

    def raise_goal(self, goal: int) -> None:
        """Make a goal important."""
        self._raised.add(goal)
        its = self._network.goals[goal]
        self.meet(its.context, wholly=False)
        if isinstance(its.strength, str):
            self.need([compared(its.strength, ">=", 1.0 if self.maybe(0.8) else 0.5)])
        moods = [mood for mood in self._network.moods if its.name in dict(mood.strengths)]
        for mood in self.shuffled(moods, 2):
            if self.maybe():
                self.meet(mood.when, wholly=False)

    def lower_goals(self, goals: Iterable[int]) -> None:
        """Make these goals unimportant, but for any that `raise_goal` was called for."""
        for its in (self._network.goals[goal] for goal in goals if goal not in self._raised):
            if not self.deny(its.context) and isinstance(its.strength, str):
                self.need([compared(its.strength, "<=", 0.0)])

    def lower_other_goals(self) -> None:
        self.lower_goals(self.shuffled(range(len(self._network.goals))))

    def set_a_mood(self) -> None:
        if self._network.moods:
            self.meet(self.one_of(self._network.moods).when, wholly=False)

    def favour(self, module: int) -> None:
        """Make a module executable, and the next step on some way to an important goal."""
        self.want(self._relations.needs[module])
        seen = set()
        while module not in seen:
            seen.add(module)
            self._price(module, "<=", self.one_of(USUAL_COSTS[:2]))
            made = self.shuffled(self._relations.made(module))
            aims = [literal for literal in made if literal in self._relations.goal_numbers]
            onward = [literal for literal in made if self._relations.needers.get(literal)]
            if aims and (not onward or self.maybe(0.8)):
                for aim in aims if self.maybe() else aims[:1]:
                    self.raise_goal(self._relations.goal_numbers[aim])
                    self.want([aim.opposite])
            elif onward:
                needers = self._relations.needers[onward[0]]
                module = needers[int(len(needers) * self._random.random() ** 3)]
                self.want([onward[0].opposite])
                for need in self._relations.needs[module]:
                    if need != onward[0]:
                        self.want([need])

    def hinder(self, module: int) -> None:
        """Make a module not executable; or failing that, less wanted."""
        needs = self._relations.needs[module]
        if self.maybe(0.9) and self.deny((needs,)):
            return
        if needs and self.maybe():
            self.want([self.one_of(needs).opposite])
        self._price(module, ">=", USUAL_COSTS[-1])
        self.lower_goals(self._relations.cones[:, module].nonzero()[0].tolist())
        for literal in self._relations.made(module):
            self.need([literal])

    def promote(self, module: int, winners: Sequence[int]) -> None:
        """Do all that might make a module run. `winners` ran where it last came nearest."""
        self.favour(module)
        for winner in self.shuffled([each for each in winners if each != module], MOST_HINDERED):
            self.hinder(winner)
        if self.maybe(0.2):
            self.set_a_mood()
        if self.maybe():
            self.lower_other_goals()
        if self.maybe(0.3) and len(rivals := self._relations.rivals(module)):
            for rival in self.shuffled(range(len(rivals)), MOST_HINDERED):
                self.hinder(int(rivals[rival]))

    def _price(self, module: int, operator: str, number: float) -> None:
        if isinstance(cost := self._network.modules[module].cost, str):
            self.need([compared(cost, operator, number)])
