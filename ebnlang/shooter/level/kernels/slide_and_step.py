"""The parts of a move: sliding along walls, taking a step, and deciding whether to jump.

A move m that hits a surface with normal n goes on as m - (m.n) n, and between two surfaces along
their crease, n1 x n2. A jump at speed v rises by v^2 / 2g, and comes down to a height c above its
start after (v + sqrt(v^2 - 2 g c)) / g seconds.
"""

import math

from ebnlang.shooter.common.body import (
    GRAVITY,
    HALF_HEIGHT,
    JUMP_SPEED,
    RADIUS,
    SAME_FLOOR,
    STEP_HEIGHT,
)
from ebnlang.shooter.level.kernels.collision import (
    FLOOR_NORMAL,
    first_zone_on,
    sweep,
    trace,
    zones_at,
)
from ebnlang.shooter.level.kernels.level_arrays import (
    ENDS_A_FALL,
    HARMED,
    Floats,
    Geometry,
    Triple,
    as_int64,
    inner_kernel,
    kernel,
)

JUMP_HEIGHT = JUMP_SPEED**2 / (2 * GRAVITY)
HOP_HEIGHT = JUMP_HEIGHT + STEP_HEIGHT - 3  # a body steps up at the top of its jump, as in Quake
LONGEST_DROP = 1200.0  # a longer fall would kill
LONGEST_DIVE = 4000.0  # into a teleporter or on to a pad, which does no harm
CORNER_STEP = 7.0  # in a tick, which is no faster than a walk
ZERO = (0.0, 0.0, 0.0)

STAY, DROP, LEAP = range(3)


@inner_kernel
def along(move: Triple, normal: Triple) -> Triple:
    """The move without its part into a surface, and a little more so that it comes clear."""
    into = 1.001 * min(move[0] * normal[0] + move[1] * normal[1] + move[2] * normal[2], 0.0)
    return move[0] - normal[0] * into, move[1] - normal[1] * into, move[2] - normal[2] * into


@inner_kernel
def slide(geometry: Geometry, movers: Floats, at: Triple, move: Triple) -> tuple[Triple, Triple]:
    """Move, sliding along whatever is hit. Gives the end, and the last normal or ZERO.

    A level move stays level, so that nobody runs up a cliff.
    """
    level = move[2] == 0
    hit = last = ZERO
    for _ in range(4):
        at, share, normal = sweep(geometry, movers, at, move)
        if share == 1:
            break
        hit = normal
        if level:
            flat = max(math.hypot(normal[0], normal[1]), 1e-9)
            normal = (normal[0] / flat, normal[1] / flat, 0.0)
        move = along((move[0] * (1 - share), move[1] * (1 - share), move[2] * (1 - share)), normal)
        if move[0] * last[0] + move[1] * last[1] + move[2] * last[2] < 0:
            if level:
                break
            x = last[1] * normal[2] - last[2] * normal[1]  # slide along the crease of the two
            y = last[2] * normal[0] - last[0] * normal[2]
            z = last[0] * normal[1] - last[1] * normal[0]
            part = (move[0] * x + move[1] * y + move[2] * z) / max(x * x + y * y + z * z, 1e-9)
            move = (x * part, y * part, z * part)
        last = normal
    return at, hit


@inner_kernel
def step_over(
    geometry: Geometry, movers: Floats, at: Triple, move: Triple, height: float
) -> tuple[Triple, Triple, bool]:
    """Up, across and down again: the end, the wall that was hit, and whether it is a floor."""
    raised = sweep(geometry, movers, at, (0.0, 0.0, height))[0]
    across, wall = slide(geometry, movers, raised, move)
    end, _, floor = sweep(geometry, movers, across, (0.0, 0.0, at[2] - raised[2] - STEP_HEIGHT))
    return end, wall, floor[2] >= FLOOR_NORMAL


@inner_kernel
def headway(start: Triple, end: Triple, move: Triple) -> float:
    """The share of a level move that was made."""
    made = (end[0] - start[0]) * move[0] + (end[1] - start[1]) * move[1]
    return made / max(move[0] ** 2 + move[1] ** 2, 1e-9)


@inner_kernel
def stride(
    geometry: Geometry, movers: Floats, at: Triple, move: Triple
) -> tuple[Triple, Triple, bool]:
    """A move over the ground, up or down a step if need be. Gives what `step_over` does."""
    end, wall = slide(geometry, movers, at, move)
    if wall != ZERO:
        over, higher_wall, stands = step_over(geometry, movers, at, move, STEP_HEIGHT)
        if stands and headway(at, over, move) > headway(at, end, move):
            return over, higher_wall, True
    below, _, floor = sweep(geometry, movers, end, (0.0, 0.0, -STEP_HEIGHT))
    if floor[2] >= FLOOR_NORMAL:
        return below, wall, True
    return end, wall, False


