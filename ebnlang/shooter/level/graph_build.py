"""Builds the walk graph from a scan of the floors.

Each region of the lattice has a node. Joining the nodes of regions that touch triangulates every
surface; gates, triggers and the level's places add the rest. Every edge is simulated first.
"""

import math
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from ebnlang.shooter.common.body import HALF_HEIGHT, NEAR_CRUMB, STEP_HEIGHT
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.edge_check import Edge, EdgeChecker
from ebnlang.shooter.level.floor_scan import FloorScan
from ebnlang.shooter.level.graph import Graph, Position, Router
from ebnlang.shooter.level.kernels.lattice import cell_at
from ebnlang.shooter.level.kernels.level_arrays import (
    CENTRE,
    HALF_SPAN,
    IS_PAD,
    SPACING,
    Floats,
    Geometry,
    Ints,
    Lattice,
    Triple,
    triple,
)
from ebnlang.shooter.level.kernels.search import REGION_RADIUS, divide_into_regions
from ebnlang.source.progress import Progress

_GATES_TRIED = 4  # between two regions
_LEAST_SAVING = 400.0  # a second way through a trigger must save more than this
_NODES_TRIED = 24  # round a place

_Task = tuple[int, int, Ints]  # a node; another, or a trigger; and the rows that might join them
_DETOUR, _SLACK = 1.5, 350.0  # no edge is added if a known path is at most this much longer


def graph_of(
    geometry: Geometry, scan: FloorScan, places: list[Vector], progress: Progress
) -> Graph:
    """The places are its first nodes."""
    builder = _GraphBuilder(geometry, scan, places)
    borders = builder.borders()
    for stage, tasks, join in (
        ("Joining the floors", borders, builder.join_straight),
        ("Going round corners", borders, builder.join_by_gate),
        ("Trying teleporters and pads", builder.entrances(), builder.join_by_trigger),
        (
            "Trying jumps, drops and lifts",
            builder.between_regions(scan.gates),
            builder.join_by_gate,
        ),
    ):
        for done, task in enumerate(tasks):
            progress(stage, done, len(tasks))
            join(*task)
    for place in range(len(places)):
        builder.join_place(place, len(places))
    return builder.graph.finish()


class _PartialGraph:
    """The graph so far. It starts with a node for each place, and then one for each region."""

    def __init__(self, lattice: Lattice, places: list[Vector]) -> None:
        self._lattice = lattice
        count = len(lattice.locations)
        roomiest = np.argsort(-lattice.clearance, kind="stable").astype(np.int32)
        middles, seen, queue = (np.full(count, -1, np.int32) for _ in range(3))
        divide_into_regions(lattice, roomiest, middles, np.zeros(count), seen, queue)
        cells, regions = np.unique(middles, return_inverse=True)
        self.regions: Ints = (regions + len(places)).astype(np.int32)
        self.positions = [*map(self._position_near, places), *map(self.position_at, cells.tolist())]
        self._nodes = {position: node for node, position in enumerate(self.positions)}
        self._edges: dict[tuple[int, int], tuple[int, float]] = {}
        self._router = Router(len(self.positions))

    def position_at(self, cell: int) -> Position:
        return Position(triple(self._lattice.locations[cell]), int(cell))

    def _position_near(self, place: Vector) -> Position:
        cell = cell_at(self._lattice, at := triple(place))
        near = max(SPACING, STEP_HEIGHT)
        on_it = cell >= 0 and math.dist(at, self._lattice.locations[cell]) < near
        return Position(at, cell if on_it else -1)

    def connects(self, start: int, end: int, limit: float | None = None) -> bool:
        """Whether the edges so far lead there within the limit: by default, a slight detour."""
        if limit is None:
            straight = math.dist(self.positions[start].location, self.positions[end].location)
            limit = _DETOUR * straight + _SLACK
        return bool(self._router.search({start: 0.0}, end, limit)[0][end] <= limit)

    def _node_for(self, position: Position) -> int:
        """A position off the lattice is never shared, since it was checked for one approach."""
        if position.cell < 0 or position not in self._nodes:
            self._nodes[position] = len(self.positions)
            self.positions.append(position)
            self._router.add_node()
        return self._nodes[position]

    def join(self, first: int, between: list[Position], last: int, legs: list[Edge]) -> None:
        """Add an edge for each leg, and a node wherever two legs meet."""
        nodes = [first, *map(self._node_for, between), last]
        for (start, end), (kind, cost, _) in zip(pairwise(nodes), legs, strict=True):
            if start != end and (start, end) not in self._edges:
                self._edges[start, end] = kind, cost
                self._router.add_edge(start, end, cost)

    def finish(self) -> Graph:
        edges = np.array([(*ends, kind) for ends, (kind, _) in self._edges.items()], np.int32)
        return Graph(
            np.array([position.location for position in self.positions]),
            np.array([position.cell for position in self.positions], np.int32),
            edges.reshape(-1, 3),
            np.array([cost for _, cost in self._edges.values()]),
            self.regions,
        )


