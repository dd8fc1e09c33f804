"""Works out what let a module run in a cycle, or what stopped it."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from ebnlang.engine.explain.cycle import Cycle
from ebnlang.engine.explain.records import CycleExplanation, Edge, Explanation, Share, Verdict
from ebnlang.engine.explain.shares import Tracer, Wiring
from ebnlang.engine.explain.stutter import foreseen_period, seen_period
from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.tables import EPSILON, NO_SLOT
from ebnlang.engine.lowering import literal_numbers, numbered
from ebnlang.engine.spellings import Spellings
from ebnlang.link.network import Network


class Explainer:
    """Holds what every explanation of one network needs."""

    def __init__(self, network: Network, tables: Bundle) -> None:
        self.network = network
        self.wiring = Wiring(network)
        self.indices = numbered(self.wiring.modules)
        self.claims: list[int] = tables["modules"]["claim"].tolist()
        self.supplies: list[tuple[float, int]] = tables["resources"][["amount", "measure"]].tolist()
        literals = literal_numbers(network)
        resources = numbered(resource.name for resource in network.resources)
        self.preconditions = [
            [(str(literal), literals[literal]) for literal in module.preconditions]
            for module in network.modules
        ]
        self.uses = [
            [(resources[use.resource], use.amount) for use in module.uses]
            for module in network.modules
        ]
        self._spellings = Spellings("module", self.indices)

    def explain(self, cycle: Cycle, module: str) -> Explanation:
        return _Inquiry(self, cycle).explain(self.indices[self._spellings[module]])

    def explain_all(self, cycle: Cycle) -> CycleExplanation:
        modules = tuple(map(_Inquiry(self, cycle).explain, self.indices.values()))
        if not cycle.has_run:
            return CycleExplanation(modules, {}, {}, {})
        return CycleExplanation(
            modules,
            dict(zip(self.network.read_propositions, cycle.truth[::2], strict=True)),
            dict(zip(self.wiring.goals, cycle.importance, strict=True)),
            dict(zip((mood.name for mood in self.network.moods), cycle.moods, strict=True)),
        )


class _Inquiry:
    """One cycle under examination."""

    def __init__(self, explainer: Explainer, cycle: Cycle) -> None:
        self.explainer = explainer
        self.cycle = cycle
        self.names = explainer.wiring.modules
        self.parameters = explainer.network.parameters
        self.reactive = self.parameters.arbitration == "reactive"
        self.tracer = Tracer(explainer.wiring, cycle)
        self.supply = [
            amount if slot == NO_SLOT else max(0.0, cycle.given[slot])
            for amount, slot in explainer.supplies
        ]

    def explain(self, module: int) -> Explanation:
        cycle = self.cycle
        if not cycle.has_run:
            goals = zip(self.explainer.wiring.goals, cycle.after[module], strict=True)
            kept = tuple(Share(goal, 0.0, carried) for goal, carried in goals)
            return Explanation(self.names[module], Verdict.NO_CYCLE, cycle.activation[module], kept)
        weakest, weakest_truth = None, 1.0
        for name, literal in self.explainer.preconditions[module]:
            if weakest is None or cycle.truth[literal] < weakest_truth:
                weakest, weakest_truth = name, cycle.truth[literal]
        held = self._held(module)
        threshold = 0.0 if held else cycle.threshold[self.explainer.claims[module]]
        verdict, particulars = self._verdict(module, threshold)
        shares = self.tracer.shares(module)
        period = seen_period(cycle, module)
        if period is None and verdict is Verdict.BELOW_THRESHOLD and "rival" not in particulars:
            period = foreseen_period(cycle, module, shares, self.reactive)
        return Explanation(
            self.names[module],
            verdict,
            cycle.activation[module],
            shares,
            cycle.executability[module],
            weakest,
            weakest_truth,
            self._value(module),
            threshold,
            held,
            self.reactive,
            period=period,
            **particulars,
        )

    def _value(self, module: int) -> float:
        factor = 1.0 if self.reactive else self.cycle.activation[module]
        return factor * self.cycle.executability[module]

    def _held(self, module: int) -> bool:
        return self.parameters.commitment > 0 and bool(self.cycle.was_selected[module])

    def _verdict(self, module: int, threshold: float) -> tuple[Verdict, dict[str, Any]]:
        if self.cycle.selected[module]:
            return Verdict.SELECTED, {}
        if self.cycle.executability[module] <= EPSILON:
            return Verdict.NOT_EXECUTABLE, {}
        uses = self.explainer.uses[module]
        for resource, needed in uses:
            if self.supply[resource] < needed - EPSILON:
                return Verdict.LACKS_RESOURCE, self._particulars(resource, needed, None)
        if not self.reactive and self.cycle.activation[module] <= EPSILON:
            return Verdict.NOT_WANTED, {}
        if self._value(module) <= threshold + EPSILON:
            if not uses:
                return Verdict.BELOW_THRESHOLD, {}
            resource, needed = min(uses, key=lambda use: self.cycle.was_idle[use[0]])
            rival = self._takers[resource][0][0] if self._takers[resource] else None
            particulars = self._particulars(resource, needed, rival)
            if rival is not None and self._held(rival) and self._value(rival) < self._value(module):
                particulars["rival_edge"] = Edge.COMMITMENT
            return Verdict.BELOW_THRESHOLD, particulars
        # The first to leave too little of one of its resources is the one that shut it out.
        _, rival, resource, needed = min(
            (self.cycle.turn[taker], taker, resource, needed)
            for resource, needed in uses
            for taker, left in self._takers[resource]
            if left < needed - EPSILON
        )
        edge = {"rival_edge": self._edge(rival, module)}
        return Verdict.BEATEN, self._particulars(resource, needed, rival) | edge

    @cached_property
    def _takers(self) -> dict[int, list[tuple[int, float]]]:
        """By resource: who took some, in their turn, and how much each left."""
        takers = defaultdict(list)
        left = self.supply.copy()
        selected = [module for module, ran in enumerate(self.cycle.selected) if ran]
        for module in sorted(selected, key=self.cycle.turn.__getitem__):
            for resource, amount in self.explainer.uses[module]:
                left[resource] -= amount
                takers[resource].append((module, left[resource]))
        return takers

    def _particulars(self, resource: int, needed: float, rival: int | None) -> dict[str, Any]:
        name = self.explainer.network.resources[resource].name
        particulars = {"resource": name, "needed": needed, "supply": self.supply[resource]}
        if rival is not None:
            particulars |= {"rival": self.names[rival], "rival_value": self._value(rival)}
        return particulars

    def _edge(self, rival: int, module: int) -> Edge:
        only_rival_held = self._held(rival) and not self._held(module)
        if self.parameters.arbitration == "priority":
            if only_rival_held:
                return Edge.COMMITMENT
        elif self._bid(rival) > self._bid(module) + EPSILON:
            stronger = self._value(rival) > self._value(module) + EPSILON
            return Edge.VALUE if stronger or not only_rival_held else Edge.COMMITMENT
        modules = self.explainer.network.modules
        return Edge.PRIORITY if modules[rival].priority > modules[module].priority else Edge.ORDER

    def _bid(self, module: int) -> float:
        return self._value(module) * (1.0 + self.parameters.commitment * self._held(module))
