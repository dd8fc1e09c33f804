"""Moves a body by one tick towards a destination.

In order: it calls doors and lifts, is launched by a pad, swims, runs or falls, and is teleported.
A pad whose target is h higher throws it up at g t, where t = sqrt(2 h / g), and across so that it
is at the target after t seconds. The walk graph's edges are checked with this same function, so
each of them can be played.
"""

import math

from ebnlang.shooter.common.body import GRAVITY, HALF_HEIGHT, JUMP_SPEED, RUN_SPEED, STEP_HEIGHT
from ebnlang.shooter.level.kernels.air_and_water import SWIM_SHARE, drift, steer, swim
from ebnlang.shooter.level.kernels.collision import sweep, zones_at
from ebnlang.shooter.level.kernels.level_arrays import (
    ARRIVED,
    CENTRE,
    EXIT_YAW,
    FLIGHT,
    GROUNDED,
    HIT_WALL,
    IN_LAVA,
    IN_WATER,
    JUMPED,
    LAUNCHED,
    ON_PAD,
    TARGET,
    TARGET_YAW,
    TELEPORTED,
    TICK,
    TRIGGER,
    VX,
    VY,
    VZ,
    WAITING,
    Floats,
    Geometry,
    Triple,
    X,
    Y,
    Z,
    inner_kernel,
    kernel,
)
from ebnlang.shooter.level.kernels.movers import LIFT_GRIP, call_doors, call_lift, lift_under
from ebnlang.shooter.level.kernels.running import run
from ebnlang.shooter.level.kernels.slide_and_step import headway, stride

NEAR = 1.0  # a body this close to its destination is there
PAD_PULL = 80.0  # a pad draws a body this near to its middle, so that every flight is the same


@inner_kernel
def _launch(geometry: Geometry, body: Floats, pad: int) -> None:
    """Throw the body so that the top of its arc is the pad's target."""
    climb = max(geometry.triggers[pad, TARGET + 2] - body[Z], STEP_HEIGHT)
    seconds = math.sqrt(2 * climb / GRAVITY)
    body[VX] = (geometry.triggers[pad, TARGET] - body[X]) / seconds
    body[VY] = (geometry.triggers[pad, TARGET + 1] - body[Y]) / seconds
    body[VZ], body[GROUNDED], body[FLIGHT], body[TRIGGER] = GRAVITY * seconds, 0.0, 1.0, pad


@kernel
def step_body(
    geometry: Geometry, movers: Floats, body: Floats, destination: Triple, speed: float, jump: bool
) -> int:
    """Play one tick, and give the flags of what happened. With no speed, the body stands."""
    at, goal, flags = (body[X], body[Y], body[Z]), destination, 0
    call_doors(geometry, movers, at)
    lift = lift_under(geometry, movers, at)
    if lift >= 0 and body[VZ] <= 0:
        top, share, _ = sweep(
            geometry, movers, (at[0], at[1], at[2] + LIFT_GRIP), (0.0, 0.0, -LIFT_GRIP)
        )
        if share < 1:
            body[Z] = top[2]
        if call_lift(geometry, movers, lift, goal[2] if speed > 0 else at[2]):
            box = geometry.movers
            goal = ((box[lift, 0] + box[lift, 3]) / 2, (box[lift, 1] + box[lift, 4]) / 2, body[Z])
            flags |= WAITING

    zones, pad = zones_at(geometry, at)
    if zones & ON_PAD and not (body[FLIGHT] and body[TRIGGER] == pad and body[VZ] > 0):
        middle = (geometry.triggers[pad, CENTRE], geometry.triggers[pad, CENTRE + 1], at[2])
        pull = (middle[0] - at[0], middle[1] - at[1], 0.0)
        away = math.hypot(pull[0], pull[1])
        if not body[FLIGHT] and away < PAD_PULL:
            share = min(RUN_SPEED * TICK / max(away, 1e-9), 1.0)
            pull = (pull[0] * share, pull[1] * share, 0.0)
            end = stride(geometry, movers, at, pull)[0]
            body[X], body[Y], body[Z] = end
            if away > NEAR and headway(at, end, pull) > 0.2 and zones_at(geometry, end)[1] == pad:
                body[TRIGGER] = pad
                return zones
        _launch(geometry, body, pad)
        flags |= LAUNCHED

    swims = zones & IN_WATER and not flags & LAUNCHED
    if swims and not (body[GROUNDED] and goal[2] < at[2] + STEP_HEIGHT and not jump):
        swim(body, goal, speed)
        if jump:
            body[VZ] = JUMP_SPEED
        flags |= drift(geometry, movers, body, 0.0)
        if body[VZ] > 0 and not zones_at(geometry, (body[X], body[Y], body[Z]))[0] & IN_WATER:
            near_bank = flags & HIT_WALL or math.hypot(goal[0] - at[0], goal[1] - at[1]) < 100
            body[VZ] = JUMP_SPEED if near_bank else 0.0
    elif body[GROUNDED] and not jump:
        flags |= run(geometry, movers, body, goal, speed * SWIM_SHARE if swims else speed, zones)
    else:
        if jump and (body[GROUNDED] or zones & IN_LAVA):
            body[VZ] = JUMP_SPEED
            flags |= JUMPED
        steer(body, goal, speed)
        flags |= drift(geometry, movers, body, GRAVITY)

    zones, trigger = zones_at(geometry, (body[X], body[Y], body[Z]))
    if trigger >= 0:
        body[TRIGGER] = trigger
    if zones & TELEPORTED:
        for axis in range(3):
            body[X + axis], body[VX + axis] = geometry.triggers[trigger, TARGET + axis], 0.0
        body[EXIT_YAW], body[GROUNDED], body[FLIGHT] = (
            geometry.triggers[trigger, TARGET_YAW],
            0.0,
            0.0,
        )
        return flags | TELEPORTED
    near = math.hypot(destination[0] - body[X], destination[1] - body[Y]) < NEAR
    if near and abs(destination[2] - body[Z]) <= HALF_HEIGHT:
        flags |= ARRIVED
    return flags | zones
