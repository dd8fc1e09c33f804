"""Moves every body by one tick.

Each moves by its orders, then overlapping bodies are pushed apart, and then each reports its place
and the objects that it touches: those within TOUCH_RADIUS on the flat and TOUCH_HEIGHT in height.
"""

import math

from ebnlang.shooter.arena.builtin.kernels.arena_arrays import (
    BUMPED,
    EVENTS,
    FELL,
    HUNDREDTHS,
    JUMP,
    LEAPING,
    MOST_TOUCHES,
    SPEED,
    TOUCHABLE,
    TOUCHES,
    Bodies,
    ObjectArrays,
    kernel,
)
from ebnlang.shooter.arena.builtin.kernels.bumping import PUSH_X, PUSH_Y, collide, give_way
from ebnlang.shooter.common.body import HALF_HEIGHT, RADIUS, RUN_SPEED
from ebnlang.shooter.level.kernels.collision import zones_at
from ebnlang.shooter.level.kernels.level_arrays import (
    ARRIVED,
    AT_LEDGE,
    FLIGHT,
    FRACTION,
    GROUNDED,
    HIT_WALL,
    IN_WATER,
    JUMPED,
    LANDED,
    LAUNCHED,
    ON_PAD,
    TELEPORTED,
    VX,
    VY,
    VZ,
    WAITING,
    WALL_X,
    WALL_Y,
    Floats,
    Geometry,
    Ints,
    X,
    Y,
    Z,
)
from ebnlang.shooter.level.kernels.movement import step_body
from ebnlang.shooter.level.kernels.movers import advance_movers
from ebnlang.shooter.level.kernels.slide_and_step import stride

TOUCH_RADIUS = RADIUS + 25.0
TOUCH_HEIGHT = HALF_HEIGHT + 20.0
GRAZE = 0.5  # the cosine below which a body only brushes a wall, and WAL is not sent


@kernel
def move_bodies(
    geometry: Geometry, movers: Floats, bodies: Bodies, slots: Ints, objects: ObjectArrays
) -> bool:
    """Fill in the reports, and say whether any door or lift is away from its rest."""
    advance_movers(geometry, movers)
    for slot in slots:
        _step_or_leap(geometry, movers, bodies, slot)
    # All pushes are found before any is made, so that no slot is favoured.
    for slot in slots:
        for other in slots:
            if slot < other:
                collide(bodies, slot, other)
    for slot in slots:
        body, report = bodies.states[slot], bodies.reports[slot]
        if report[BUMPED] >= 0:
            give_way(geometry, movers, body, report)
        for column in range(VZ + 1):
            report[column] = math.floor(body[column] * HUNDREDTHS + 0.5) / HUNDREDTHS
        report[TOUCHES] = _touch(body, objects, bodies.touched[slot])
    travelled = 0.0
    for mover in range(len(movers)):
        travelled += movers[mover, FRACTION]
    return travelled > 0


@kernel
def _step_or_leap(geometry: Geometry, movers: Floats, bodies: Bodies, slot: int) -> None:
    """A leap or drop that a run led to is finished before new orders count.

    Otherwise a bot that changes its mind over a gap would fall into it.
    """
    body, order, leap = bodies.states[slot], bodies.orders[slot], bodies.leaps[slot]
    report = bodies.reports[slot]
    leaping = int(report[EVENTS]) & LEAPING
    _step(geometry, movers, body, leap if leaping else order, report)
    events = int(report[EVENTS])
    if leaping:
        events &= ~ARRIVED  # that is for the present orders to find
    elif events & (FELL | JUMPED) and order[SPEED] > 0 and not order[JUMP]:
        leaping = LEAPING
        for column in range(len(order)):
            leap[column] = order[column]
    is_over = body[GROUNDED] or events & (IN_WATER | TELEPORTED | ON_PAD | LAUNCHED)
    report[EVENTS] = events if is_over else events | leaping


@kernel
def _step(geometry: Geometry, movers: Floats, body: Floats, order: Floats, report: Floats) -> None:
    """Leaves in the report where the body was, for `collide`."""
    start, stood, thrown = (body[X], body[Y], body[Z]), body[GROUNDED], body[FLIGHT]
    jumps = order[JUMP] > 0
    if int(report[EVENTS]) & ARRIVED and order[SPEED] == 0 and not thrown:  # or it would skid past
        body[VX], body[VY] = 0.0, 0.0
    events = step_body(geometry, movers, body, (order[X], order[Y], order[Z]), order[SPEED], jumps)
    if stood and not (
        body[GROUNDED] or jumps or events & (TELEPORTED | LAUNCHED | IN_WATER | WAITING)
    ):
        if 0 < order[SPEED] < RUN_SPEED and stride(geometry, movers, start, (0.0, 0.0, 0.0))[2]:
            body[X], body[Y], body[Z] = start  # a walker neither drops nor leaps
            body[VX], body[VY], body[VZ], body[GROUNDED] = 0.0, 0.0, 0.0, 1.0
            events = AT_LEDGE | zones_at(geometry, start)[0]
        elif not events & JUMPED:
            events |= FELL
    if thrown:  # the landing from a jump pad never hurts
        events &= ~LANDED
    if events & HIT_WALL:
        dx, dy = order[X] - start[0], order[Y] - start[1]
        squarely = -(dx * body[WALL_X] + dy * body[WALL_Y])
        if order[SPEED] > 0 and squarely < GRAZE * math.hypot(dx, dy):
            events &= ~HIT_WALL
    report[X], report[Y], report[Z] = start
    report[PUSH_X], report[PUSH_Y], report[EVENTS], report[BUMPED] = 0.0, 0.0, events, -1.0


@kernel
def _touch(body: Floats, objects: ObjectArrays, touched: Ints) -> int:
    count = 0
    places = objects.locations
    for index in range(len(places)):
        if objects.states[index] == TOUCHABLE and abs(places[index, Z] - body[Z]) < TOUCH_HEIGHT:
            dx, dy = places[index, X] - body[X], places[index, Y] - body[Y]
            if dx * dx + dy * dy < TOUCH_RADIUS**2 and count < MOST_TOUCHES:
                touched[count] = index
                count += 1
    return count
