"""Under `Spreading planned`, finds the way on which a module lies: its chain, lacks and cost.

The kernels keep only distances. A link is on a best way if its two ends differ by just what the
link adds, so the ways are found again by following such links.
"""

import math
from collections import deque
from collections.abc import Mapping
from functools import cache, cached_property
from heapq import nsmallest
from typing import NamedTuple

from ebnlang.engine.explain.local_shares import THE_GOAL
from ebnlang.engine.explain.records import Origin, Share
from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.ordering import EFFORT_WEIGHT, ON_THE_WAY
from ebnlang.engine.kernels.tables import MOSTLY, NO_SLOT
from ebnlang.engine.lowering import literal_numbers
from ebnlang.engine.mind_arrays import CycleNumbers
from ebnlang.link.graph import CONFLICT, PREDECESSOR
from ebnlang.link.network import EPSILON, Network
from ebnlang.syntax.fields import COST

# Following every chain to its end would cost modules squared.
LONGEST_WAY = 200


class _Step(NamedTuple):
    """A row of the table `steps`, with its ranges read out. Literals are numbers."""

    row: int
    cost: float
    measure: int
    needs: dict[int, int]  # each precondition's row of `toll`
    # Each of these ends with a literal, and its row of `counts` if it has one.
    outcomes: list[tuple[float, int, int]]  # the distance of the expectation
    undoings: list[tuple[float, int, int]]  # the expectation


class _Link(NamedTuple):
    """How a module's best way to one goal goes on."""

    source: int  # the next module on the way, or THE_GOAL
    literal: int  # what that needs of this module
    cost: float  # from this module on
    runs: int


class PlannedWiring:
    """The steps by module, and who makes and needs each literal. No cycle changes these."""

    def __init__(self, network: Network, tables: Bundle) -> None:
        self.modules = [module.name for module in network.modules]
        self.goals = [goal.name for goal in network.goals]
        self.literals = list(map(str, literal_numbers(network)))
        self.aims: list[int] = tables["aims"]["literal"].tolist()
        needs = tables["needs"]["literal"].tolist()
        outcomes = tables["outcomes"][["miss", "literal", "count"]].tolist()
        undoings = tables["undoings"][["expectation", "literal", "count"]].tolist()
        self.steps: dict[int, _Step] = {}
        for row, step in enumerate(tables["steps"]):
            self.steps[int(step["module"])] = _Step(
                row,
                float(step["cost"]),
                int(step["measure"]),
                {needs[need]: need for need in range(step["first_need"], step["end_need"])},
                outcomes[step["first_outcome"] : step["end_outcome"]],
                undoings[step["first_undoing"] : step["end_undoing"]],
            )
        self.makers: list[list[tuple[int, float, int]]] = [[] for _ in self.literals]
        self.needers: list[list[int]] = [[] for _ in self.literals]
        for module, each in sorted(self.steps.items()):
            for miss, literal, count in each.outcomes:
                self.makers[literal].append((module, miss, count))
            for literal in each.needs:
                self.needers[literal].append(module)


