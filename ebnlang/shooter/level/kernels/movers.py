"""Doors, which open when a body comes near, and lifts, which rise when a rider wants to go up.

A mover is at rest + travel * FRACTION. Each tick FRACTION changes by the mover's rate: towards 1
while it is WANTED, and otherwise towards 0.
"""

from ebnlang.shooter.common.body import HALF_HEIGHT, RADIUS, STEP_HEIGHT
from ebnlang.shooter.level.kernels.level_arrays import (
    FRACTION,
    IS_LIFT,
    RATE,
    TRAVEL,
    WANTED,
    Floats,
    Geometry,
    Triple,
    inner_kernel,
    kernel,
)

DOOR_REACH = 150.0  # far enough that most doors are open when a runner gets there
DOOR_TICKS = 40.0  # it stays open this long after the last caller
LIFT_TICKS = 10.0  # time enough to step off
LIFT_GRIP = 40.0  # a lift picks up feet that are this far below its top


@kernel
def advance_movers(geometry: Geometry, movers: Floats) -> None:
    """Move every door and lift by one tick."""
    for mover in range(len(movers)):
        rate = geometry.movers[mover, RATE]
        change = rate if movers[mover, WANTED] > 0 else -rate
        movers[mover, FRACTION] = min(max(movers[mover, FRACTION] + change, 0.0), 1.0)
        movers[mover, WANTED] = max(movers[mover, WANTED] - 1, 0.0)


@inner_kernel
def _is_over(geometry: Geometry, mover: int, at: Triple, margin: float) -> bool:
    box = geometry.movers
    return bool(
        box[mover, 0] - margin < at[0] < box[mover, 3] + margin
        and box[mover, 1] - margin < at[1] < box[mover, 4] + margin
    )


@inner_kernel
def call_doors(geometry: Geometry, movers: Floats, at: Triple) -> None:
    box = geometry.movers
    for mover in range(len(movers)):
        near = box[mover, 2] - DOOR_REACH < at[2] < box[mover, 5] + DOOR_REACH
        if near and not box[mover, IS_LIFT] and _is_over(geometry, mover, at, DOOR_REACH):
            movers[mover, WANTED] = max(movers[mover, WANTED], DOOR_TICKS)


@inner_kernel
def lift_under(geometry: Geometry, movers: Floats, at: Triple) -> int:
    """The lift that a body stands on, or -1."""
    box = geometry.movers
    for mover in range(len(movers)):
        if box[mover, IS_LIFT] and _is_over(geometry, mover, at, RADIUS):
            top = box[mover, 5] + box[mover, TRAVEL + 2] * movers[mover, FRACTION]
            if -LIFT_GRIP < at[2] - HALF_HEIGHT - top < 1.0:
                return mover
    return -1


@inner_kernel
def call_lift(geometry: Geometry, movers: Floats, lift: int, height: float) -> bool:
    """Send the lift up if its rider is bound for that height. Says whether the rider must wait."""
    lowest = geometry.movers[lift, 5] + HALF_HEIGHT
    travel = geometry.movers[lift, TRAVEL + 2]
    if height < lowest + max(STEP_HEIGHT, travel / 2):
        return False
    movers[lift, WANTED] = LIFT_TICKS
    return bool(movers[lift, FRACTION] < 1)
