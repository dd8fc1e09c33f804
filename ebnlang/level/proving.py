"""Tries a way with the game's own movement, and says what kind it is and what it costs."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ebnlang.game.body import RUN_SPEED
from ebnlang.level.draft import Stop
from ebnlang.level.graph import Way
from ebnlang.level.kernels.lattice import cell_at, line_cost
from ebnlang.level.kernels.layout import (
    BODY_SIZE,
    GROUNDED,
    IN_WATER,
    JUMPED,
    LAUNCHED,
    TELEPORTED,
    VX,
    WAITING,
    Geometry,
    Lattice,
    Triple,
)
from ebnlang.level.kernels.trial import FELL, try_crumbs
from ebnlang.level.survey import triple

HARMLESS_LANDING, HARDEST_LANDING = 1075.0, 1500.0  # units a second
_EFFORT = 120.0  # the cost of leaving the ground, so that a short way round is taken instead
_RUN_UP = 40.0  # a trial starts from rest, and a bot on its way does not
_COST_OF_A_MISS = 600.0
_MOST_MISSES = 2
_WAYS = (
    (TELEPORTED, Way.TELEPORTER),
    (LAUNCHED, Way.PAD),
    (WAITING, Way.LIFT),
    (IN_WATER, Way.SWIM),
    (JUMPED, Way.JUMP),
    (FELL, Way.DROP),
)


class Proof(NamedTuple):
    way: Way
    cost: float
    misses: int = 0  # among the runs that start a little off the first crumb


class Prover:
    def __init__(self, geometry: Geometry, lattice: Lattice) -> None:
        self._geometry, self._lattice = geometry, lattice

    def walk(self, start: Stop, end: Stop) -> Proof | None:
        """A straight run over the lattice."""
        cost = line_cost(self._lattice, start.cell, end.cell)[0]
        if cost == math.inf:
            return None
        seconds, flags, _ = self._play(start.location, [end.location])
        if seconds == math.inf or flags & (TELEPORTED | LAUNCHED):
            return None
        return Proof(Way.WALK, max(cost, seconds * RUN_SPEED - _RUN_UP, 1.0))

    def leg(self, start: Stop, end: Stop) -> Proof | None:
        return self.walk(start, end) or self.any_way([start.location, end.location])

    def any_way(self, crumbs: Sequence[Triple], by_trigger: bool = False) -> Proof | None:
        """From the first crumb along the rest. Bots cut corners, so it is tried from all sides."""
        start, *rest = crumbs
        seconds, flags, landing = self._play(start, rest)
        if seconds == math.inf or landing > HARDEST_LANDING:
            return None
        if bool(flags & (TELEPORTED | LAUNCHED)) != by_trigger:
            return None
        misses = 0
        if (cell := cell_at(self._lattice, start)) >= 0:
            for beside in self._lattice.walks[cell, 1::2]:
                if beside >= 0:
                    misses += (
                        self._play(triple(self._lattice.locations[beside]), rest, start)[0]
                        == math.inf
                    )
                    if misses > _MOST_MISSES:
                        return None
        way = next((way for flag, way in _WAYS if flags & flag), Way.WALK)
        cost = seconds * RUN_SPEED + _EFFORT * (way is not Way.WALK) + _COST_OF_A_MISS * misses
        return Proof(way, cost + 10 * max(landing - HARMLESS_LANDING, 0.0), misses)

    def _play(
        self, start: Triple, crumbs: Sequence[Triple], heading: Triple | None = None
    ) -> tuple[float, int, float]:
        body = np.zeros(BODY_SIZE)
        body[:3], body[GROUNDED] = start, 1.0
        if heading:
            x, y = heading[0] - start[0], heading[1] - start[1]
            pace = RUN_SPEED / max(math.hypot(x, y), 1.0)
            body[VX], body[VX + 1] = x * pace, y * pace
        return try_crumbs(
            self._geometry, np.zeros((len(self._geometry.movers), 2)), body, np.array(crumbs)
        )
