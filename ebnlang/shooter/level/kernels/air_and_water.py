"""Moves a body that is off the ground by one tick: falling, steering in the air, and swimming.

In a tick of t seconds a body moves by v t - g t^2 / 2, and v falls by g t; in water g is 0. This is
exact, so the height of a jump does not depend on the length of a tick.
"""

import math

from ebnlang.shooter.common.body import ACCELERATION, JUMP_SPEED, RUN_SPEED, STEP_HEIGHT
from ebnlang.shooter.level.kernels.collision import FLOOR_NORMAL, sweep
from ebnlang.shooter.level.kernels.level_arrays import (
    FLIGHT,
    GROUNDED,
    HIT_WALL,
    LANDED,
    LANDING_SPEED,
    TICK,
    VX,
    VY,
    VZ,
    WALL_X,
    Floats,
    Geometry,
    Triple,
    X,
    Y,
    Z,
    inner_kernel,
)
from ebnlang.shooter.level.kernels.slide_and_step import (
    ZERO,
    along,
    flight_time,
    headway,
    slide,
    step_over,
)

SWIM_SHARE = 0.5  # of the speed on land, as in Unreal
AIR_ACCELERATION = ACCELERATION / 2


@inner_kernel
def steer(body: Floats, goal: Triple, speed: float) -> None:
    """Bend a fall so that it ends on the goal."""
    pace = math.hypot(body[VX], body[VY])
    if speed == 0 or (body[FLIGHT] and (pace > RUN_SPEED + 1 or body[VZ] > JUMP_SPEED)):
        return
    dx, dy = goal[0] - body[X], goal[1] - body[Y]
    seconds = max(flight_time(body[VZ], goal[2] - body[Z]), 2 * TICK)
    wanted = min(max(speed, pace) / max(math.hypot(dx, dy), 1e-9), 1 / seconds)
    dx, dy = dx * wanted - body[VX], dy * wanted - body[VY]
    share = min(AIR_ACCELERATION * TICK / max(math.hypot(dx, dy), 1e-9), 1.0)
    body[VX] += dx * share
    body[VY] += dy * share


@inner_kernel
def drift(geometry: Geometry, movers: Floats, body: Floats, gravity: float) -> int:
    """Move by the velocity, through air or water."""
    at = (body[X], body[Y], body[Z])
    move = (body[VX] * TICK, body[VY] * TICK, (body[VZ] - gravity * TICK / 2) * TICK)
    body[VZ] -= gravity * TICK
    end, hit = slide(geometry, movers, at, move)
    body[X], body[Y], body[Z] = end
    body[GROUNDED] = 0.0
    if hit == ZERO:
        return 0
    below, _, floor = sweep(geometry, movers, end, (0.0, 0.0, -2.0))
    wedged = move[2] < -4 and end[2] > at[2] - 0.01  # between two steep faces
    lands = wedged or (floor[2] >= FLOOR_NORMAL and (move[2] <= 0 or not body[FLIGHT]))
    level = (move[0], move[1], 0.0)
    if not lands and abs(hit[2]) < FLOOR_NORMAL and body[VZ] < JUMP_SPEED / 2:
        over, _, stands = step_over(geometry, movers, end, level, STEP_HEIGHT)
        if stands and over[2] > end[2] and headway(end, over, level) > 0.5:
            below, lands = over, True
    if lands:
        body[X], body[Y], body[Z] = below
        body[LANDING_SPEED] = 0.0 if body[FLIGHT] else max(-body[VZ], 0.0)  # pads do no harm
        body[VZ], body[GROUNDED], body[FLIGHT] = 0.0, 1.0, 0.0
        return LANDED if gravity else 0
    velocity = along((body[VX], body[VY], body[VZ]), hit)
    if hit[2] > 0:  # sliding on a steep face must not gain height
        velocity = (velocity[0], velocity[1], min(velocity[2], max(body[VZ], 0.0)))
    # A rising body keeps its speed, so that it moves on once it is above the wall.
    if body[VZ] <= 0 or abs(hit[2]) > 0.1:
        body[VX], body[VY], body[VZ] = velocity
    body[WALL_X], body[WALL_X + 1], body[WALL_X + 2] = hit
    return HIT_WALL if abs(hit[2]) < FLOOR_NORMAL else 0


@inner_kernel
def swim(body: Floats, goal: Triple, speed: float) -> None:
    """Swim for the goal, rising first so as to clear a bank."""
    dx, dy, dz = goal[0] - body[X], goal[1] - body[Y], goal[2] - body[Z]
    pace = min(speed * SWIM_SHARE / max(math.sqrt(dx * dx + dy * dy + dz * dz), 1e-9), 1 / TICK)
    body[VX], body[VY], body[VZ], body[FLIGHT] = dx * pace, dy * pace, dz * pace, 0.0
    if dz > STEP_HEIGHT:
        body[VZ] = speed * SWIM_SHARE
