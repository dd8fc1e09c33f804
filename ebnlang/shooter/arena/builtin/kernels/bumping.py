"""Pushes apart bodies that overlap.

Two bodies overlap by depth = 2 RADIUS - their distance along n, the line between their centres.
Each is pushed back along n by depth * (its closing speed / the sum of both closing speeds), so a
body that stands still is not shoved.
"""

import math

from ebnlang.shooter.arena.builtin.kernels.arena_arrays import (
    BUMPED,
    Bodies,
    kernel,
)
from ebnlang.shooter.common.body import HALF_HEIGHT, RADIUS
from ebnlang.shooter.level.kernels.collision import zones_at
from ebnlang.shooter.level.kernels.level_arrays import (
    GROUNDED,
    HARMED,
    TICK,
    VX,
    VY,
    Floats,
    Geometry,
    X,
    Y,
    Z,
)
from ebnlang.shooter.level.kernels.slide_and_step import slide, stride

SIDEWAYS_SHARE = 0.3  # a push has this much to the side, so that two who meet head on get past
PUSH_X, PUSH_Y = VX, VY  # columns of a report that are free until the tick's end


@kernel
def collide(bodies: Bodies, slot: int, other: int) -> None:
    """If the two overlap, add a push to the report of each."""
    one, two = bodies.states[slot], bodies.states[other]
    dx, dy = two[X] - one[X], two[Y] - one[Y]
    if math.hypot(dx, dy) >= 2 * RADIUS or abs(two[Z] - one[Z]) >= 2 * HALF_HEIGHT:
        return
    first, second = bodies.reports[slot], bodies.reports[other]
    nx, ny = second[X] - first[X], second[Y] - first[Y]  # before the move, in case they crossed
    if dx * nx + dy * ny > 0:
        nx, ny = dx, dy
    length = math.hypot(nx, ny)
    nx, ny = (nx / length, ny / length) if length else (1.0, 0.0)
    depth = 2 * RADIUS - (dx * nx + dy * ny)
    closing_one = max(one[VX] * nx + one[VY] * ny, 0.0) * TICK + 1e-6
    closing_two = max(-two[VX] * nx - two[VY] * ny, 0.0) * TICK + 1e-6
    share = closing_one / (closing_one + closing_two)
    px, py = (nx - ny * SIDEWAYS_SHARE) * depth, (ny + nx * SIDEWAYS_SHARE) * depth
    first[PUSH_X] -= px * share
    first[PUSH_Y] -= py * share
    second[PUSH_X] += px * (1 - share)
    second[PUSH_Y] += py * (1 - share)
    first[BUMPED], second[BUMPED] = other, slot


@kernel
def give_way(geometry: Geometry, movers: Floats, body: Floats, report: Floats) -> None:
    """Apply the push, but never through a wall, off a ledge or into lava."""
    at, push = (body[X], body[Y], body[Z]), (report[PUSH_X], report[PUSH_Y], 0.0)
    if not body[GROUNDED]:
        body[X], body[Y], body[Z] = slide(geometry, movers, at, push)[0]
        return
    end, _, stands = stride(geometry, movers, at, push)
    if stands and not zones_at(geometry, end)[0] & HARMED:
        body[X], body[Y], body[Z] = end
