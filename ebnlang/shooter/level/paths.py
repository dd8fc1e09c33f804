"""Paths through the walk graph, smoothed so that a bot turns only where it must."""

import math
from itertools import dropwhile

import numpy as np
from numpy.typing import NDArray

from ebnlang.shooter.common.body import NEAR_CRUMB, has_reached
from ebnlang.shooter.level.edge_check import EdgeChecker
from ebnlang.shooter.level.graph import EdgeKind, Graph, Router
from ebnlang.shooter.level.kernels.lattice import cell_at, line_cost
from ebnlang.shooter.level.kernels.level_arrays import Geometry, Lattice, Triple, triple

LONGEST_LEG = 1500.0  # in cost; on a longer one a bot would time out as if stuck
WAYPOINT_SPACING = 420.0  # along the graph
_STRAIGHT_RUN_MARGIN = 1.1  # a straight run may cost this much more than the turns that it saves
_PATHS_TRIED = 5
_FARTHEST_STRAY = 300.0  # from a node, for a place that is off the lattice


class Planner:
    def __init__(self, geometry: Geometry, lattice: Lattice, graph: Graph, places: int) -> None:
        self._lattice, self._graph, self._router = lattice, graph, Router(len(graph.locations))
        self._checker = EdgeChecker(geometry, lattice)
        self._locations = [triple(at) for at in graph.locations.tolist()]
        self._places = graph.locations[:places]
        self._cells: list[int] = graph.cells.tolist()
        self._kinds = {(start, end): kind for start, end, kind in graph.edges.tolist()}
        self._walks: list[list[int]] = [[] for _ in self._cells]
        for (start, end, kind), cost in zip(graph.edges.tolist(), graph.costs, strict=True):
            self._router.add_edge(start, end, cost)
            if kind == EdgeKind.WALK:
                self._walks[start].append(end)
        # Load the checker's kernel now: few paths need it, so it would load in mid-game.
        self._checker.arrives(self._locations[0], self._locations[:1])

    def path(self, start: Triple, goal: Triple) -> list[int] | None:
        """The cheapest path, unless its first legs cannot be played from this very spot."""
        here, place = cell_at(self._lattice, start), self._place_at(goal, NEAR_CRUMB / 2)
        there = self._cells[place] if place >= 0 else cell_at(self._lattice, goal)
        if self._is_clear_run(
            here, there, min(math.dist(start, goal) * _STRAIGHT_RUN_MARGIN, LONGEST_LEG)
        ):
            return []
        last = place if place >= 0 else self._node_over(there, goal)
        starts, direct = self._starts(here, start), line_cost(self._lattice, here, there)[0]
        if direct < LONGEST_LEG:
            by_nodes = self._router.search(starts, last, direct)[0][last]
            by_nodes += line_cost(self._lattice, self._cells[last], there)[0]
            if direct <= by_nodes * _STRAIGHT_RUN_MARGIN and self._checker.arrives(start, [goal]):
                return []
        excluded: list[int] = []
        cheapest = None
        for _ in range(_PATHS_TRIED):
            if not (crumbs := self._cheapest(here, starts, last, excluded)):
                break
            if (
                place < 0
                and crumbs[1:]
                and self._is_clear_run(self._cells[crumbs[-2]], there, LONGEST_LEG)
            ):
                crumbs.pop()
            cheapest = cheapest or crumbs
            # A bot takes a crumb that is close as reached, even if it is round a corner.
            ahead = list(dropwhile(lambda node: has_reached(start, self._locations[node]), crumbs))
            if self._can_set_off(here, start, ahead, goal):
                return crumbs
            excluded.append(ahead[0] if ahead[1:] else crumbs[0])
        return [] if cheapest is None and direct < math.inf else cheapest

    def _cheapest(
        self, cell: int, starts: dict[int, float], last: int, excluded: list[int]
    ) -> list[int]:
        costs, parents = self._router.search(starts, last, excluded=excluded)
        if last < 0 or not costs[last] < math.inf:
            return []
        nodes = [last]
        while parents[nodes[-1]] >= 0:
            nodes.append(int(parents[nodes[-1]]))
        nodes.reverse()
        return self._smoothed(cell, nodes, costs[nodes].tolist())

    def _can_set_off(self, cell: int, start: Triple, ahead: list[int], goal: Triple) -> bool:
        if not ahead:
            return self._checker.arrives(start, [goal])
        if self._is_clear_run(cell, self._cells[ahead[0]], LONGEST_LEG):
            return True
        count = 3 if ahead[1:] and self._cells[ahead[1]] < 0 else 2  # a body cannot stop on a pad
        return self._checker.arrives(start, [self._locations[node] for node in ahead[:count]])

    def _place_at(self, at: Triple, within: float) -> int:
        distances = np.square(self._places - at).sum(axis=1)
        nearest = int(distances.argmin())
        return nearest if distances[nearest] <= within**2 else -1

    def _node_over(self, cell: int, at: Triple) -> int:
        if cell >= 0:
            return int(self._graph.regions[cell])
        distances = np.square((self._graph.locations - at) * (1, 1, 2)).sum(axis=1)
        distances[self._graph.cells < 0] = math.inf
        nearest = int(distances.argmin())
        return nearest if distances[nearest] <= _FARTHEST_STRAY**2 else -1

    def _starts(self, cell: int, at: Triple) -> dict[int, float]:
        """The nodes that a body can make for, with the cost of getting to each."""
        starts = {}
        if (node := self._node_over(cell, at)) >= 0:
            for onward in self._walks[node]:
                starts[onward] = line_cost(self._lattice, cell, self._cells[onward])[0]
            starts[node] = min(line_cost(self._lattice, cell, self._cells[node])[0], LONGEST_LEG)
        if (place := self._place_at(at, NEAR_CRUMB)) >= 0:
            starts[place] = NEAR_CRUMB
        return starts

    def _smoothed(self, cell: int, nodes: list[int], costs: list[float]) -> list[int]:
        """Leave out each node that a straight run with room on both sides can do without."""
        crumbs, spent = [], 0.0
        for index, node in enumerate(nodes[:-1]):
            onward = nodes[index + 1]
            budget = min((costs[index + 1] - spent) * _STRAIGHT_RUN_MARGIN, LONGEST_LEG)
            if self._kinds[node, onward] != EdgeKind.WALK or not self._is_clear_run(
                cell, self._cells[onward], budget
            ):
                crumbs.append(node)
                cell, spent = self._cells[node], costs[index]
        return [*crumbs, nodes[-1]]

    def _is_clear_run(self, start: int, end: int, budget: float) -> bool:
        cost, clearance = line_cost(self._lattice, start, end)
        return clearance > 0 and cost <= budget

    def spread_among(self, eligible: NDArray[np.bool_]) -> list[int]:
        """Nodes about WAYPOINT_SPACING apart, the roomiest first. Cramped ones are left out."""
        cells = self._graph.cells
        room = np.where(eligible & (cells >= 0), self._lattice.clearance[cells], -1)
        room[: len(self._places)] = np.minimum(room[: len(self._places)], 0)
        covered = room < min(1, max(room.max(), 0))
        chosen = []
        for node in np.argsort(-room, kind="stable").tolist():
            if not covered[node]:
                chosen.append(node)
                covered |= (
                    self._router.search({node: 0.0}, -1, WAYPOINT_SPACING)[0] <= WAYPOINT_SPACING
                )
        return sorted(chosen)
