"""The modules that lead to one goal, and whether they could still get there."""

from functools import cached_property

import numpy as np

from ebnlang.check.budget import CALL
from ebnlang.check.inputs import Floats
from ebnlang.check.search import Search
from ebnlang.link.network import Literal


class Cone:
    def __init__(self, search: Search, goal: int) -> None:
        self.search, self.goal = search, search.network.goals[goal]
        self.modules: list[int] = np.flatnonzero(search.relations.cones[goal]).tolist()
        needs = (need for module in self.modules for need in search.relations.needs[module])
        self.needs = list(dict.fromkeys(needs))

    @cached_property
    def undoers(self) -> list[int]:
        """The modules that undo something which one of these needs."""
        servers = self.search.relations.servers
        return sorted({module for need in self.needs for module in servers(need.opposite)})

    def holds(self, literal: Literal, values: Floats) -> bool:
        inputs = self.search.inputs
        return bool(inputs.truth(literal, values[inputs.column(literal)]) > 0)

    def is_open_at_first(self, start: Floats) -> bool:
        """A fresh mind's latch is not set unless its measure is at the end that sets it."""
        inputs = self.search.inputs
        latches = (need for need in self.needs if inputs.is_latch(need) and not need.negated)
        unset = {p for p in latches if inputs.truth(p, start[inputs.column(p)]) < 1}
        return self.is_open_without(self.lacking(start) | unset)

    def is_open(self, values: Floats) -> bool:
        return self.is_open_without(self.lacking(values))

    def lacking(self, values: Floats) -> set[Literal]:
        return {need for need in self.needs if not self.holds(need, values)}

    def is_open_without(self, lacking: set[Literal]) -> bool:
        """Whether the goal could be reached, if nothing were ever undone."""
        relations, lacking = self.search.relations, set(lacking)
        self.search.budget.spend(CALL * (3 * len(self.needs) + len(self.modules)))
        fitting = (module for module in self.modules if relations.fits[module])
        waits = {module: len(lacking.intersection(relations.needs[module])) for module in fitting}
        ready = [module for module, count in waits.items() if not count]
        while ready:
            made = relations.made(ready.pop())
            if self.goal.condition in made:
                return True
            for literal in lacking.intersection(made):
                lacking.remove(literal)
                for needer in filter(waits.__contains__, relations.needers.get(literal, ())):
                    waits[needer] -= 1
                    if not waits[needer]:
                        ready.append(needer)
        return False
