"""Checks a possible edge by simulating a run along it, and gives its kind and cost."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ebnlang.shooter.common.body import HARMLESS_LANDING, RUN_SPEED, STEP_HEIGHT
from ebnlang.shooter.level.graph import EdgeKind, Position
from ebnlang.shooter.level.kernels import level_arrays
from ebnlang.shooter.level.kernels.lattice import cell_at, line_cost
from ebnlang.shooter.level.kernels.level_arrays import Geometry, Lattice, Triple, triple
from ebnlang.shooter.level.kernels.simulation import CUT_SHORT, DROPPED, simulate_run

HARDEST_LANDING = 1500.0  # units a second
_COST_OF_A_HARD_LANDING = 10.0  # for each unit of speed beyond the harmless
_COST_OF_LEAVING_GROUND = 120.0  # so that a short way round is preferred to a jump
_RUN_UP = 40.0  # a simulation starts from rest, while a bot on its way is already running
_COST_OF_A_MISS = 600.0
_MOST_MISSES, _ALL_MISS = 2, 4  # misses are counted in quarters; one that harms the body is all
_TRIGGERED = level_arrays.TELEPORTED | level_arrays.LAUNCHED
_KIND_BY_FLAG = (
    (level_arrays.TELEPORTED, EdgeKind.TELEPORTER),
    (level_arrays.LAUNCHED, EdgeKind.PAD),
    (level_arrays.WAITING, EdgeKind.LIFT),
    (level_arrays.IN_WATER, EdgeKind.SWIM),
    (level_arrays.JUMPED, EdgeKind.JUMP),
    (DROPPED, EdgeKind.DROP),
)


class Edge(NamedTuple):
    kind: EdgeKind
    cost: float
    misses: int = 0  # out of four, among runs that start a little off the first crumb


class _Run(NamedTuple):
    seconds: float
    flags: int
    landing: float

    @property
    def arrives(self) -> bool:
        return self.seconds < math.inf and self.landing <= HARDEST_LANDING


class EdgeChecker:
    def __init__(self, geometry: Geometry, lattice: Lattice) -> None:
        self._geometry, self._lattice = geometry, lattice

    def walk(self, start: Position, end: Position) -> Edge | None:
        """A straight run over the lattice."""
        cost, clearance = line_cost(self._lattice, start.cell, end.cell)
        crumbs = [end.location]
        if cost == math.inf or not (run := self._reliable_run(start.location, crumbs, False)):
            return None
        misses = 0 if clearance else self._misses(start.location, crumbs)
        cost = max(cost, run.seconds * RUN_SPEED - _RUN_UP, 1.0)
        return Edge(EdgeKind.WALK, cost + _COST_OF_A_MISS * misses, misses)

    def leg(self, start: Position, end: Position) -> Edge | None:
        """A straight run with whatever jumps, drops, swims and lifts it takes."""
        if walk := self.walk(start, end):
            return walk
        run = self._reliable_run(start.location, [end.location], False)
        return run and self._edge_for(run, start.location, [end.location])

    def ride(self, start: Triple, aims: list[Triple], end: Triple) -> list[Edge] | None:
        """Into a teleporter or on to a pad, and from there by any further aims to the end."""
        crumbs = [*aims, end]
        run = self._reliable_run(start, crumbs, True)
        if not (run and (whole := self._edge_for(run, start, crumbs))):
            return None
        falls = aims[0][2] < start[2] - STEP_HEIGHT
        kind = _kind_of(run.flags & ~(_TRIGGERED | DROPPED) | DROPPED * falls)
        approach = min(math.dist(start, aims[0]), whole.cost / 2)
        onward = whole._replace(cost=(whole.cost - approach) / len(aims))
        return [Edge(kind, approach), *[onward] * len(aims)]

    def passage(self, start: Triple, aims: list[Triple], end: Triple) -> Edge | None:
        """A run whose last aim is in the air. The body is not steered from there until it lands."""
        crumbs, aloft = [*aims, end], len(aims) - 1
        run = self._play(start, crumbs, aloft=aloft)
        return self._edge_for(run, start, crumbs, aloft) if run.arrives else None

    def arrives(self, start: Triple, crumbs: Sequence[Triple]) -> bool:
        return self._play(start, crumbs).arrives

    def _reliable_run(
        self, start: Triple, crumbs: Sequence[Triple], by_trigger: bool
    ) -> _Run | None:
        """A run that arrives whether the body starts on the ground or is still landing."""
        run = self._play(start, crumbs)
        works = run.arrives and bool(run.flags & _TRIGGERED) == by_trigger
        return run if works and self._play(start, crumbs, grounded=False).arrives else None

    def _edge_for(
        self, run: _Run, start: Triple, crumbs: Sequence[Triple], aloft: int = -1
    ) -> Edge | None:
        if (misses := self._misses(start, crumbs, aloft)) > _MOST_MISSES:
            return None
        kind = _kind_of(run.flags)
        misses += _MOST_MISSES * bool(run.flags & CUT_SHORT)
        cost = (
            run.seconds * RUN_SPEED
            + _COST_OF_LEAVING_GROUND * (kind is not EdgeKind.WALK)
            + _COST_OF_A_MISS * misses
        )
        return Edge(
            kind, cost + _COST_OF_A_HARD_LANDING * max(run.landing - HARMLESS_LANDING, 0.0), misses
        )

    def _misses(self, start: Triple, crumbs: Sequence[Triple], aloft: int = -1) -> int:
        """A bot turns to the next crumb a little early, so the way is tried from every side."""
        cell = cell_at(self._lattice, start)
        sides = [side for side in self._lattice.walks[cell].tolist() if min(cell, side) >= 0]
        runs = [
            self._play(triple(at), crumbs, heading=start, aloft=aloft)
            for at in self._lattice.locations[sides]
        ]
        if any(run.flags & level_arrays.HARMED for run in runs):
            return _ALL_MISS
        return math.ceil(
            _ALL_MISS * sum(not run.arrives for run in runs) / max(len(runs), _ALL_MISS)
        )

    def _play(
        self,
        start: Triple,
        crumbs: Sequence[Triple],
        grounded: bool = True,
        heading: Triple | None = None,
        aloft: int = -1,
    ) -> _Run:
        body = np.zeros(level_arrays.BODY_SIZE)
        body[:3], body[level_arrays.GROUNDED] = start, grounded
        if heading:
            x, y = heading[0] - start[0], heading[1] - start[1]
            pace = RUN_SPEED / max(math.hypot(x, y), 1.0)
            body[level_arrays.VX], body[level_arrays.VY] = x * pace, y * pace
        movers = np.zeros((len(self._geometry.movers), 2))
        return _Run(*simulate_run(self._geometry, movers, body, np.array(crumbs), aloft))


def _kind_of(flags: int) -> EdgeKind:
    return next((kind for flag, kind in _KIND_BY_FLAG if flags & flag), EdgeKind.WALK)
