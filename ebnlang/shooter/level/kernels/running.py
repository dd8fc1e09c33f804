"""Moves a body on the ground by one tick, and decides what it does at a wall or a ledge.

In a tick of t seconds it heads straight for the goal at min(v + a t, speed, distance / t), where v
is the part of its velocity that was already that way. With no goal it slows by 2 a t.
"""

import math

from ebnlang.shooter.common.body import ACCELERATION, JUMP_SPEED, RADIUS, STEP_HEIGHT
from ebnlang.shooter.level.kernels.collision import zones_at
from ebnlang.shooter.level.kernels.level_arrays import (
    AT_LEDGE,
    GROUNDED,
    HARMED,
    HIT_WALL,
    JUMPED,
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
    DROP,
    LEAP,
    ZERO,
    choose_at_ledge,
    flight_time,
    headway,
    round_corner,
    should_hop,
    stride,
)

SHORTEST_STRIDE = 6.0  # strides are halved down to this, to find a narrow stair or the very edge


@inner_kernel
def _take_off(body: Floats, goal: Triple, speed: float, rising: float) -> None:
    """Leave the ground at the pace that lands on the goal, as Unreal's bots do."""
    dx, dy = goal[0] - body[X], goal[1] - body[Y]
    seconds = max(flight_time(rising, goal[2] - body[Z]), TICK)
    pace = min(speed / max(math.hypot(dx, dy), 1e-9), 1 / seconds)
    body[VX], body[VY], body[VZ], body[GROUNDED] = dx * pace, dy * pace, rising, 0.0


@inner_kernel
def run(
    geometry: Geometry, movers: Floats, body: Floats, goal: Triple, speed: float, zones: int
) -> int:
    start = at = (body[X], body[Y], body[Z])
    dx, dy = goal[0] - at[0], goal[1] - at[1]
    distance = math.hypot(dx, dy)
    if speed > 0:
        dx, dy = dx / max(distance, 1e-9), dy / max(distance, 1e-9)
        pace = max(body[VX] * dx + body[VY] * dy, 0.0) + ACCELERATION * TICK
        pace = min(pace, speed, distance / TICK)
    else:
        pace = max(math.hypot(body[VX], body[VY]), 1e-9)
        dx, dy = body[VX] / pace, body[VY] / pace
        pace = max(pace - 2 * ACCELERATION * TICK, 0.0)
    body[VX], body[VY], body[VZ] = dx * pace, dy * pace, 0.0

    flags = 0
    left = length = pace * TICK
    while True:
        end, wall, stands = stride(geometry, movers, at, (dx * length, dy * length, 0.0))
        if wall != ZERO:
            flags |= HIT_WALL
            body[WALL_X], body[WALL_X + 1], body[WALL_X + 2] = wall
        if stands and (zones & HARMED or not zones_at(geometry, end)[0] & HARMED):
            at, left = end, left - length
            if left < 1e-6:
                break
        elif length > SHORTEST_STRIDE:
            length /= 2
        else:
            flags |= AT_LEDGE
            break
    body[X], body[Y], body[Z] = at

    if flags & AT_LEDGE:
        if not stride(geometry, movers, at, ZERO)[2]:  # the floor has gone
            body[GROUNDED] = 0.0
            return flags & ~AT_LEDGE
        choice = choose_at_ledge(geometry, movers, at, end, goal, speed) if speed > 0 else -1
        if choice in (DROP, LEAP):
            if choice == DROP:
                body[X], body[Y], body[Z] = end
            _take_off(body, goal, speed, JUMP_SPEED * (choice == LEAP))
            return flags & ~AT_LEDGE | JUMPED * (choice == LEAP)
        for turn in (0.6, -0.6, 1.2, -1.2):  # move along the ledge, to get round its corner
            cos, sin = math.cos(turn), math.sin(turn)
            aside = ((dx * cos - dy * sin) * left * cos, (dx * sin + dy * cos) * left * cos, 0.0)
            end, _, stands = stride(geometry, movers, at, aside)
            if stands and not zones_at(geometry, end)[0] & HARMED:
                body[X], body[Y], body[Z] = end
                break
    elif flags & HIT_WALL and speed > 0:
        move = (dx * pace * TICK, dy * pace * TICK, 0.0)
        blocked = headway(start, at, move) < 0.3 or (
            goal[2] > at[2] + STEP_HEIGHT and distance < 100
        )
        reach = min(distance, 12.0)
        if blocked and should_hop(geometry, movers, at, (dx * reach, dy * reach, 0.0), goal):
            _take_off(body, goal, speed, JUMP_SPEED)
            return JUMPED
        if blocked and distance > 2 * RADIUS:
            wall = (body[WALL_X], body[WALL_X + 1], 0.0)
            ahead = (dx * RADIUS, dy * RADIUS, 0.0)
            body[X], body[Y], body[Z] = round_corner(geometry, movers, at, ahead, wall)
    if flags:
        body[VX], body[VY] = (body[X] - start[0]) / TICK, (body[Y] - start[1]) / TICK
    return flags
