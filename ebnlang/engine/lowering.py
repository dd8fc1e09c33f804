"""Lowers a Network to the flat arrays that the kernels read. Nothing here imports numba."""

import math
import weakref
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.errors import RefusalError
from ebnlang.engine.kernels.tables import NO_SLOT, STRENGTHS, TABLES
from ebnlang.engine.sweep_order import stretches
from ebnlang.link.amounts import bound_of
from ebnlang.link.graph import PREDECESSOR, Inlet, LinkGraph, links_of
from ebnlang.link.network import Condition, Literal, Module, Network, Sensor, fits
from ebnlang.link.parameters import MOOD_FIELDS

Arrays = dict[str, NDArray[Any]]

# By the identity of a living network, since hashing one takes as long as lowering it.
_known: dict[int, Arrays] = {}


def tables_of(network: Network) -> Arrays:
    """The network's arrays. Nothing writes to them, so all its minds and crowds read one copy."""
    if not isinstance(network, Network):
        raise TypeError(f"expected a Network, such as ebnlang.load returns, not {network!r:.60}")
    if id(network) not in _known:
        remember_tables(network, lower(network))
    return _known[id(network)]


def remember_tables(network: Network, arrays: Arrays) -> None:
    _known[id(network)] = arrays
    weakref.finalize(network, _known.pop, id(network), None)


def lower(network: Network) -> Arrays:
    """The network as arrays, whose size is linear in its source however many links it has."""
    for kind, parts in ("goals", network.goals), ("modules", network.modules):
        if not parts:
            raise RefusalError(f"{network.name} has no {kind}, so it cannot be run")
    lowering = _Lowering(network)
    arrays = {name: np.zeros(len(lowering.rows[name]), dtype) for name, dtype in TABLES.items()}
    for name, array in arrays.items():
        # Filled in place, so that padding stays zero and a stored copy is reproducible.
        for index, field in enumerate(array.dtype.names or ()):
            array[field] = [row[index] for row in lowering.rows[name]]
        if not array.dtype.names:
            array[:] = lowering.rows[name]
    return arrays


def numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def tracked_propositions(network: Network) -> list[str]:
    """Those whose truth the kernels work out. Under `planned` they watch for goals being met."""
    goals = network.goals if network.parameters.is_planned else ()
    names = (*network.read_propositions, *(goal.condition.proposition for goal in goals))
    return list(dict.fromkeys(names))


def latches_of(network: Network) -> list[Sensor]:
    """The sensors that have a row of the state."""
    latches = [sensor for sensor in network.sensors if sensor.latch]
    tracked = set(tracked_propositions(network) if latches else ())
    return [sensor for sensor in latches if sensor.name in tracked]


def cooling_modules(network: Network) -> list[Module]:
    """Those that have a cooldown, and so a row of the state for it."""
    return [module for module in network.modules if module.cooldown]


def literal_numbers(network: Network) -> dict[Literal, int]:
    """Where the kernel keeps the truth of each literal."""
    return {
        Literal(name, negated): 2 * number + negated
        for number, name in enumerate(tracked_propositions(network))
        for negated in (False, True)
    }


