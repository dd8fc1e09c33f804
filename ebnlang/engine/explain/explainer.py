"""Works out what let a module run in a cycle, or what stopped it.

What `_CycleExplainer` reads of a cycle must also be in its fingerprints: see fingerprints.py.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from ebnlang.engine.explain.local_shares import LocalShares, LocalWiring, StrongestLink
from ebnlang.engine.explain.planned_shares import PlannedShares, PlannedWiring
from ebnlang.engine.explain.records import CycleExplanation, Edge, Explanation, Share, Verdict
from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.tables import BETA, DECAY, NO_SLOT, STRENGTHS, THETA
from ebnlang.engine.lowering import cooling_modules, literal_numbers, numbered
from ebnlang.engine.mind_arrays import CycleNumbers
from ebnlang.engine.spellings import Spellings
from ebnlang.link.network import EPSILON, Network, fits

# A module stutters if it runs one cycle in several, because each run resets its own threshold.
# One that has missed this many of its usual turns is no longer stuttering, but stopped.
MISSED_TURNS = 2


class Explainer:
    """Holds what every explanation of one network needs."""

    def __init__(self, network: Network, tables: Bundle) -> None:
        self.network = network
        is_planned = network.parameters.is_planned
        self.wiring = PlannedWiring(network, tables) if is_planned else LocalWiring(network)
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
        self.cooldowns = numbered(module.name for module in cooling_modules(network))
        slots = numbered(network.givable)
        # The measure of each literal that is a comparison, and its slot.
        self.compared = {
            str(literal): (comparison.measure, slots[comparison.measure])
            for literal in literals
            if (comparison := literal.comparison)
        }
        self._spellings = Spellings("module", self.wiring.modules)

    def for_cycle(
        self, cycle: CycleNumbers, links: Iterable[list[StrongestLink | None]] = ()
    ) -> "_CycleExplainer":
        if isinstance(self.wiring, LocalWiring):
            return _CycleExplainer(self, cycle, LocalShares(self.wiring, cycle, links))
        return _PlannedExplainer(self, cycle, PlannedShares(self.wiring, cycle))

    def explain(self, cycle: CycleNumbers, module: str) -> Explanation:
        return self.for_cycle(cycle).explain(self._spellings.number(module))

    def explain_all(
        self, cycle: CycleNumbers, links: Iterable[list[StrongestLink | None]] = ()
    ) -> CycleExplanation:
        modules = tuple(map(self.for_cycle(cycle, links).explain, range(len(self.wiring.modules))))
        if not cycle.has_run:
            return CycleExplanation(modules, {}, {}, {}, {})
        read = self.network.read_propositions  # the kernels keep these first
        return CycleExplanation(
            modules,
            dict(zip(read, cycle.truth[: 2 * len(read) : 2], strict=True)),
            dict(zip(self.wiring.goals, cycle.importance, strict=True)),
            dict(zip((mood.name for mood in self.network.moods), cycle.moods, strict=True)),
            dict(zip(self.wiring.goals, cycle.settings[STRENGTHS:], strict=True)),
        )


class _CycleExplainer:
    """Explains the modules of one cycle."""

    least_activation = EPSILON  # that counts as any

    def __init__(
        self, explainer: Explainer, cycle: CycleNumbers, finder: LocalShares | PlannedShares
    ) -> None:
        self.explainer = explainer
        self.cycle = cycle
        self.names = explainer.wiring.modules
        self.parameters = explainer.network.parameters
        self.reactive = self.parameters.arbitration == "reactive"
        self.finder = finder
        self.supply = [
            amount if slot == NO_SLOT else max(0.0, cycle.given[slot])
            for amount, slot in explainer.supplies
        ]

    def explain(self, module: int) -> Explanation:
        cycle = self.cycle
        if not cycle.has_run:
            goals = zip(self.explainer.wiring.goals, cycle.after[module], strict=True)
            kept = tuple(Share(goal, 0.0, carried) for goal, carried in goals)
            return Explanation(
                self.names[module],
                Verdict.NO_CYCLE,
                cycle.activation[module],
                kept,
                trust=cycle.trust[module],
            )
        weakest, weakest_truth = None, 1.0
        for name, literal in self.explainer.preconditions[module]:
            if weakest is None or cycle.truth[literal] < weakest_truth:
                weakest, weakest_truth = name, cycle.truth[literal]
        cooldown = self.explainer.cooldowns.get(self.names[module])
        compared = self.explainer.compared.get(weakest or "")
        held = self._held(module)
        threshold = 0.0 if held else cycle.threshold[self.explainer.claims[module]]
        verdict, details = self._verdict(module, threshold)
        shares = self.finder.shares(module)
        period = _observed_period(cycle, module)
        if period is None and verdict is Verdict.BELOW_THRESHOLD and "rival" not in details:
            period = _predicted_period(cycle, module, shares, self.reactive, self._inertia)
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
            trust=cycle.trust[module],
            cooling=0 if cooldown is None else int(cycle.cooling[cooldown]),
            reading=compared and (compared[0], cycle.given[compared[1]]),
            **details,
        )

    @property
    def _inertia(self) -> float:
        return self.cycle.settings[BETA]

    def _passes(self, module: int, threshold: float) -> bool:
        return self._value(module) > threshold + EPSILON

    def _waits(self, module: int) -> bool:
        return False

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
            if not fits(needed, self.supply[resource]):
                return Verdict.LACKS_RESOURCE, self._details(resource, needed, None)
        if not self.reactive and self.cycle.activation[module] <= self.least_activation:
            return Verdict.NOT_WANTED, {}
        if not self._passes(module, threshold):
            if not uses:
                return Verdict.BELOW_THRESHOLD, {}
            resource, needed = min(uses, key=lambda use: self.cycle.was_idle[use[0]])
            rival = self._takers[resource][0][0] if self._takers[resource] else None
            details = self._details(resource, needed, rival)
            if rival is not None and self._held(rival) and self._value(rival) < self._value(module):
                details["rival_edge"] = Edge.COMMITMENT
            return Verdict.BELOW_THRESHOLD, details
        if self._waits(module):
            return Verdict.WAITS, {}
        # The first to leave too little of one of its resources is the one that shut it out.
        _, rival, resource, needed = min(
            (self.cycle.turn[taker], taker, resource, needed)
            for resource, needed in uses
            for taker, left in self._takers[resource]
            if not fits(needed, left)
        )
        edge = {"rival_edge": self._edge(rival, module)}
        return Verdict.BEATEN, self._details(resource, needed, rival) | edge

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

    def _details(self, resource: int, needed: float, rival: int | None) -> dict[str, Any]:
        name = self.explainer.network.resources[resource].name
        details = {"resource": name, "needed": needed, "supply": self.supply[resource]}
        if rival is not None:
            details |= {"rival": self.names[rival], "rival_value": self._value(rival)}
        return details

    def _edge(self, rival: int, module: int) -> Edge:
        if self.parameters.arbitration == "priority":
            if self._held(rival) and not self._held(module):
                return Edge.COMMITMENT
        elif edge := self._edge_in_bids(rival, module):
            return edge
        modules = self.explainer.network.modules
        return Edge.PRIORITY if modules[rival].priority > modules[module].priority else Edge.ORDER

    def _edge_in_bids(self, rival: int, module: int) -> Edge | None:
        """None if their bids tie."""
        if self._bid(rival) <= self._bid(module) + EPSILON:
            return None
        stronger = self._value(rival) > self._value(module) + EPSILON
        only_rival_held = self._held(rival) and not self._held(module)
        return Edge.VALUE if stronger or not only_rival_held else Edge.COMMITMENT

    def _bid(self, module: int) -> float:
        return self._value(module) * (1.0 + self.parameters.commitment * self._held(module))


class _PlannedExplainer(_CycleExplainer):
    """Under `planned`, steps are put in order, and comparisons are relative."""

    least_activation = 0.0
    finder: PlannedShares

    def explain(self, module: int) -> Explanation:
        why = super().explain(module)._replace(planned=True)
        if not self.cycle.has_run:
            return why
        why = why._replace(weariness=self.finder.step_value("weariness", module))
        if why.verdict is Verdict.NOT_WANTED and (end := self._dead_ends.get(module)):
            return why._replace(needed_by=end[0], unreachable=end[1])
        if why.verdict is Verdict.NOT_WANTED:
            return why._replace(already=self.finder.already_true(module))
        is_held_back = why.verdict is Verdict.WAITS or why.rival_edge is Edge.SEQUENCE
        if is_held_back and (undoing := self.finder.undoing(module)):
            return why._replace(undoes=undoing[0], needed_by=undoing[1])
        return why

    @cached_property
    def _dead_ends(self) -> dict[int, tuple[str, str]]:
        resources = self.explainer.network.resources
        short = {
            module: resources[resource].name
            for module, uses in enumerate(self.explainer.uses)
            for resource, needed in uses
            if not fits(needed, self.supply[resource])
        }
        return self.finder.dead_ends(short)

    @property
    def _inertia(self) -> float:
        return 0.0

    def _passes(self, module: int, threshold: float) -> bool:
        if self.reactive:
            return super()._passes(module, threshold)
        return self.finder.step_value("bid", module) > 0.0

    def _waits(self, module: int) -> bool:
        return bool(self.finder.step_value("waits", module))

    def _edge_in_bids(self, rival: int, module: int) -> Edge | None:
        if self.reactive:
            return super()._edge_in_bids(rival, module)
        of, least = self.finder.step_value, 1.0 - EPSILON
        if of("bid", module) >= of("bid", rival) * least:
            return None
        if self._value(module) < self._value(rival) * least:
            return Edge.VALUE
        unheld = of("bid", rival) / (1.0 + self.parameters.commitment * self._held(rival))
        if of("bid", module) >= unheld * least:
            return Edge.COMMITMENT
        is_delayed = of("delay", module) > of("delay", rival) + EPSILON
        return Edge.SEQUENCE if is_delayed else Edge.READINESS


def _observed_period(cycle: CycleNumbers, module: int) -> int | None:
    """The cycles between its last two runs, if only the threshold kept them apart."""
    period: int = cycle.period[module]
    return period if period > 1 and cycle.since_run[module] <= MISSED_TURNS * period else None


def _predicted_period(
    cycle: CycleNumbers, module: int, shares: Iterable[Share], reactive: bool, inertia: float
) -> int | None:
    """The period that these inputs will give a module that has run once and now waits.

    A scenario fails at the first cycle that is missed, before any period can have been seen.
    """
    threshold, decay = cycle.settings[THETA], cycle.settings[DECAY]
    if not cycle.since_run[module] or decay < EPSILON or (inertia >= 1 and not reactive):
        return None
    settled = 1.0 if reactive else sum(share.term for share in shares) / (1 - inertia)
    fading = not reactive and settled < cycle.activation[module] - EPSILON
    shortfall = threshold + EPSILON - settled * cycle.executability[module]
    return None if fading or shortfall < 0 else int(shortfall / decay) + 2
