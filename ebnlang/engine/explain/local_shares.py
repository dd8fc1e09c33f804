"""Under `local`, finds the link that gave a module its term from a goal, and the chain behind it.

The kernel keeps only the size of the strongest term, since keeping its source would slow every
cycle for the sake of the few that are explained.
"""

from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from ebnlang.engine.explain.records import Origin, Share
from ebnlang.engine.kernels.tables import BETA, DELTA, GAMMA
from ebnlang.engine.lowering import literal_numbers, numbered
from ebnlang.engine.mind_arrays import CycleNumbers
from ebnlang.link.graph import CONFLICT, PREDECESSOR, Inlet, links_of
from ebnlang.link.network import EPSILON, Network

# Nobody reads further, and following every chain to its end would cost modules squared.
LONGEST_CHAIN = 12
THE_GOAL = -1  # in place of a module, as the source of a link


class _Inlet(NamedTuple):
    """An inlet of the link graph, with the numbers that the kernel's arrays give its parts."""

    kind: str
    literal: str  # what the sources need
    expectation: float
    goal: int | None
    needers: list[int]
    demand: int  # the literal whose truth scales the needers' terms


# The signed term, the module that it came from (or THE_GOAL), and the way in.
StrongestLink = tuple[float, int, _Inlet]


class LocalWiring:
    """The links into each module, which do not change from cycle to cycle."""

    def __init__(self, network: Network) -> None:
        self.parameters = network.parameters
        self.modules = [module.name for module in network.modules]
        self.goals = [goal.name for goal in network.goals]
        self.nothing = [Share(goal, 0.0, 0.0) for goal in self.goals]
        links, literals = links_of(network), literal_numbers(network)
        modules, goals = numbered(self.modules), numbered(self.goals)
        needers = {need: [modules[m.name] for m in group] for need, group in links.needers.items()}

        def with_numbers(inlet: Inlet) -> _Inlet:
            kind, need, expectation, goal, _ = inlet
            demand = literals.get(need.opposite if kind == PREDECESSOR else need, 0)
            served = goals[goal.name] if goal else None
            return _Inlet(kind, str(need), expectation, served, needers.get(need, []), demand)

        self.inlets = [[*map(with_numbers, links.inlets(module))] for module in network.modules]


class LocalShares:
    """Works out, for one cycle, only as much as is asked about."""

    def __init__(
        self,
        wiring: LocalWiring,
        cycle: CycleNumbers,
        links: Iterable[list[StrongestLink | None]] = (),
    ) -> None:
        """`links` has each module's strongest, by goal, if they are known."""
        self._wiring = wiring
        self._cycle = cycle
        self._links: dict[int, list[StrongestLink | None]] = dict(enumerate(links))
        self._senders: dict[str, list[tuple[int, int, float]]] = {}

    def shares(self, module: int) -> tuple[Share, ...]:
        inertia = self._cycle.settings[BETA]
        before, after = self._cycle.before[module], self._cycle.after[module]
        shares = []
        for goal, link in enumerate(self._strongest_links(module)):
            name = self._wiring.goals[goal]
            if link is None:
                kept = after[goal]
                shares.append(Share(name, 0.0, kept) if kept else self._wiring.nothing[goal])
                continue
            # The term is what the kernel added, so that the parts sum even at the clamp.
            carried = inertia * before[goal]
            _, source, inlet = link
            route = inlet.kind, inlet.literal, *self._chain(module, source, goal)
            shares.append(Share(name, after[goal] - carried, carried, *route))
        return tuple(shares)

    def _chain(self, module: int, source: int, goal: int) -> tuple[tuple[str, ...], Origin]:
        names = self._wiring.modules
        chain: tuple[str, ...] = ()
        while source != THE_GOAL:
            if source == module or names[source] in chain:
                return (*chain, names[source]), Origin.LOOP
            if len(chain) == LONGEST_CHAIN:
                return chain, Origin.FAR
            chain += (names[source],)
            had = self._cycle.before[source][goal]
            if had <= 0.0 and self._wiring.parameters.transfer == "sigmoid":
                return chain, Origin.LEAK
            link = self._strongest_links(source)[goal]
            if link is None or (link[0] > 0.0) != (had > 0.0):
                return chain, Origin.INERTIA
            source = link[1]
        return chain, Origin.GOAL

    def _strongest_links(self, module: int) -> list[StrongestLink | None]:
        if module in self._links:
            return self._links[module]
        cycle = self._cycle
        goals = len(cycle.importance)
        highest, lowest = [0.0] * goals, [0.0] * goals
        exciting: list[StrongestLink | None] = [None] * goals
        inhibiting = exciting.copy()
        for inlet in self._wiring.inlets[module]:
            is_conflict = inlet.kind == CONFLICT
            influence = -cycle.settings[DELTA] if is_conflict else cycle.settings[GAMMA]
            weight = influence * inlet.expectation
            offers = []
            if inlet.goal is not None:
                offers.append((weight, [(inlet.goal, THE_GOAL, cycle.importance[inlet.goal])]))
            if inlet.needers and cycle.truth[inlet.demand]:
                offers.append((weight * cycle.truth[inlet.demand], self._best_senders(inlet)))
            for factor, senders in offers:
                for goal, source, sent in senders:
                    term = factor * sent
                    if source == module:
                        continue
                    if term > highest[goal]:
                        highest[goal], exciting[goal] = term, (term, source, inlet)
                    elif term < lowest[goal]:
                        lowest[goal], inhibiting[goal] = term, (term, source, inlet)
        links = self._links[module] = [
            exciting[goal] if highest[goal] > EPSILON - lowest[goal] else inhibiting[goal]
            for goal in range(goals)
        ]
        return links

    def _best_senders(self, inlet: _Inlet) -> list[tuple[int, int, float]]:
        """By goal, the modules that could be the strongest source, and what they send.

        Those are the two at either extreme, since one of them may be the receiver itself.
        They are in the order of declaration, so that of equal links the first declared is found.
        """
        if inlet.literal not in self._senders:
            senders = self._senders[inlet.literal] = []
            sent = map(self._cycle.sent.__getitem__, inlet.needers)
            for goal, column in enumerate(zip(*sent, strict=True)):
                if any(column):
                    found = [*zip(column, inlet.needers, strict=True)]
                    if len(found) > 4:
                        highest = sorted(found, key=itemgetter(0), reverse=True)[:2]
                        found = sorted({*sorted(found)[:2], *highest}, key=itemgetter(1))
                    senders += [(goal, source, value) for value, source in found if value]
        return self._senders[inlet.literal]