class PlannedShares:
    """Works out, for one cycle, only as much as is asked about."""

    def __init__(self, wiring: PlannedWiring, cycle: CycleNumbers) -> None:
        self._wiring, self._cycle = wiring, cycle
        self._links = cache(self._find_links)
        self._best_needers = cache(self._find_best_needers)

    def step_value(self, name: str, module: int) -> float:
        """The module's number in one of the kernels' arrays that go by step."""
        return self._cycle.plan[name][self._wiring.steps[module].row]

    def _miss(self, miss: float, count: int) -> float:
        return miss if count == NO_SLOT else self._cycle.plan["miss"][count]

    def _runs(self, count: int) -> int:
        return 1 if count == NO_SLOT else int(self._cycle.plan["runs"][count])

    def shares(self, module: int) -> tuple[Share, ...]:
        return tuple(self._share(module, goal) for goal in range(len(self._wiring.goals)))

    def _share(self, module: int, goal: int) -> Share:
        wiring, term = self._wiring, self._cycle.after[module][goal]
        name = wiring.goals[goal]
        if term == 0.0:
            return Share(name, 0.0, 0.0)
        if term < 0.0:
            return Share(name, term, 0.0, CONFLICT, name, (), Origin.GOAL)
        links, way = self._links(goal), [module]
        while (source := links[way[-1]].source) != THE_GOAL and len(way) <= LONGEST_WAY:
            way.append(source)
        needs = dict.fromkeys(literal for each in way for literal in wiring.steps[each].needs)
        link = links[module]
        return Share(
            name,
            term,
            carried=0.0,
            kind=PREDECESSOR,
            literal=wiring.literals[link.literal],
            chain=tuple(wiring.modules[each] for each in way[1:]),
            origin=Origin.GOAL if source == THE_GOAL else Origin.FAR,
            missing=tuple(wiring.literals[p] for p in needs if self._cycle.truth[p] <= MOSTLY),
            cost=link.cost + sum(self._costs[p] for p in wiring.steps[module].needs),
            runs=link.runs,
        )

    def _find_links(self, goal: int) -> dict[int, _Link]:
        """By module. The search is breadth-first, so it follows no loop of steps that cost 0."""
        wiring, cycle = self._wiring, self._cycle
        links: dict[int, _Link] = {}
        wants = {wiring.aims[goal]: 0.0}
        for module, step in wiring.steps.items():
            for literal, need in step.needs.items():
                offer = cycle.rests[module][goal] + cycle.plan["toll"][need]
                wants[literal] = min(offer, wants.get(literal, math.inf))
        queue = deque([(wiring.aims[goal], THE_GOAL, 0.0)])
        seen = {wiring.aims[goal]}
        while queue:
            literal, source, onward = queue.popleft()
            for module, least_miss, count in wiring.makers[literal]:
                rest, miss = cycle.rests[module][goal], self._miss(least_miss, count)
                effort = self.step_value("effort", module)
                if module in links or effort + (wants[literal] + miss) > rest:
                    continue
                cost = onward + self._runs(count) * self._own_cost(module)
                links[module] = _Link(source, literal, cost, self._runs(count))
                needs = wiring.steps[module].needs
                for need, row in needs.items():
                    is_best = rest + cycle.plan["toll"][row] <= wants[need] < math.inf
                    if is_best and need not in seen:
                        seen.add(need)
                        others = sum(self._costs[other] for other in needs if other != need)
                        queue.append((need, module, cost + others))
        return links

    def _own_cost(self, module: int) -> float:
        step = self._wiring.steps[module]
        given = step.cost if step.measure == NO_SLOT else self._cycle.given[step.measure]
        return COST.default if math.isnan(given) else max(given, 0.0)

    @cached_property
    def _costs(self) -> list[float]:
        """By literal, the cost of the best way to it: 0 if it holds, infinite if there is none."""
        wiring, truths, gaps = self._wiring, self._cycle.truth, self._cycle.plan["gap"]
        costs = [math.inf] * len(wiring.literals)
        unknown = {module: len(step.needs) for module, step in wiring.steps.items()}
        queue = deque(module for module, count in unknown.items() if not count)

        def settle(literal: int, cost: float) -> None:
            costs[literal] = cost
            for module in wiring.needers[literal]:
                unknown[module] -= 1
                if not unknown[module]:
                    queue.append(module)

        for literal, doubt in enumerate(self._cycle.plan["doubt"]):
            if truths[literal] > MOSTLY or doubt <= gaps[literal] < math.inf:
                settle(literal, 0.0)
        while queue:
            step = wiring.steps[module := queue.popleft()]
            through = self._with_needs("effort", module)
            for miss, literal, count in step.outcomes:
                made = through + self._miss(miss, count)
                if made <= gaps[literal] * (1 + EPSILON) < math.inf and costs[literal] == math.inf:
                    cost = self._runs(count) * self._own_cost(module)
                    cost += sum(costs[need] for need in step.needs)
                    if cost < math.inf:
                        settle(literal, cost)
        return costs

    def already_true(self, module: int) -> tuple[str, ...]:
        """The effects of this module that something needs, if all of them hold."""
        made = [literal for _, literal, _ in self._wiring.steps[module].outcomes]
        all_hold = all(self._cycle.plan["fade"][literal] == math.inf for literal in made)
        all_hold &= {*made}.isdisjoint(self._wiring.aims)
        return tuple(self._wiring.literals[literal] for literal in made if all_hold)

    def dead_ends(self, short: Mapping[int, str]) -> dict[int, tuple[str, str]]:
        """By module: a wanted step that it leads to, and what that lacks with no way to get it.

        `short` has the modules that need more of a resource than there is, each with its name.
        """
        wiring, cycle = self._wiring, self._cycle
        queue: deque[tuple[int, tuple[str, str]]] = deque()
        for module, step in wiring.steps.items():
            lacks = [wiring.literals[p] for p in step.needs if cycle.plan["gap"][p] == math.inf]
            lack = short.get(module) or next(iter(lacks), None)
            if lack and cycle.activation[module] > 0:
                cause = wiring.modules[module], lack
                queue += [(need, cause) for need in step.needs if wiring.literals[need] != lack]
        found: dict[int, tuple[str, str]] = {}
        seen = set()
        while queue:
            literal, cause = queue.popleft()
            if literal not in seen and cycle.truth[literal] <= MOSTLY:
                seen.add(literal)
                for maker, _, _ in wiring.makers[literal]:
                    if found.setdefault(maker, cause) is cause:
                        queue += [(need, cause) for need in wiring.steps[maker].needs]
        return found

    def undoing(self, module: int) -> tuple[str, str] | None:
        """The literal for whose sake this module is held back, and the step that needs it."""
        waits = self.step_value("waits", module)
        undelayed = self.step_value("effort", module) * EFFORT_WEIGHT
        if not waits and self.step_value("delayed", module) <= undelayed:
            return None
        threats = [
            (self._length(needer), literal, needer)
            for expectation, literal, count in self._wiring.steps[module].undoings
            if self._runs(count) == 1
            if expectation * self._cycle.truth[literal] > (MOSTLY if waits else 0.0)
            for needer in self._best_needers(literal, bool(waits))
            if needer != module
        ]
        if not threats:
            return None
        _, literal, needer = min(threats)
        return self._wiring.literals[literal], self._wiring.modules[needer]

    def _length(self, module: int) -> float:
        """Of the best whole way through a module, to any goal."""
        return self._with_needs("pull", module)

    def _with_needs(self, name: str, module: int) -> float:
        """That distance, with the module's risk and the distance of what it lacks."""
        value = self.step_value
        return value(name, module) + value("risk", module) + value("lack", module)

    def _find_best_needers(self, literal: int, on_the_way: bool) -> list[int]:
        """Two, since one may be the module that asks. Of equals, the nearer to running is first."""
        most, value = ON_THE_WAY if on_the_way else math.inf, self.step_value
        needers = (each for each in self._wiring.needers[literal] if value("lag", each) < most)
        return nsmallest(2, needers, lambda m: (round(self._length(m), 9), value("lack", m)))