class _GraphBuilder:
    def __init__(self, geometry: Geometry, scan: FloorScan, places: list[Vector]) -> None:
        self._geometry, self._scan, self._lattice = geometry, scan, scan.lattice
        self._checker = EdgeChecker(geometry, scan.lattice)
        self.graph = _PartialGraph(scan.lattice, places)
        self._middles = np.array([position.location for position in self.graph.positions])

    def borders(self) -> list[_Task]:
        cells, directions = np.nonzero(self._lattice.walks >= 0)
        return self.between_regions(
            np.column_stack([cells, self._lattice.walks[cells, directions]])
        )

    def between_regions(self, pairs: Ints) -> list[_Task]:
        """Pairs of cells by their regions; the shortest and roomiest come first."""
        regions = self.graph.regions
        pairs = pairs[regions[pairs[:, 0]] != regions[pairs[:, 1]]]
        near, far = self._lattice.locations[pairs.T, :2]
        start, end = self._middles[regions[pairs.T], :2]
        way_round = np.hypot(*(start - near).T) + np.hypot(*(end - far).T)
        room = SPACING * self._lattice.clearance[pairs].sum(axis=1)
        return _grouped(regions[pairs], pairs, np.hypot(*(near - far).T) + way_round / 4 - room)

    def entrances(self) -> list[_Task]:
        cells, triggers = self._scan.entrances.T
        centres = self._geometry.triggers[triggers, CENTRE : CENTRE + 3]
        distances = np.linalg.norm(self._lattice.locations[cells] - centres, axis=1)
        return _grouped(np.column_stack([self.graph.regions[cells], triggers]), cells, distances)

    def join_straight(self, start: int, end: int, _: Ints) -> None:
        if edge := self._checker.walk(self.graph.positions[start], self.graph.positions[end]):
            self.graph.join(start, [], end, [edge])

    def join_by_gate(self, start: int, end: int, gates: Ints) -> None:
        graph = self.graph
        if graph.connects(start, end):
            return
        options = []
        for between in self._ways_through(gates):
            edges = self._legs([graph.positions[start], *between, graph.positions[end]])
            if edges:
                options.append((sum(edge.cost for edge in edges), between, edges))
                if not any(edge.misses for edge in edges):
                    break
        if options:
            _, between, edges = min(options)
            graph.join(start, between, end, edges)

    def _ways_through(self, gates: Ints) -> Iterator[list[Position]]:
        yield []
        for gate in gates[:: math.ceil(len(gates) / _GATES_TRIED)]:
            near, far = map(self.graph.position_at, gate)
            yield from ([near], [far], [near, far])

    def _legs(self, positions: list[Position]) -> list[Edge] | None:
        edges = []
        for start, end in pairwise(positions):
            if (edge := self._checker.leg(start, end)) is None:
                return None
            edges.append(edge)
        return edges

    def join_by_trigger(self, start: int, trigger: int, cells: Ints) -> None:
        graph, landings = self.graph, self._scan.exits[trigger]
        for end in dict.fromkeys(graph.regions[landings].tolist()):
            if self._geometry.triggers[trigger, IS_PAD] and graph.connects(start, end):
                continue
            landing = graph.position_at(landings[graph.regions[landings] == end][0])
            for near, far in product(
                (graph.positions[start], graph.position_at(cells[0])),
                (graph.positions[end], landing),
            ):
                aim = self._aim_at(trigger, Vector(*near.location))
                ride = self._checker.ride(near.location, aim, far.location)
                before = ride and self._checker.leg(graph.positions[start], near)
                after = before and self._checker.leg(far, graph.positions[end])
                if ride and before and after:
                    legs = [before, *ride, after]
                    limit = _LEAST_SAVING + sum(leg.cost for leg in legs)
                    if not graph.connects(start, end, limit):
                        graph.join(start, [near, Position(aim), far], end, legs)
                    break

    def _aim_at(self, trigger: int, start: Vector) -> Triple:
        """A bot turns away just before a crumb, so a teleporter's crumb lies beyond its middle."""
        row = self._geometry.triggers[trigger]
        centre = Vector(*row[CENTRE : CENTRE + 3])
        x, y, _ = centre + (centre - start).flat.unit * (0 if row[IS_PAD] else NEAR_CRUMB)
        height = start.z
        if abs(start.z - centre.z) >= row[HALF_SPAN] + HALF_HEIGHT - 1:
            height = centre.z + row[HALF_SPAN] * (start.z > centre.z) + HALF_HEIGHT / 2
        return triple(np.round((x, y, height), 2))

    def join_place(self, place: int, places: int) -> None:
        """Join a place to the regions round it, and failing those, to other places."""
        graph = self.graph
        distances = np.linalg.norm(self._middles - self._middles[place], axis=1)
        distances[:places] *= 2
        for node in np.argsort(distances)[1 : _NODES_TRIED + 1].tolist():
            for start, end in ((place, node), (node, place)):
                ends = graph.positions[start], graph.positions[end]
                edge = distances[node] < 2 * REGION_RADIUS and self._checker.walk(*ends)
                if edge or (not graph.connects(start, end) and (edge := self._checker.leg(*ends))):
                    graph.join(start, [], end, [edge])


def _grouped(keys: Ints, rows: Ints, badness: Floats) -> list[_Task]:
    """The rows of each pair of keys, best first; and the pairs in the order of their best."""
    order = np.lexsort((badness, keys[:, 1], keys[:, 0]))
    firsts = np.flatnonzero(np.diff(keys[order], axis=0, prepend=-1).any(axis=1))
    groups = sorted(np.split(order, firsts)[1:], key=lambda group: badness[group[0]])
    return [(int(keys[group[0], 0]), int(keys[group[0], 1]), rows[group]) for group in groups]
