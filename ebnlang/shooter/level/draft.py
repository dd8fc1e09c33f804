"""A walk graph while it is woven: its nodes, and the edges proven so far."""

import math
from itertools import pairwise

import numpy as np

from ebnlang.shooter.common.body import STEP_HEIGHT
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.graph import Graph, Router, Stop
from ebnlang.shooter.level.kernels.lattice import cell_at
from ebnlang.shooter.level.kernels.layout import SPACING, Ints, Lattice, triple
from ebnlang.shooter.level.kernels.search import divide
from ebnlang.shooter.level.proving import Proof

_DETOUR, _SLACK = 1.5, 350.0  # a known way that is at most this much longer serves as well


class Draft:
    """Starts with a node for each place, in their order, and then one for each region."""

    def __init__(self, lattice: Lattice, places: list[Vector]) -> None:
        self._lattice = lattice
        count = len(lattice.locations)
        roomiest = np.argsort(-lattice.clearance, kind="stable").astype(np.int32)
        middles, seen, queue = (np.full(count, -1, np.int32) for _ in range(3))
        divide(lattice, roomiest, middles, np.zeros(count), seen, queue)
        cells, regions = np.unique(middles, return_inverse=True)
        self.regions: Ints = (regions + len(places)).astype(np.int32)
        self.stops = [*map(self._stop_near, places), *map(self.stop_at, cells.tolist())]
        self._nodes = {stop: node for node, stop in enumerate(self.stops)}
        self._edges: dict[tuple[int, int], tuple[int, float]] = {}
        self._router = Router()
        self._router.add_nodes(len(self.stops))

    def stop_at(self, cell: int) -> Stop:
        return Stop(triple(self._lattice.locations[cell]), int(cell))

    def _stop_near(self, place: Vector) -> Stop:
        cell = cell_at(self._lattice, at := triple(place))
        on_it = cell >= 0 and math.dist(at, self._lattice.locations[cell]) < max(
            SPACING, STEP_HEIGHT
        )
        return Stop(at, cell if on_it else -1)

    def serves(self, start: int, end: int, limit: float | None = None) -> bool:
        """Whether the edges so far lead there within the limit: by default, a slight detour."""
        if limit is None:
            limit = (
                _DETOUR * math.dist(self.stops[start].location, self.stops[end].location) + _SLACK
            )
        return bool(self._router.search({start: 0.0}, end, limit)[0][end] <= limit)

    def node_for(self, stop: Stop) -> int:
        """Stops off the lattice are never shared: each is proven for one approach."""
        if stop.cell < 0 or stop not in self._nodes:
            self._nodes[stop] = len(self.stops)
            self.stops.append(stop)
            self._router.add_nodes(1)
        return self._nodes[stop]

    def join(self, nodes: list[int], legs: list[Proof]) -> None:
        """Add an edge between each node and the next."""
        for (start, end), (way, cost, _) in zip(pairwise(nodes), legs, strict=True):
            if start != end and (start, end) not in self._edges:
                self._edges[start, end] = way, cost
                self._router.add_edge(start, end, cost)

    def graph(self) -> Graph:
        edges = np.array([(*ends, way) for ends, (way, _) in self._edges.items()], np.int32)
        return Graph(
            np.array([stop.location for stop in self.stops]),
            np.array([stop.cell for stop in self.stops], np.int32),
            edges.reshape(-1, 3),
            np.array([cost for _, cost in self._edges.values()]),
            self.regions,
        )
