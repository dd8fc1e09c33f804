"""Moves a body by one tick of t seconds towards a destination.

In order: it calls doors and lifts, is launched by a pad, swims, runs or falls, and is teleported.
The walk graph's edges are checked with this same function, so each of them can be played.

- On the ground it heads for the goal at min(v + a t, speed, distance / t), where v is the part of
  its velocity that was already that way. With no goal it slows by 2 a t.
- Off the ground it moves by v t - g t^2 / 2, and v falls by g t; in water g is 0.
- A pad whose target is h higher throws it so that it peaks there, after sqrt(2 h / g) seconds.
- A wind gives it the wind's velocity, and bears its weight, for as long as it is inside.
- A run leaves the ground, enters a wind, or bends the flight from a pad or a teleporter, only if
  that very flight, played in advance, does the body no harm.
"""

import math

from ebnlang.shooter.common.body import (
    ACCELERATION,
    GRAVITY,
    HALF_HEIGHT,
    JUMP_SPEED,
    RADIUS,
    RUN_SPEED,
    STEP_HEIGHT,
)
from ebnlang.shooter.common.clock import TICK_SECONDS
from ebnlang.shooter.common.vector import FULL_TURN
from ebnlang.shooter.level.kernels.collision import (
    FLOOR_NORMAL,
    first_zone_on,
    sweep,
    wind_at,
    zones_at,
)
from ebnlang.shooter.level.kernels.level_arrays import (
    ARRIVED,
    AT_LEDGE,
    CENTRE,
    ENDS_A_FALL,
    EXIT_YAW,
    FLIGHT,
    GROUNDED,
    HARMED,
    HIT_WALL,
    IN_LAVA,
    IN_WATER,
    IS_WIND,
    JUMPED,
    LANDED,
    LANDING_SPEED,
    LAUNCHED,
    ON_PAD,
    START,
    TARGET,
    TARGET_YAW,
    TELEPORTED,
    THROW,
    TRIGGER,
    VX,
    VY,
    VZ,
    WAITING,
    WALL_X,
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
from ebnlang.shooter.level.kernels.slide_and_step import (
    DROP,
    LEAP,
    ZERO,
    along,
    choose_at_ledge,
    flight_time,
    hangs_overhead,
    headway,
    round_corner,
    should_hop,
    slide,
    step_over,
    stride,
)

NEAR = 1.0  # a body this close to its destination is there
PAD_PULL = 160.0  # a pad draws a body this near to its middle, so that every flight is the same
SHORTEST_STRIDE = 6.0  # strides are halved down to this, to find a narrow stair or the very edge
SWIM_SHARE = 0.5  # of the speed on land, as in Unreal
AIR_ACCELERATION = ACCELERATION / 2
MOST_FALL_TICKS = 100  # that are played in advance

_Saved = tuple[Triple, Triple, Triple, Triple]


@inner_kernel
def _take_off(
    geometry: Geometry,
    movers: Floats,
    body: Floats,
    at: Triple,
    goal: Triple,
    speed: float,
    rising: float,
) -> bool:
    """Leave from `at`, at the pace that lands on the goal as Unreal's bots do, if that is safe."""
    dx, dy = goal[0] - at[0], goal[1] - at[1]
    seconds = max(flight_time(rising, goal[2] - at[2]), TICK_SECONDS)
    pace = min(speed / max(math.hypot(dx, dy), 1e-9), 1 / seconds)
    place, velocity = (body[X], body[Y], body[Z]), (body[VX], body[VY], body[VZ])
    _put(body, at, (dx * pace, dy * pace, rising), 0.0)
    is_harmed = zones_at(geometry, place)[0] & HARMED
    if is_harmed or _lands_unharmed(geometry, movers, body, goal, speed):
        return True
    _put(body, place, velocity, 1.0)
    return False


@inner_kernel
def _put(body: Floats, at: Triple, velocity: Triple, grounded: float) -> None:
    body[X], body[Y], body[Z] = at
    body[VX], body[VY], body[VZ] = velocity
    body[GROUNDED] = grounded


@inner_kernel
def _saved(body: Floats) -> _Saved:
    """A flight is played in advance on the body itself, since a kernel cannot make a copy."""
    return (
        (body[X], body[Y], body[Z]),
        (body[VX], body[VY], body[VZ]),
        (body[WALL_X], body[WALL_X + 1], body[WALL_X + 2]),
        (body[GROUNDED], body[FLIGHT], body[TRIGGER]),
    )


@inner_kernel
def _restore(body: Floats, saved: _Saved) -> None:
    body[X], body[Y], body[Z] = saved[0]
    body[VX], body[VY], body[VZ] = saved[1]
    body[WALL_X], body[WALL_X + 1], body[WALL_X + 2] = saved[2]
    body[GROUNDED], body[FLIGHT], body[TRIGGER] = saved[3]


@inner_kernel
def _lands_unharmed(
    geometry: Geometry, movers: Floats, body: Floats, goal: Triple, speed: float
) -> bool:
    saved, is_safe = _saved(body), False
    for _ in range(MOST_FALL_TICKS):
        at = (body[X], body[Y], body[Z])
        if body[GROUNDED] or zones_at(geometry, at)[0] & (ENDS_A_FALL | IN_WATER):
            is_safe = not _harms(geometry, movers, body, at)
            break
        _steer(body, goal, speed)
        _drift(geometry, movers, body, GRAVITY)
    _restore(body, saved)
    return is_safe


@inner_kernel
def _harms(geometry: Geometry, movers: Floats, body: Floats, at: Triple) -> bool:
    """Whether a body here is in a pit or lava, or is blown into one too fast to steer."""
    zones, pad = zones_at(geometry, at)
    if not zones & ON_PAD or _draws_in(geometry, pad):
        return bool(zones & HARMED)
    saved, is_gentle = _saved(body), False
    body[X], body[Y], body[Z] = at
    for _ in range(MOST_FALL_TICKS):
        blown = bool(zones & ON_PAD and geometry.triggers[pad, IS_WIND] and not zones & HARMED)
        if blown:
            _launch(geometry, body, pad)
            is_gentle = _can_steer(body, RUN_SPEED) or _draws_in(geometry, pad)
        elif is_gentle or zones & (ENDS_A_FALL | IN_WATER) or body[GROUNDED]:
            break
        _drift(geometry, movers, body, 0.0 if blown else GRAVITY)
        zones, pad = zones_at(geometry, (body[X], body[Y], body[Z]))
    _restore(body, saved)
    return bool(zones & HARMED)


@inner_kernel
def _run(
    geometry: Geometry, movers: Floats, body: Floats, goal: Triple, speed: float, zones: int
) -> int:
    start = at = (body[X], body[Y], body[Z])
    reaches_up = speed > 0 and hangs_overhead(geometry, movers, at, goal)
    if reaches_up and _take_off(geometry, movers, body, at, goal, speed, JUMP_SPEED):
        return JUMPED
    dx, dy = goal[0] - at[0], goal[1] - at[1]
    distance = math.hypot(dx, dy)
    if speed > 0:
        dx, dy = dx / max(distance, 1e-9), dy / max(distance, 1e-9)
        pace = max(body[VX] * dx + body[VY] * dy, 0.0) + ACCELERATION * TICK_SECONDS
        pace = min(pace, speed, distance / TICK_SECONDS)
    else:
        pace = max(math.hypot(body[VX], body[VY]), 1e-9)
        dx, dy = body[VX] / pace, body[VY] / pace
        pace = max(pace - 2 * ACCELERATION * TICK_SECONDS, 0.0)
    body[VX], body[VY], body[VZ] = dx * pace, dy * pace, 0.0

    flags = 0
    left = length = pace * TICK_SECONDS
    while True:
        end, wall, stands = stride(geometry, movers, at, (dx * length, dy * length, 0.0))
        if wall != ZERO:
            flags |= HIT_WALL
            body[WALL_X], body[WALL_X + 1], body[WALL_X + 2] = wall
        if stands and (zones & HARMED or not _harms(geometry, movers, body, end)):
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
        if choice == DROP and _take_off(geometry, movers, body, end, goal, speed, 0.0):
            return flags & ~AT_LEDGE
        if choice == LEAP and _take_off(geometry, movers, body, at, goal, speed, JUMP_SPEED):
            return flags & ~AT_LEDGE | JUMPED
        for turn in (0.6, -0.6, 1.2, -1.2):  # move along the ledge, to get round its corner
            cos, sin = math.cos(turn), math.sin(turn)
            aside = ((dx * cos - dy * sin) * left * cos, (dx * sin + dy * cos) * left * cos, 0.0)
            end, _, stands = stride(geometry, movers, at, aside)
            if stands and not _harms(geometry, movers, body, end):
                body[X], body[Y], body[Z] = end
                break
    elif flags & HIT_WALL and speed > 0:
        move = (dx * pace * TICK_SECONDS, dy * pace * TICK_SECONDS, 0.0)
        blocked = headway(start, at, move) < 0.3 or (
            goal[2] > at[2] + STEP_HEIGHT and distance < 100
        )
        reach = min(distance, 12.0)
        hops = blocked and should_hop(geometry, movers, at, (dx * reach, dy * reach, 0.0), goal)
        if hops and _take_off(geometry, movers, body, at, goal, speed, JUMP_SPEED):
            return JUMPED
        if blocked and distance > 2 * RADIUS:
            wall = (body[WALL_X], body[WALL_X + 1], 0.0)
            ahead = (dx * RADIUS, dy * RADIUS, 0.0)
            body[X], body[Y], body[Z] = round_corner(geometry, movers, at, ahead, wall)
    if flags:
        body[VX] = (body[X] - start[0]) / TICK_SECONDS
        body[VY] = (body[Y] - start[1]) / TICK_SECONDS
    return flags


@inner_kernel
def _can_steer(body: Floats, speed: float) -> bool:
    is_fast = math.hypot(body[VX], body[VY]) > RUN_SPEED + 1 or body[VZ] > JUMP_SPEED
    return speed > 0 and not (body[FLIGHT] and is_fast)


@inner_kernel
def _steer(body: Floats, goal: Triple, speed: float) -> None:
    """Bend a fall so that it ends on the goal."""
    if not _can_steer(body, speed):
        return
    pace = math.hypot(body[VX], body[VY])
    dx, dy = goal[0] - body[X], goal[1] - body[Y]
    seconds = max(flight_time(body[VZ], goal[2] - body[Z]), 2 * TICK_SECONDS)
    wanted = min(max(speed, pace) / max(math.hypot(dx, dy), 1e-9), 1 / seconds)
    dx, dy = dx * wanted - body[VX], dy * wanted - body[VY]
    share = min(AIR_ACCELERATION * TICK_SECONDS / max(math.hypot(dx, dy), 1e-9), 1.0)
    body[VX] += dx * share
    body[VY] += dy * share


@inner_kernel
def _drift(geometry: Geometry, movers: Floats, body: Floats, gravity: float) -> int:
    """Move by the velocity, through air or water."""
    at = (body[X], body[Y], body[Z])
    mean_rising = body[VZ] - gravity * TICK_SECONDS / 2
    move = (body[VX] * TICK_SECONDS, body[VY] * TICK_SECONDS, mean_rising * TICK_SECONDS)
    body[VZ] -= gravity * TICK_SECONDS
    end, hit = slide(geometry, movers, at, move)
    if math.hypot(move[0], move[1]) > RADIUS * 1.9 or abs(move[2]) > HALF_HEIGHT * 1.9:
        # So fast a body could pass through a thin trigger between two ticks.
        clear = sweep(geometry, movers, at, move)[0]
        met = first_zone_on(geometry, at, clear, ENDS_A_FALL & ~zones_at(geometry, at)[0])
        if met != clear:
            end, hit = met, ZERO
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
def _swim(body: Floats, goal: Triple, speed: float) -> None:
    """Swim for the goal, rising first so as to clear a bank."""
    dx, dy, dz = goal[0] - body[X], goal[1] - body[Y], goal[2] - body[Z]
    distance = max(math.sqrt(dx * dx + dy * dy + dz * dz), 1e-9)
    pace = min(speed * SWIM_SHARE / distance, 1 / TICK_SECONDS)
    body[VX], body[VY], body[VZ], body[FLIGHT] = dx * pace, dy * pace, dz * pace, 0.0
    if dz > STEP_HEIGHT:
        body[VZ] = speed * SWIM_SHARE


@inner_kernel
def _draws_in(geometry: Geometry, pad: int) -> bool:
    """Every pad does, but a wind only if it blows upwards."""
    row = geometry.triggers
    aside = math.hypot(row[pad, TARGET], row[pad, TARGET + 1])
    return bool(not row[pad, IS_WIND] or row[pad, TARGET + 2] > min(aside, JUMP_SPEED))


@inner_kernel
def _draw_in(geometry: Geometry, movers: Floats, body: Floats, pad: int) -> bool:
    """Move the body towards the pad's middle. Says whether it has farther to go."""
    at, row = (body[X], body[Y], body[Z]), geometry.triggers
    dx, dy = row[pad, CENTRE] - at[0], row[pad, CENTRE + 1] - at[1]
    away = math.hypot(dx, dy)
    start = (row[pad, START], row[pad, START + 1], row[pad, START + 2])
    if not NEAR < away < PAD_PULL or at == start:
        return False
    share = min(RUN_SPEED * TICK_SECONDS / away, 1.0)
    pull = (dx * share, dy * share, 0.0)
    end = stride(geometry, movers, at, pull)[0]
    body[X], body[Y], body[Z] = end
    if headway(at, end, pull) > 0.2 and zones_at(geometry, end)[1] == pad:
        return True
    # A tilted pad may be too steep to climb, and only the arc from its middle may clear it.
    if abs(start[2] - at[2]) < PAD_PULL:
        body[X], body[Y], body[Z] = start
        return True
    return False


@inner_kernel
def _launch(geometry: Geometry, body: Floats, pad: int) -> None:
    """Throw the body with the wind, or so that the top of its arc is the pad's target."""
    body[GROUNDED], body[FLIGHT], body[TRIGGER] = 0.0, 1.0, pad
    if geometry.triggers[pad, IS_WIND]:
        body[VX], body[VY], body[VZ] = wind_at(geometry, (body[X], body[Y], body[Z]))
        return
    climb = max(geometry.triggers[pad, TARGET + 2] - body[Z], STEP_HEIGHT)
    seconds = math.sqrt(2 * climb / GRAVITY)
    body[VX] = (geometry.triggers[pad, TARGET] - body[X]) / seconds
    body[VY] = (geometry.triggers[pad, TARGET + 1] - body[Y]) / seconds
    body[VZ] = GRAVITY * seconds


@kernel
def teleport(geometry: Geometry, body: Floats, teleporter: int) -> None:
    row = geometry.triggers
    exit_ = (row[teleporter, TARGET], row[teleporter, TARGET + 1], row[teleporter, TARGET + 2])
    yaw, speed = row[teleporter, TARGET_YAW], row[teleporter, THROW]
    angle = yaw / FULL_TURN * math.tau
    _put(body, exit_, (speed * math.cos(angle), speed * math.sin(angle), 0.0), 0.0)
    body[EXIT_YAW], body[FLIGHT], body[TRIGGER] = yaw, 1.0, teleporter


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
    blown = bool(zones & ON_PAD and geometry.triggers[pad, IS_WIND])
    if blown or (zones & ON_PAD and not (body[FLIGHT] and body[TRIGGER] == pad and body[VZ] > 0)):
        if _draws_in(geometry, pad) and not body[FLIGHT] and _draw_in(geometry, movers, body, pad):
            body[TRIGGER] = pad
            return zones
        _launch(geometry, body, pad)
        flags |= LAUNCHED

    swims = zones & IN_WATER and not flags & LAUNCHED
    if blown:
        flags |= _drift(geometry, movers, body, 0.0)
    elif swims and not (body[GROUNDED] and goal[2] < at[2] + STEP_HEIGHT and not jump):
        _swim(body, goal, speed)
        if jump:
            body[VZ] = JUMP_SPEED
        flags |= _drift(geometry, movers, body, 0.0)
        if body[VZ] > 0 and not zones_at(geometry, (body[X], body[Y], body[Z]))[0] & IN_WATER:
            near_bank = flags & HIT_WALL or math.hypot(goal[0] - at[0], goal[1] - at[1]) < 100
            body[VZ] = JUMP_SPEED if near_bank else 0.0
    elif body[GROUNDED] and not jump:
        flags |= _run(geometry, movers, body, goal, speed * SWIM_SHARE if swims else speed, zones)
    else:
        if jump and (body[GROUNDED] or zones & IN_LAVA):
            body[VZ] = JUMP_SPEED
            flags |= JUMPED
        is_thrown = body[FLIGHT] and _can_steer(body, speed)
        if not is_thrown or _lands_unharmed(geometry, movers, body, goal, speed):
            _steer(body, goal, speed)
        flags |= _drift(geometry, movers, body, GRAVITY)

    zones, trigger = zones_at(geometry, (body[X], body[Y], body[Z]))
    if trigger >= 0:
        body[TRIGGER] = trigger
        flags &= ~LANDED  # it met the trigger before the floor, so the fall does no harm
    if zones & TELEPORTED:
        teleport(geometry, body, trigger)
        return flags | TELEPORTED
    near = math.hypot(destination[0] - body[X], destination[1] - body[Y]) < NEAR
    if near and abs(destination[2] - body[Z]) <= HALF_HEIGHT:
        flags |= ARRIVED
    return flags | zones
