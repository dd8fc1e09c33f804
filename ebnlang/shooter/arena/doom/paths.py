"""Path nodes, laid off each corner and across open ground, and the ways between them."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

import networkx as nx
import numpy as np
import shapely

from ebnlang.shooter.arena.doom.frames import LEVEL, Point
from ebnlang.shooter.arena.doom.terrain import ROOMY, TIGHT, Points, Terrain, as_points
from ebnlang.shooter.arena.game import MapNode
from ebnlang.shooter.common.body import RADIUS
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots.messages import MOST_PATH_NODES

# Bots turn before they reach a node, so nodes keep as far from corners as they can: the
# narrowest passages are two bodies wide.
CORNER_CLEARANCE = 2 * RADIUS - 0.5
SAME_NODE = 8.0
OPEN_SPACING = 200.0
LONGEST_EDGE = 600.0
CLOSE_GOAL = 150.0  # a goal this near, with nothing in the way, needs no path
COST_OF_A_NODE = 10.0  # of two ways that are nearly as short, take the one with fewer turns
COST_OF_A_SQUEEZE = 100.0  # for a first or last stretch that scrapes past something


class Paths:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        places = [terrain.standing_at(x, y) for x, y in _spread(terrain)]
        graph = _linked(terrain, as_points(places))
        connected = max(map(sorted, nx.strongly_connected_components(graph)), key=len)
        graph = nx.relabel_nodes(graph.subgraph(connected), {n: i for i, n in enumerate(connected)})
        self._graph = graph
        ids = [f"{LEVEL}.PathNode{index}" for index in range(len(connected))]
        self.nodes = [
            MapNode(ids[index], places[old], tuple(ids[other] for other in sorted(graph[index])))
            for index, old in enumerate(connected)
        ]
        self.points = as_points([node.location for node in self.nodes])
        self._costs = nx.floyd_warshall_numpy(graph, range(len(connected)))

    def find(self, start: Vector, goal: Vector) -> list[MapNode]:
        """The first nodes on the way; none if the goal is close, or out of reach."""
        end = self._terrain.approach(goal)
        if end is None:
            return []
        origin, target = as_points([self._terrain.footing(start)]), as_points([end])
        if start.distance_to(goal) < CLOSE_GOAL and self._terrain.can_run(origin, target)[0]:
            return []
        costs = self._stretches(origin, self.points)[:, None] + self._costs
        costs += self._stretches(self.points, target)
        first, last = map(int, np.unravel_index(costs.argmin(), costs.shape))
        if math.isinf(costs[first, last]):
            return []
        way = nx.shortest_path(self._graph, first, last, weight="weight")
        return [self.nodes[index] for index in way[:MOST_PATH_NODES]]

    def _stretches(self, starts: Points, ends: Points) -> Points:
        lengths = _lengths(starts, ends)
        squeezed = np.where(self._terrain.can_run(starts, ends, TIGHT), COST_OF_A_SQUEEZE, np.inf)
        return lengths + np.where(self._terrain.can_run(starts, ends, ROOMY), 0.0, squeezed)


def _spread(terrain: Terrain) -> list[Point]:
    free = terrain.free_space(CORNER_CLEARANCE).simplify(0)
    west, south, east, north = free.bounds
    step = RADIUS * 2
    grid = product(np.arange(west, east, step).tolist(), np.arange(south, north, step).tolist())
    inner = free.buffer(-RADIUS / 2)
    open_ground = [point for point in grid if shapely.contains_xy(inner, *point)]
    points: list[Point] = []
    for candidates, spacing in (sorted(_corners(free)), SAME_NODE), (open_ground, OPEN_SPACING):
        for point in candidates:
            if all(math.dist(point, other) >= spacing for other in points):
                points.append(point)
    return points


def _corners(free: Any) -> Iterator[Point]:
    """Those that jut into free space, which are all that a shortest path turns at."""
    for ring in shapely.get_rings(shapely.get_parts(shapely.orient_polygons(free))):
        points = ring.coords[:-1]
        for index, (x, y) in enumerate(points):
            last_x, last_y = points[index - 1]
            next_x, next_y = points[(index + 1) % len(points)]
            if (x - last_x) * (next_y - y) < (y - last_y) * (next_x - x):
                yield x, y


def _linked(terrain: Terrain, points: Points) -> "nx.DiGraph[int]":
    lengths = _lengths(points[:, None], points)
    starts, ends = np.nonzero((lengths > 0) & (lengths <= LONGEST_EDGE))
    clear = terrain.can_run(points[starts], points[ends], ROOMY)
    graph: nx.DiGraph[int] = nx.DiGraph()
    for start, end in zip(starts[clear].tolist(), ends[clear].tolist(), strict=True):
        graph.add_edge(start, end, weight=float(lengths[start, end]) + COST_OF_A_NODE)
    return graph


def _lengths(starts: Points, ends: Points) -> Points:
    return np.asarray(np.linalg.norm((ends - starts)[..., :2], axis=-1))