class _Lowering:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.rows: dict[str, list[Any]] = {name: [] for name in TABLES}
        self.slots = numbered(network.givable)
        self.literals = literal_numbers(network)
        self.goals = numbered(goal.name for goal in network.goals)
        self._add_parameters()
        self._add_propositions()
        self._add_modules()
        if network.parameters.is_planned:
            self._add_steps()

    def _extend(self, table: str, rows: Iterable[Any]) -> tuple[int, int]:
        """Returns the range that the new rows take."""
        first = len(self.rows[table])
        self.rows[table] += rows
        return first, len(self.rows[table])

    def _add_literals(self, literals: Iterable[Literal]) -> tuple[int, int]:
        return self._extend("literals", (self.literals[literal] for literal in literals))

    def _add_condition(self, condition: Condition) -> tuple[int, int]:
        return self._extend("alternatives", map(self._add_literals, condition or ((),)))

    def _add_parameters(self) -> None:
        given = self.network.parameters
        options = {
            "gain": given.transfer_gain,
            "midpoint": given.transfer_midpoint,
            "commitment": given.commitment,
            "learning": given.learning,
            "identity": given.transfer == "identity",
            "anchored": given.transfer == "anchored",
            "minimum": given.logic == "minimum",
            "reactive": given.arbitration == "reactive",
            "by_priority": given.arbitration == "priority",
            "plenty": _has_plenty(self.network),
            "planned": given.is_planned,
            "one_at_a_time": _runs_one_at_a_time(self.network),
        }
        self.rows["options"].append([options[name] for name in TABLES["options"].names or ()])
        self.rows["settings"] += [getattr(given, field) for field in MOOD_FIELDS]
        for goal in self.network.goals:
            strength, slot = self._amount(goal.strength)
            if slot != NO_SLOT:
                self.rows["strengths"].append((len(self.rows["settings"]), slot))
            self.rows["settings"].append(strength)
            self.rows["goals"].append(self._add_condition(goal.context))
        for mood in self.network.moods:
            changes = [(MOOD_FIELDS.index(field), value) for field, value in mood.settings]
            changes += [(STRENGTHS + self.goals[goal], value) for goal, value in mood.strengths]
            when = self._add_condition(mood.when)
            self.rows["moods"].append((*when, *self._extend("changes", changes)))

    def _add_propositions(self) -> None:
        network = self.network
        sensors = {sensor.name: sensor for sensor in network.sensors}
        measures = set(network.measures)
        for name in self.slots:
            self.rows["slots"].append((-math.inf, math.inf) if name in measures else (0, 1))
        for number, name in enumerate(tracked_propositions(network)):
            slot, ramp = self.slots.get(name), (NO_SLOT, 0.0, 1.0)
            if slot is None:
                measure, sign, least, strict = bound_of(network.comparisons[name])
                slot = self.slots[measure]
                self.rows["comparisons"].append((sign, least, number, slot, strict))
            elif sensor := sensors.get(name):
                ramp = self.slots[sensor.measure], sensor.false_at, sensor.true_at
                if sensor.through:
                    points = self._extend("points", sensor.points)
                    self.rows["curves"].append((number, ramp[0], *points))
            self.rows["propositions"].append((slot, *ramp))
        for sensor in latches_of(network):
            number = self.literals[Literal(sensor.name)] // 2
            self.rows["latches"].append((number, self.slots[sensor.measure]))

    def _add_modules(self) -> None:
        modules = self.network.modules
        ranking = sorted(range(len(modules)), key=lambda number: -modules[number].priority)
        ranks = {number: rank for rank, number in enumerate(ranking)}
        claims = self._add_resources(ranks)
        self.rows["ranking"] += [(number, claims[number]) for number in ranking]
        links = links_of(self.network)
        needers = {} if self.network.parameters.is_planned else links.needers
        sources = _Sources(links, needers, numbered(module.name for module in modules))
        self.rows["pools"] += [self._extend("members", members) for members in sources.pools]
        for number, module in enumerate(modules):
            needs = self._add_literals(module.preconditions)
            inlets = self._add_inlets(links.inlets(module), number, sources)
            self.rows["modules"].append((*needs, *inlets, claims[number], ranks[number]))
            if module.cooldown:
                self.rows["cooldowns"].append((number, module.cooldown))

    def _add_resources(self, ranks: dict[int, int]) -> list[int]:
        """Returns each module's claim."""
        numbers = numbered(resource.name for resource in self.network.resources)
        supplies = [self._amount(resource.amount) for resource in self.network.resources]
        users = defaultdict(list)
        claims: dict[tuple[tuple[float, int], ...], int] = {}
        claim_of_module = []
        for number, module in enumerate(self.network.modules):
            uses = [(use.amount, numbers[use.resource]) for use in module.uses]
            if not uses:
                uses = [(1.0, len(supplies))]
                supplies.append((1.0, NO_SLOT))
            for amount, resource in uses:
                users[resource].append((amount, ranks[number]))
            claim_of_module.append(claims.setdefault(tuple(sorted(uses)), len(claims)))
        self.rows["claims"] += [self._extend("uses", claim) for claim in claims]
        for resource, supply in enumerate(supplies):
            its_users = self._extend("users", sorted(users[resource], reverse=True))
            self.rows["resources"].append((*supply, *its_users))
        return claim_of_module

    def _add_inlets(
        self, inlets: Iterable[Inlet], module: int, sources: "_Sources"
    ) -> tuple[int, ...]:
        """Returns the module's ranges of `effects` and of `goal_links`."""
        effects: dict[int, list[float]] = {}
        goal_links = []
        for kind, need, expectation, goal, _ in inlets:
            helps = kind == PREDECESSOR
            if goal:
                weights = (expectation, 0.0) if helps else (0.0, expectation)
                goal_links.append((*weights, self.goals[goal.name]))
            if (source := sources.needing(need, module)) != sources.nobody:
                opposite = self.literals[need] ^ helps
                row = effects.setdefault(opposite, [expectation, opposite, *[sources.nobody] * 2])
                row[2 if helps else 3] = source
        return *self._extend("effects", effects.values()), *self._extend("goal_links", goal_links)

    def _add_steps(self) -> None:
        links, modules = links_of(self.network), self.network.modules
        numbers = numbered(module.name for module in modules)
        rows: dict[str, int] = {}
        for names, loops in stretches(links):
            first = len(rows)
            for name in names:
                rows[name] = len(rows)
                self.rows["steps"].append(self._step(links, modules[numbers[name]], numbers[name]))
            self.rows["stretches"].append((first, len(rows), loops))
        self.rows["cooldown_steps"] += [
            (rows[each.name],) for each in cooling_modules(self.network)
        ]
        read = {*self.network.read_propositions, *(p.proposition for p in links.amounts.bounds)}
        self.rows["aims"] += [(self.literals[p], p.proposition in read) for p in links.goals]
        wanted = {*links.goals, *links.needers}
        self.rows["wanted"] += sorted((self.literals[p], bool(links.servers(p))) for p in wanted)

    def _step(self, links: LinkGraph, module: Module, number: int) -> tuple[Any, ...]:
        inlets = [inlet for inlet in links.inlets(module) if inlet.expectation > 0]
        made = [each for each in inlets if each.kind == PREDECESSOR]
        conflicts = [each for each in inlets if each.kind != PREDECESSOR]
        undone = {c.literal: c for c in conflicts if c.literal in links.needers}
        likeliest = max((each.expectation for each in made), default=0)
        needed, row = {*module.preconditions}, self.literals
        needs = [
            (row[p], bool(links.servers(p.opposite)), p in undone) for p in module.preconditions
        ]
        outcomes = [
            (_miss(m), row[m.literal], self._count(links, m), m.expectation == likeliest)
            for m in made
        ]
        undoings = [
            (each.expectation, row[p], self._count(links, each), p in needed)
            for p, each in undone.items()
        ]
        return (
            *self._amount(module.cost),
            number,
            *self._extend("needs", needs),
            *self._extend("outcomes", outcomes),
            *self._extend("undoings", undoings),
            any(conflict.goal for conflict in conflicts),
        )

    def _count(self, links: LinkGraph, inlet: Inlet) -> int:
        """The row of `counts` for an effect of the next step, if it follows from a change."""
        if inlet.step is None:
            return NO_SLOT
        need, amounts = inlet.literal, links.amounts
        bound = amounts.bounds[need] if inlet.kind == PREDECESSOR else amounts.where_lost(need)
        measure, sign, least, strict = bound
        row = self.slots[measure], sign, least, strict, inlet.step, _miss(inlet)
        return self._extend("counts", [(*row, len(self.rows["steps"]))])[0]

    def _amount(self, amount: float | str) -> tuple[float, int]:
        """A number, or the slot of the measure that gives it."""
        return (0.0, self.slots[amount]) if isinstance(amount, str) else (amount, NO_SLOT)


