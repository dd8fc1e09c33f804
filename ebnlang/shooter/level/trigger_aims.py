"""Where a run should aim to enter a teleporter or a pad, and where a pad's flight passes."""

from functools import cache

import numpy as np

from ebnlang.shooter.common.body import HALF_HEIGHT, NEAR_CRUMB, SAME_FLOOR
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.floor_scan import flight_from
from ebnlang.shooter.level.kernels.collision import is_free, zones_at
from ebnlang.shooter.level.kernels.level_arrays import (
    CENTRE,
    DIRECTIONS,
    HALF_SPAN,
    IS_PAD,
    IS_WIND,
    START,
    TARGET,
    Floats,
    Geometry,
    Ints,
    Lattice,
    Triple,
    triple,
)
from ebnlang.shooter.level.kernels.movement import PAD_PULL
from ebnlang.shooter.level.kernels.slide_and_step import fall

_REACHES = (40.0, 100.0, 200.0, 320.0)  # beyond a cell; a bot must not start within NEAR_CRUMB
_STEP = 2.0
_MOUTH_DEPTH = 0.75 * NEAR_CRUMB  # a bot that comes a little askew must still reach its crumb


class TriggerAims:
    def __init__(self, geometry: Geometry, movers: Floats, lattice: Lattice) -> None:
        self._geometry, self._movers, self._lattice = geometry, movers, lattice
        self._arc = cache(self._find_arc)

    def middle(self, trigger: int, start: Vector) -> Triple:
        """A bot turns away just before a crumb, so a teleporter's crumb lies beyond its middle."""
        row = self._geometry.triggers[trigger]
        if 0 < row[START + 2] - start.z - SAME_FLOOR / 2 < PAD_PULL:  # up a tilted pad
            return _crumb(Vector(*row[START:]))
        centre = Vector(*row[CENTRE : CENTRE + 3])
        x, y, _ = centre + (centre - start).flat.unit * (0 if row[IS_PAD] else NEAR_CRUMB)
        height = start.z
        if abs(start.z - centre.z) >= row[HALF_SPAN] + HALF_HEIGHT - 1:
            height = centre.z + row[HALF_SPAN] * (start.z > centre.z) + HALF_HEIGHT / 2
        return _crumb(Vector(x, y, height))

    def mouth(self, trigger: int, start: Vector, towards: Vector | None = None) -> Triple:
        """So far inside that a bot turns to the next crumb just as the trigger takes it.

        A long pad or a wind acts well before its middle, which the body then passes too fast.
        """
        end = towards or Vector(*self.middle(trigger, start))
        heading = (end - start).flat.unit
        for step in range(int((end - start).flat.length / _STEP) + 1):
            at = start + heading * (step * _STEP)
            if zones_at(self._geometry, triple(at))[1] == trigger:
                return _crumb(at + heading * _MOUTH_DEPTH)
        return _crumb(end)

    def distances(self, triggers: Ints, cells: Ints) -> Floats:
        """From each cell to its trigger's middle; or for a wind, to its axis and down that."""
        rows = self._geometry.triggers[triggers]
        offsets = self._lattice.locations[cells] - rows[:, CENTRE : CENTRE + 3]
        winds = rows[:, TARGET : TARGET + 3] * rows[:, [IS_WIND]]
        winds /= np.maximum(np.linalg.norm(winds, axis=1, keepdims=True), 1e-9)
        downwind = (offsets * winds).sum(axis=1)
        distances: Floats = np.linalg.norm(offsets - winds * downwind[:, None], axis=1) + downwind
        return distances

    def middle_after(self, pad: int, trigger: int) -> Triple:
        """For a body that comes from the nearest point of a pad's flight."""
        arc, centre = self._arc(pad), self._geometry.triggers[trigger, CENTRE : CENTRE + 3]
        return self.middle(trigger, Vector(*arc[np.linalg.norm(arc - centre, axis=1).argmin()]))

    def nearest_pass(self, trigger: int, at: Triple) -> float:
        return float(np.linalg.norm(self._arc(trigger) - at, axis=1).min())

    def _find_arc(self, trigger: int) -> Floats:
        return np.array(
            [body[:3] for body, _ in flight_from(self._geometry, self._movers, trigger)]
        )

    def brinks(self, trigger: int, cell: int) -> list[Triple]:
        """Points of a trigger that are just beyond a cell or below that, for one that is large."""
        start, aims = Vector(*self._lattice.locations[cell]), []
        for reach in _REACHES:
            for x, y in (*DIRECTIONS[::2], *DIRECTIONS[1::2]):
                beyond = triple(start + Vector(x, y, 0).unit * reach)
                end, _, met = fall(self._geometry, self._movers, beyond)
                if met == trigger and is_free(self._geometry, beyond):
                    # Low enough that a falling bot is in it before it turns to the next crumb.
                    below = _crumb(Vector(*end) - Vector(0, 0, HALF_HEIGHT))
                    is_level = end == beyond
                    aims.append(self.mouth(trigger, start, Vector(*end)) if is_level else below)
                    break
        return aims


def _crumb(at: Vector) -> Triple:
    return triple(np.round(at, 2))
