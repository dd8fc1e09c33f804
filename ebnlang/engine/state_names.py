"""The names of the rows in each array of the state. Snapshots and `adopt` follow from these."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels.bundle import RowsOf
from ebnlang.engine.kernels.state import FRESH, STATE
from ebnlang.engine.kernels.tables import ACTIVATION_LIMIT
from ebnlang.engine.lowering import cooling_modules, latches_of
from ebnlang.link.network import Network
from ebnlang.source.names import fold

# Arrays of STATE, with their rows on the first axis. One agent's have no other axis.
StateArrays = Mapping[str, NDArray[Any]]


class Names(NamedTuple):
    kind: str  # as a message calls one
    of: Callable[[Network], list[str]]  # in the order of the rows


MODULES = Names("module", lambda network: [each.name for each in network.modules])
GOALS = Names("goal", lambda network: [each.name for each in network.goals])
RESOURCES = Names("resource", lambda network: [each.name for each in network.resources])
MODULES_WITHOUT_RESOURCES = Names(
    "module without resources",
    lambda network: [each.name for each in network.modules if not each.uses],
)
LATCHES = Names("latch", lambda network: [each.name for each in latches_of(network)])
COOLING_MODULES = Names(
    "module with a cooldown", lambda network: [each.name for each in cooling_modules(network)]
)


class Value(NamedTuple):
    what: str  # as a message calls one
    least: float = 0.0
    most: float = math.inf


ACTIVATION = Value("an activation", -ACTIVATION_LIMIT, ACTIVATION_LIMIT)
CYCLES = Value("a count of cycles")
FLAG = Value("a flag")  # 0 or 1; a snapshot lists the names that have 1
GOAL = Value("a goal")  # 1 + its number, or 0 for none; a snapshot has its name


class Part(NamedTuple):
    array: str  # of STATE
    names: tuple[Names, ...]  # with two, a row for each pair, and the first changes fastest
    value: Value
    since: int = 1  # the version of snapshots and of pickled crowds that added it
    sparse: bool = False  # a snapshot leaves out the rows that are as in a new mind


# By key of a snapshot. Parts that share an array take its rows in this order.
PARTS = {
    "activation": Part("activation", (MODULES, GOALS), ACTIVATION),
    "idle": Part("idle", (RESOURCES,), CYCLES),
    "private_idle": Part("idle", (MODULES_WITHOUT_RESOURCES,), CYCLES),
    "selected": Part("held", (MODULES,), FLAG, sparse=True),
    "trust": Part("trust", (MODULES,), Value("a trust", most=1.0), since=2),
    "failing": Part("failing", (MODULES,), CYCLES, since=2, sparse=True),
    "weariness": Part("weariness", (MODULES,), Value("a weariness"), since=2),
    "pursued": Part("pursued", (MODULES,), GOAL, since=2, sparse=True),
    "nearest": Part("nearest", (GOALS,), Value("a distance"), since=2, sparse=True),
    "peak": Part("peak", (GOALS,), Value("a pressure", most=1.0), since=2),
    "latched": Part("latched", (LATCHES,), FLAG, since=3, sparse=True),
    "cooling": Part("cooling", (COOLING_MODULES,), CYCLES, since=3, sparse=True),
}
VERSION = max(part.since for part in PARTS.values())


def version_of(state: StateArrays) -> int:
    """The oldest that can hold these arrays, so that older releases read all that they can."""
    return max(part.since for part in PARTS.values() if part.array in state)


class Layout:
    """Which row each of one network's names has."""

    def __init__(self, network: Network) -> None:
        kinds = {kind for part in PARTS.values() for kind in part.names}
        self.names = {kind: kind.of(network) for kind in kinds}
        self.rows: dict[str, NDArray[np.intp]] = {}  # by part, with an axis for each kind of name
        self._lengths: Counter[str] = Counter()
        for key, part in PARTS.items():
            shape = [len(self.names[kind]) for kind in part.names]
            numbers = np.arange(math.prod(shape)).reshape(shape, order="F")
            self.rows[key] = self._lengths[part.array] + numbers
            self._lengths[part.array] += numbers.size

    def fresh(self) -> StateArrays:
        """A new agent, with even the arrays that this network has no use for."""
        return {
            name: np.full(self._lengths[name], FRESH.get(name, 0), kind.dtype)
            for name, kind in STATE.items()
            if isinstance(kind, RowsOf)
        }


class Carrier:
    """Takes the state of whatever keeps its name from one network's rows to another's."""

    def __init__(self, old: Layout, new: Layout) -> None:
        kept = {kind: _kept(names, new.names[kind]) for kind, names in old.names.items()}
        self._moves = []
        for key, part in PARTS.items():
            was, now = zip(*(kept[kind] for kind in part.names), strict=True)
            sources, targets = old.rows[key][np.ix_(*was)], new.rows[key][np.ix_(*now)]
            self._moves.append((part, sources.ravel("F"), targets.ravel("F")))
        self._goals = np.zeros(1 + len(old.names[GOALS]), np.intp)
        self._goals[1 + kept[GOALS][0]] = 1 + kept[GOALS][1]

    def carry(self, source: StateArrays, target: StateArrays) -> None:
        """Other rows of `target` are left as they are."""
        for part, was, now in self._moves:
            if part.array in source and part.array in target:
                values = source[part.array][was]
                target[part.array][now] = self._goals[values] if part.value is GOAL else values


def _kept(old: Sequence[str], new: Sequence[str]) -> NDArray[np.intp]:
    """The old numbers of the names that are in both, and then their new numbers."""
    numbers = {fold(name): number for number, name in enumerate(old)}
    pairs = [(numbers[key], now) for now, key in enumerate(map(fold, new)) if key in numbers]
    return np.array(pairs, np.intp).reshape(-1, 2).T