@inner_kernel
def round_corner(
    geometry: Geometry, movers: Floats, at: Triple, move: Triple, wall: Triple
) -> Triple:
    """A sidestep along the wall if that soon clears the way; or else the same place.

    Sliding alone is very slow past a door's post that the move meets almost head on.
    """
    side = math.copysign(CORNER_STEP, move[1] * wall[0] - move[0] * wall[1])
    aside = (-wall[1] * side, wall[0] * side, 0.0)
    first = beside = at
    for count in range(3):
        beside, _, stands = stride(geometry, movers, beside, aside)
        if not stands or zones_at(geometry, beside)[0] & HARMED:
            break
        if count == 0:
            first = beside
        if headway(beside, stride(geometry, movers, beside, move)[0], move) > 0.7:
            return first
    return at


@kernel
def fall(geometry: Geometry, movers: Floats, at: Triple) -> tuple[Triple, bool, int]:
    """Where a fall ends, whether that is on a safe floor, and the trigger that ends it or -1."""
    below, _, floor = sweep(geometry, movers, at, (0.0, 0.0, -LONGEST_DIVE))
    end = first_zone_on(geometry, at, below, as_int64(ENDS_A_FALL))
    zones, trigger = zones_at(geometry, end)
    is_floor = floor[2] >= FLOOR_NORMAL and at[2] - end[2] < LONGEST_DROP
    return end, is_floor and not zones & ENDS_A_FALL, -1 if zones & HARMED else trigger


@inner_kernel
def safe_height(geometry: Geometry, movers: Floats, at: Triple) -> float:
    """The height at which a body let go here lands or is carried off, or -inf if it is harmed."""
    share = trace(geometry, movers, at, (at[0], at[1], at[2] - LONGEST_DIVE), RADIUS, 0.0)[0]
    below = (at[0], at[1], at[2] - share * LONGEST_DIVE + HALF_HEIGHT)
    start = (at[0], at[1], max(at[2], below[2]))
    end = first_zone_on(geometry, start, below, as_int64(ENDS_A_FALL))
    zones, trigger = zones_at(geometry, end)
    if zones & HARMED or (trigger < 0 and share * LONGEST_DIVE >= LONGEST_DROP):
        return -math.inf
    return end[2]


@inner_kernel
def hangs_overhead(geometry: Geometry, movers: Floats, at: Triple, goal: Triple) -> bool:
    """Whether the goal is in the open air above, where only a jump would reach it."""
    climb = goal[2] - at[2]
    if math.hypot(goal[0] - at[0], goal[1] - at[1]) > RADIUS:
        return False
    if not SAME_FLOOR < climb < SAME_FLOOR + JUMP_HEIGHT:
        return False
    return trace(geometry, movers, goal, (goal[0], goal[1], at[2]), RADIUS, 0.0)[0] == 1


@inner_kernel
def flight_time(rising: float, climb: float) -> float:
    """Seconds until a body comes down to `climb` above where it is, or tops out below that."""
    return (rising + math.sqrt(max(rising * rising - 2 * GRAVITY * climb, 0.0))) / GRAVITY


@inner_kernel
def should_hop(geometry: Geometry, movers: Floats, at: Triple, move: Triple, goal: Triple) -> bool:
    """Whether a jump would clear what blocks the move, with somewhere safe to go."""
    for height in (HOP_HEIGHT, 2 * STEP_HEIGHT):  # the lower, for a window
        end, _, stands = step_over(geometry, movers, at, move, height)
        if stands and end[2] > at[2] + 1 and headway(at, end, move) > 0.9:
            return safe_height(geometry, movers, goal) > -math.inf
    return False


@inner_kernel
def choose_at_ledge(
    geometry: Geometry, movers: Floats, at: Triple, beyond: Triple, goal: Triple, speed: float
) -> int:
    """STAY, DROP or LEAP, whichever leads to the goal."""
    distance = math.hypot(goal[0] - at[0], goal[1] - at[1])
    climb = goal[2] - at[2]
    below = safe_height(geometry, movers, beyond)
    if climb < -STEP_HEIGHT and (
        below > goal[2] - STEP_HEIGHT or distance < 0.8 * speed * flight_time(0.0, climb)
    ):
        return DROP
    in_range = distance < speed * flight_time(JUMP_SPEED, climb - STEP_HEIGHT) + 3 * RADIUS
    if in_range and climb < HOP_HEIGHT:
        landing = safe_height(geometry, movers, goal)
        if landing > below + STEP_HEIGHT or landing > at[2] - STEP_HEIGHT:
            return LEAP
    if below > min(at[2], goal[2]) - HOP_HEIGHT:
        return DROP
    return STAY
