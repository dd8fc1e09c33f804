"""Builds the walk graph from a scan of the floors.

Each region of the lattice has a node. Joining the nodes of regions that touch triangulates every
surface; gates, triggers and the level's places add the rest. Every edge is simulated first.
"""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from ebnlang.shooter.common.body import STEP_HEIGHT
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.edge_check import Edge, EdgeChecker
from ebnlang.shooter.level.floor_scan import FloorScan
from ebnlang.shooter.level.geometry import open_movers
from ebnlang.shooter.level.graph import EdgeKind, Graph, Position, Router
from ebnlang.shooter.level.kernels.lattice import cell_at
from ebnlang.shooter.level.kernels.level_arrays import (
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
from ebnlang.shooter.level.kernels.slide_and_step import fall
from ebnlang.shooter.level.places import Item, Places
from ebnlang.shooter.level.trigger_aims import TriggerAims
from ebnlang.source.progress import Progress

_GATES_TRIED = 4  # between two regions
_LEAST_SAVING = 400.0  # a second way through a trigger must save more than this
_NODES_TRIED = 24  # round a place
_ENDS_TRIED = 6  # of a ride that is unlikely to work; the unsteered come first
_ANY_COST = 1e12
_LONGEST_CHAIN = 3  # of triggers that are steered into; those that are met anyway do not count
_WAYS_TO_A_HANGING_ITEM = 2  # by each pad
_FARTHEST_SWERVE = 300.0  # from a pad's own arc, for an item
# So high that no path leads through a hanging item: a way out of it works only after its way in.
_COST_OF_PASSING = 1e6
# No edge is added where a known path costs at most _DETOUR * the straight distance + _SLACK.
_DETOUR, _SLACK = 1.5, 350.0

_Task = tuple[int, int, Ints]  # a node; another, or a trigger; and the rows that might join them
_Approach = tuple[Position, list[Triple]]  # where a ride sets off from, and its aims in turn


def graph_of(geometry: Geometry, scan: FloorScan, places: Places, progress: Progress) -> Graph:
    """The places are its first nodes."""
    locations = [place.location for place in places.every()]
    builder = _GraphBuilder(geometry, scan, locations)
    borders, entrances = builder.borders(), builder.entrances()
    for stage, tasks, join in (
        ("Joining the floors", borders, builder.join_straight),
        ("Going round corners", borders, builder.join_by_gate),
        ("Trying teleporters and pads", entrances, builder.join_by_trigger),
        (
            "Trying jumps, drops and lifts",
            builder.between_regions(scan.gates),
            builder.join_by_gate,
        ),
        ("Trying one pad after another", entrances, builder.join_by_chain),
    ):
        for done, task in enumerate(tasks):
            progress(stage, done, len(tasks))
            join(*task)
    for node, place in enumerate(places.every()):
        if isinstance(place, Item) and place.hangs:
            builder.join_hanging(node, len(locations), entrances)
        else:
            builder.join_place(node, len(locations))
    for spawn in range(len(places.spawns)):
        builder.join_by_fall(spawn)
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
        self._movers = open_movers(geometry)
        self._aims = TriggerAims(geometry, self._movers, scan.lattice)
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
        distances = self._aims.distances(triggers, cells)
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
        """By its middle; or if that serves no landing, by its brink."""
        is_pad = self._geometry.triggers[trigger, IS_PAD]
        landings = list(self._landings(trigger).items())
        for find, tried in ((self._by_middle, landings), (self._by_brink, landings[:_ENDS_TRIED])):
            approaches, works = find(start, trigger, cells), False
            for end, landing in tried:
                if not (is_pad and self.graph.connects(start, end)):
                    works |= self._join_by_ride(start, approaches, end, landing)
            if works:
                return

    def join_by_chain(self, start: int, pad: int, cells: Ints) -> None:
        """Steer from a pad into further triggers, to get where nothing else leads."""
        chains: dict[int, list[Triple]] = {pad: []}
        for _ in range(_LONGEST_CHAIN - 1):
            for last, aims in list(chains.items()):
                for onward in self._scan.onward[last]:
                    if onward not in chains:
                        chains[onward] = [*aims, self._aims.middle_after(last, onward)]
        for last, later in list(chains.items())[1:]:
            firsts = self._by_middle(start, pad, cells)
            approaches = firsts + [(near, aims + later) for near, aims in firsts]
            for end, landing in self._landings(last).items():
                if not self.graph.connects(start, end, _ANY_COST):
                    self._join_by_ride(start, approaches, end, landing)

    def _join_by_ride(
        self, start: int, approaches: list[_Approach], end: int, landing: Position
    ) -> bool:
        """Whether a ride works. It is added only if it saves enough."""
        graph = self.graph
        for (near, aims), far in product(approaches, (graph.positions[end], landing)):
            ride = self._checker.ride(near.location, aims, far.location)
            before = ride and self._checker.leg(graph.positions[start], near)
            after = before and self._checker.leg(far, graph.positions[end])
            if ride and before and after:
                legs = [before, *ride, after]
                limit = _LEAST_SAVING + sum(leg.cost for leg in legs)
                if not graph.connects(start, end, limit):
                    graph.join(start, [near, *map(Position, aims), far], end, legs)
                return True
        return False

    def _landings(self, trigger: int) -> dict[int, Position]:
        """The regions where its traveller might land, each with a cell."""
        landings: dict[int, Position] = {}
        for cell in self._scan.exits[trigger].tolist():
            landings.setdefault(int(self.graph.regions[cell]), self.graph.position_at(cell))
        return landings

    def _by_middle(self, start: int, trigger: int, cells: Ints) -> list[_Approach]:
        nears = self.graph.positions[start], self.graph.position_at(cells[0])
        return [(near, [self._aims.middle(trigger, Vector(*near.location))]) for near in nears]

    def _by_brink(self, start: int, trigger: int, cells: Ints) -> list[_Approach]:
        node, nearest = self.graph.positions[start], self.graph.position_at(cells[0])
        ways = [
            (near, self._aims.mouth(trigger, Vector(*near.location))) for near in (nearest, node)
        ]
        ways += [(nearest, aim) for aim in self._aims.brinks(trigger, nearest.cell)]
        return [(near, [aim]) for near, aim in dict.fromkeys(ways)]

    def join_hanging(self, item: int, places: int, entrances: list[_Task]) -> None:
        """Join an item in the air to each flight, jump or drop that can pass through it."""
        graph, at = self.graph, self.graph.positions[item].location
        below, stands, _ = fall(self._geometry, self._movers, at)
        if stands and (cell := cell_at(self._lattice, below)) >= 0:
            floor = graph.position_at(cell)
            distances = np.linalg.norm(self._middles[places:] - at, axis=1)
            for start in (places + np.argsort(distances)[:_NODES_TRIED]).tolist():
                if not graph.connects(start, item):
                    self._join_through(start, [graph.positions[start]], item, floor)
        ways: Counter[int] = Counter()
        for start, trigger, cells in entrances:
            if ways[trigger] >= _WAYS_TO_A_HANGING_ITEM:
                continue
            if self._aims.nearest_pass(trigger, at) < _FARTHEST_SWERVE:
                landings = list(self._landings(trigger).values())
                approaches = self._by_middle(start, trigger, cells)
                approaches += self._by_brink(start, trigger, cells)
                ways[trigger] += any(
                    self._join_through(start, [near, Position(aim)], item, far)
                    for far in landings[:_ENDS_TRIED]
                    for near, (aim,) in approaches
                )

    def _join_through(self, start: int, way: list[Position], item: int, far: Position) -> bool:
        graph, end = self.graph, int(self.graph.regions[far.cell])
        near, *aims = (position.location for position in [*way, graph.positions[item]])
        whole = self._checker.passage(near, aims, far.location)
        before = whole and self._checker.leg(graph.positions[start], way[0])
        after = before and self._checker.leg(far, graph.positions[end])
        if not (whole and before and after):
            return False
        approach = [Edge(EdgeKind.WALK, math.dist(near, aim)) for aim in aims[:-1]]
        graph.join(start, way, item, [before, *approach, whole])
        kind = whole.kind if approach else EdgeKind.DROP
        graph.join(item, [far], end, [Edge(kind, _COST_OF_PASSING), after])
        return True

    def join_by_fall(self, spawn: int) -> None:
        """Join a spawn that is in or above a trigger to where that takes a body."""
        graph, at = self.graph, self.graph.positions[spawn].location
        if (trigger := fall(self._geometry, self._movers, at)[2]) in self._scan.exits:
            for end in self._landings(trigger):
                if edge := self._checker.passage(at, [at], graph.positions[end].location):
                    graph.join(spawn, [], end, [edge])
                    return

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
