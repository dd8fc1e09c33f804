"""Simulates a bot that runs from crumb to crumb, to learn whether it arrives.

A teleporter ends a run, and a new path is given only on the ground, so the body is not steered from
there until it lands. It fails if the body is harmed, stops making progress, or takes more than
MOST_TICKS.
"""

import math

from ebnlang.shooter.common.body import (
    LEAST_PROGRESS,
    NEAR_CRUMB,
    RUN_SPEED,
    STEP_HEIGHT,
    has_reached,
)
from ebnlang.shooter.common.clock import TICK_SECONDS
from ebnlang.shooter.level.kernels.level_arrays import (
    FLIGHT,
    GROUNDED,
    HARMED,
    IN_WATER,
    LANDED,
    LANDING_SPEED,
    LAUNCHED,
    ON_PAD,
    TELEPORTED,
    TRIGGER,
    VZ,
    Floats,
    Geometry,
    X,
    Y,
    Z,
    inner_kernel,
    kernel,
)
from ebnlang.shooter.level.kernels.movement import step_body
from ebnlang.shooter.level.kernels.movers import advance_movers

MOST_IDLE_TICKS = 12  # a bot gives up unless it makes LEAST_PROGRESS in this many
MOST_TICKS = 180  # besides those in flight from a pad
MOST_FLIGHT_TICKS = 300
SOFT_LANDING = 150.0  # units a second; a body settles on to a floor no faster
# Flags of a whole run, beside those of its ticks.
DROPPED = 1 << 20  # it landed faster than SOFT_LANDING
CUT_SHORT = 1 << 21  # it was in range of the last crumb, but on another floor

_has_reached = inner_kernel(has_reached)


@kernel
def simulate_run(
    geometry: Geometry, movers: Floats, body: Floats, crumbs: Floats, aloft: int
) -> tuple[float, int, float]:
    """The seconds taken, or inf; the flags of every tick together; and the hardest landing.

    `aloft` is a crumb in the air where a journey may end, and so the steering too; or -1.
    The steering starts again at a landing, or back on the pad that threw the body.
    """
    crumb, happened, hardest, idle, flown, coasts = 0, 0, 0.0, 0, 0, False
    anchor, pad = (body[X], body[Y], body[Z]), -1.0
    for tick in range(MOST_TICKS + MOST_FLIGHT_TICKS):
        goal = (crumbs[crumb, 0], crumbs[crumb, 1], crumbs[crumb, 2])
        advance_movers(geometry, movers)
        jump = crumb < 0  # never; for a literal False, numba would compile a second step_body
        flags = step_body(geometry, movers, body, goal, 0.0 if coasts else RUN_SPEED, jump)
        if happened & TELEPORTED and not coasts and flags & (TELEPORTED | ON_PAD):
            break  # that is another ride, which a bot would plan anew
        happened |= flags
        flown += body[FLIGHT] > 0
        settled = (body[GROUNDED] or flags & IN_WATER) and not flags & ON_PAD
        settled = settled or (flags & LAUNCHED and body[TRIGGER] == pad)  # it would bounce for ever
        coasts = bool(flags & TELEPORTED or (coasts and not settled))
        if flags & LANDED and body[LANDING_SPEED] > SOFT_LANDING:
            hardest = max(hardest, body[LANDING_SPEED])
            happened |= DROPPED
        at = (body[X], body[Y], body[Z])
        idle += 1
        aside = math.hypot(at[0] - anchor[0], at[1] - anchor[1])
        if math.hypot(aside, at[2] - anchor[2]) > LEAST_PROGRESS:
            anchor, idle = at, 0
        if flags & HARMED or idle > MOST_IDLE_TICKS or tick - flown >= MOST_TICKS:
            break
        reached = _has_reached(at, goal, NEAR_CRUMB)
        height = abs(goal[2] - at[2])
        if crumb < len(crumbs) - 1:
            if crumb == aloft:
                crumb, coasts = crumb + reached, coasts or reached
                pad = body[TRIGGER] if body[FLIGHT] else -1.0
            elif flags & TELEPORTED or reached:
                crumb += 1
        elif reached and height <= STEP_HEIGHT and (body[GROUNDED] or flags & IN_WATER):
            return (tick + 1) * TICK_SECONDS, happened, hardest
        elif reached and height > 1.5 * STEP_HEIGHT and body[VZ] >= 0:
            happened |= CUT_SHORT
    return math.inf, happened, hardest