def _miss(inlet: Inlet) -> float:
    return 0.0 - math.log(inlet.expectation)


def _runs_one_at_a_time(network: Network) -> bool:
    """Whether every module uses some one resource, of which there is too little for any two."""
    used = defaultdict(list)
    for use in (use for module in network.modules for use in module.uses):
        used[use.resource].append(use.amount)
    return any(
        len(used[each.name]) == len(network.modules)
        and not isinstance(each.amount, str)
        and not fits(2 * min(used[each.name]), each.amount)
        for each in network.resources
    )


def _has_plenty(network: Network) -> bool:
    """Whether every module could run at once. A measured resource may always run short."""
    left = {
        each.name: 0.0 if isinstance(each.amount, str) else each.amount
        for each in network.resources
    }
    for module in network.modules:
        for use in module.uses:
            left[use.resource] -= use.amount
    return all(amount >= 0 for amount in left.values())


class _Sources:
    """Numbers the modules, then `nobody`, then the pools: each the maximum of earlier sources.

    Modules that need the same literal share a pool, so a cycle costs O(effects), not O(links).
    """

    def __init__(
        self, links: LinkGraph, needed: Mapping[Literal, list[Module]], modules: Mapping[str, int]
    ) -> None:
        self.nobody = len(modules)
        self.pools: list[list[int]] = []
        # By literal, and by the receiver that is left out of the pool: None for any other.
        self._sources: dict[tuple[Literal, int | None], int] = {}
        for literal, needers in needed.items():
            makers = *links.makers(literal), *links.makers(literal.opposite)
            if receivers := {module.name for module in makers}:
                own = [modules[each.name] for each in needers if each.name in receivers]
                others = [modules[each.name] for each in needers if each.name not in receivers]
                self._add(literal, own, others)

    def needing(self, literal: Literal, receiver: int) -> int:
        """The source for all that need the literal, but for the receiver."""
        everyone = self._sources.get((literal, None), self.nobody)
        return self._sources.get((literal, receiver), everyone)

    def _add(self, literal: Literal, own: list[int], others: list[int]) -> None:
        # No module links to itself. One that affects what it needs gets the pool of those before
        # it and the pool of those after it, which keeps the whole linear.
        before = [self._pool(others)]
        for number in own:
            before.append(self._pool([before[-1], number]))
        self._sources[literal, None] = before.pop()
        after = self.nobody
        for number in reversed(own):
            self._sources[literal, number] = self._pool([before.pop(), after])
            if before:
                after = self._pool([number, after])

    def _pool(self, sources: Sequence[int]) -> int:
        members = [source for source in sources if source != self.nobody]
        if len(members) < 2:
            return members[0] if members else self.nobody
        self.pools.append(members)
        return self.nobody + len(self.pools)
