"""A level, ready to play on."""

from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ebnlang.shooter.common.scene import Floor
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.graph import Graph
from ebnlang.shooter.level.kernels.lattice import cell_at, in_reach
from ebnlang.shooter.level.kernels.level_arrays import (
    IS_LIFT,
    TRAVEL,
    Floats,
    Geometry,
    Lattice,
    triple,
)
from ebnlang.shooter.level.paths import Planner
from ebnlang.shooter.level.places import Places


class Parts(NamedTuple):
    """What is built from a file's content, and cached."""

    geometry: Geometry
    lattice: Lattice
    graph: Graph
    connected: NDArray[np.bool_]  # by node: it has ways to and from the main part
    leads_in: NDArray[np.bool_]  # it has a way to the main part
    led_to: NDArray[np.bool_]  # the main part has a way to it
    places: Places
    floors: list[Floor]
    warnings: list[tuple[int, str]]
    brushes: int


class Node(NamedTuple):
    location: Vector
    connected: bool
    neighbours: tuple[int, ...]


class Mover(NamedTuple):
    location: Vector  # of its middle, at rest
    travel: Vector
    is_lift: bool


class Level:
    """Games share a level, so nothing may change it. Locations are those of a body's centre."""

    def __init__(self, file: str, parts: Parts) -> None:
        self.name = PurePath(file).stem
        self.parts = parts
        self.geometry, self.lattice, self.graph = parts.geometry, parts.lattice, parts.graph
        self.warnings = [f"{file}:{line}: {message}" for line, message in parts.warnings]
        spawns, items, self.flags, self.points = parts.places
        # A spawn counts as connected if it leads to the main part, even with no way back.
        self.spawns = [
            spawn._replace(connected=bool(parts.leads_in[node]))
            for node, spawn in enumerate(spawns)
        ]
        self.items = [
            item._replace(connected=bool(parts.connected[node]))
            for node, item in enumerate(items, len(spawns))
        ]
        self._hanging = {item.location for item in items if item.hangs}
        self.movers = [
            Mover(
                Vector(*row[:3]) / 2 + Vector(*row[3:6]) / 2,
                Vector(*row[TRAVEL : TRAVEL + 3]),
                bool(row[IS_LIFT]),
            )
            for row in self.geometry.movers.tolist()
        ]
        self._planner = Planner(self.geometry, self.lattice, self.graph, len(parts.places.every()))

    @cached_property
    def nodes(self) -> list[Node]:
        neighbours: list[list[int]] = [[] for _ in self.graph.locations]
        for start, end, _ in self.graph.edges.tolist():
            neighbours[start].append(end)
        rows = zip(
            self.graph.locations.tolist(), self.parts.connected.tolist(), neighbours, strict=True
        )
        return [Node(Vector(*at), connected, tuple(ends)) for at, connected, ends in rows]

    @cached_property
    def waypoints(self) -> list[int]:
        """Few enough nodes to list in every batch, and enough to explore the level by."""
        return self._planner.spread_among(self.parts.connected)

    def new_movers(self) -> Floats:
        return np.zeros((len(self.movers), 2))

    def floors(self) -> list[Floor]:
        return self.parts.floors

    def locate(self, location: Vector) -> int:
        """The cell that a body is in or above, or -1."""
        return cell_at(self.lattice, triple(location))

    def reachable(self, start: Vector, end: Vector) -> bool:
        """Whether a straight run, with no jump, gets there."""
        if end in self._hanging:
            return False
        return in_reach(self.lattice, self.locate(start), self.locate(end))

    def path(self, start: Vector, goal: Vector) -> list[int] | None:
        """The nodes to run to in turn, before the goal itself; None if there is no way."""
        return self._planner.path(triple(start), triple(goal))
