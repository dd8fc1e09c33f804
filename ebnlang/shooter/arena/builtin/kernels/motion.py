"""Moves every body by one tick.

Each moves by its orders. Two that then overlap, by depth = 2 RADIUS - their distance, are each
pushed back by depth * (its closing speed / the sum of both), so one that stands is not shoved.
Last, each reports the objects within TOUCH_RADIUS on the flat and TOUCH_HEIGHT in height.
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
from ebnlang.shooter.common.body import HALF_HEIGHT, RADIUS, RUN_SPEED
from ebnlang.shooter.common.clock import TICK_SECONDS
from ebnlang.shooter.level.kernels.collision import zones_at
from ebnlang.shooter.level.kernels.level_arrays import (
    ARRIVED,
    AT_LEDGE,
    FLIGHT,
    FRACTION,
    GROUNDED,
    HARMED,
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
from ebnlang.shooter.level.kernels.slide_and_step import slide, stride

TOUCH_RADIUS = RADIUS + 25.0
TOUCH_HEIGHT = HALF_HEIGHT + 20.0
GRAZE = 0.5  # the cosine below which a body only brushes a wall, and WAL is not sent
SIDEWAYS_SHARE = 0.3  # a push has this much to the side, so that two who meet head on get past
PUSH_X, PUSH_Y = VX, VY  # columns of a report that are free until the tick's end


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
                _collide(bodies, slot, other)
    for slot in slots:
        body, report = bodies.states[slot], bodies.reports[slot]
        if report[BUMPED] >= 0:
            _give_way(geometry, movers, body, report)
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
    """Leaves in the report where the body was, for `_collide`."""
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


@kernel
def _collide(bodies: Bodies, slot: int, other: int) -> None:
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
    closing_one = max(one[VX] * nx + one[VY] * ny, 0.0) * TICK_SECONDS + 1e-6
    closing_two = max(-two[VX] * nx - two[VY] * ny, 0.0) * TICK_SECONDS + 1e-6
    share = closing_one / (closing_one + closing_two)
    px, py = (nx - ny * SIDEWAYS_SHARE) * depth, (ny + nx * SIDEWAYS_SHARE) * depth
    first[PUSH_X] -= px * share
    first[PUSH_Y] -= py * share
    second[PUSH_X] += px * (1 - share)
    second[PUSH_Y] += py * (1 - share)
    first[BUMPED], second[BUMPED] = other, slot


@kernel
def _give_way(geometry: Geometry, movers: Floats, body: Floats, report: Floats) -> None:
    """Apply the push, but never through a wall, off a ledge or into lava."""
    at, push = (body[X], body[Y], body[Z]), (report[PUSH_X], report[PUSH_Y], 0.0)
    if not body[GROUNDED]:
        body[X], body[Y], body[Z] = slide(geometry, movers, at, push)[0]
        return
    end, _, stands = stride(geometry, movers, at, push)
    if stands and not zones_at(geometry, end)[0] & HARMED:
        body[X], body[Y], body[Z] = end
