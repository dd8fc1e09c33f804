"""The walk graph: nodes, the directed edges between them, and searches along those."""

import math
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ebnlang.shooter.level.kernels.level_arrays import Floats, Ints, Triple
from ebnlang.shooter.level.kernels.search import Links, search


class EdgeKind(IntEnum):
    WALK = 0
    JUMP = 1
    DROP = 2
    SWIM = 3
    LIFT = 4
    PAD = 5
    TELEPORTER = 6


class Position(NamedTuple):
    """Where a node is or may be put. The cell is -1 off the lattice."""

    location: Triple
    cell: int = -1


class Graph(NamedTuple):
    locations: Floats
    cells: Ints  # a node's cell, or -1 if it is off the lattice
    edges: Ints  # start, end and EdgeKind
    costs: Floats  # in units of level ground
    regions: Ints  # for each cell, the node that a straight walk joins it to


class Router:
    """Finds cheapest ways, while edges are added or afterwards."""

    def __init__(self, nodes: int) -> None:
        firsts = np.full(nodes, -1, np.int32)
        self._links = Links(firsts, np.zeros(1, np.int32), np.zeros(1, np.int32), np.zeros(1))
        self._count = 0

    def add_node(self) -> None:
        self._links = self._links._replace(firsts=np.append(self._links.firsts, np.int32(-1)))

    def add_edge(self, start: int, end: int, cost: float) -> None:
        firsts, nexts, ends, costs = self._links
        edge = self._count
        if edge == len(nexts):
            nexts, ends, costs = np.tile(nexts, 2), np.tile(ends, 2), np.tile(costs, 2)
            self._links = Links(firsts, nexts, ends, costs)
        nexts[edge], ends[edge], costs[edge], firsts[start] = firsts[start], end, cost, edge
        self._count += 1

    def search(
        self,
        starts: dict[int, float],
        goal: int = -1,
        limit: float = math.inf,
        excluded: Iterable[int] = (),
    ) -> tuple[Floats, Ints]:
        """Each node's cost and the node before it, which hold as far as the goal or the limit."""
        nodes = len(self._links.firsts)
        costs: Floats = np.full(nodes, math.inf)
        parents: Ints = np.empty(nodes, np.int32)
        for node, cost in starts.items():
            costs[node] = cost
        for node in excluded:
            costs[node] = math.nan  # every comparison with NaN fails, so no path uses it
        search(self._links, costs, parents, np.empty((nodes + self._count, 2)), goal, limit)
        return costs, parents
