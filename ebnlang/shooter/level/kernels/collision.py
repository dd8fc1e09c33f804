"""Traces rays and boxes against the level, and finds the zones that a body is in.

A solid is the intersection of half-spaces n.p <= d. A box with half sizes (w, w, h) is traced as a
point, against planes moved out by (|nx| + |ny|) w + |nz| h. The move enters a solid at the last
plane that it crosses inwards, unless it has already crossed another outwards (Cyrus-Beck clipping).
A tree of bounding boxes, stored depth first, skips most solids without a stack.
"""

import math

from ebnlang.shooter.common.body import EYE_HEIGHT, HALF_HEIGHT, RADIUS
from ebnlang.shooter.level.kernels.level_arrays import (
    CLIP,
    CONTENTS,
    END_PLANE,
    FEET_WET,
    FIRST_PLANE,
    FRACTION,
    HEAD_WET,
    IN_LAVA,
    IN_PIT,
    IN_WATER,
    IS_WIND,
    LAVA,
    ON_PAD,
    OWNER,
    PAD,
    PIT,
    TARGET,
    TELEPORTED,
    TELEPORTER,
    TRAVEL,
    WATER,
    Floats,
    Geometry,
    Triple,
    as_int64,
    inner_kernel,
    kernel,
)

SKIN = 1 / 32  # a trace stops this short of a surface, so that rounding never puts it inside
FLOOR_NORMAL = 0.7  # anything steeper is a wall


@inner_kernel
def _enter(
    geometry: Geometry,
    movers: Floats,
    solid: int,
    start: Triple,
    move: Triple,
    size: tuple[float, float],
) -> tuple[float, int]:
    """How much of the move is made before it enters the solid, and by which plane; or 1, -1.

    A move that starts inside is not blocked, so a body that a door has closed on can walk out.
    """
    x, y, z = start
    mover = geometry.solids[solid, OWNER]
    if mover >= 0:
        x -= geometry.movers[mover, TRAVEL] * movers[mover, FRACTION]
        y -= geometry.movers[mover, TRAVEL + 1] * movers[mover, FRACTION]
        z -= geometry.movers[mover, TRAVEL + 2] * movers[mover, FRACTION]
    planes = geometry.planes
    # A body that is put exactly on a floor is outside it, but a ray must not slip through a seam.
    touching = -SKIN if size[0] else 0.0
    enters, leaves, entry = -1e30, 1.0, -1
    for plane in range(geometry.solids[solid, FIRST_PLANE], geometry.solids[solid, END_PLANE]):
        nx, ny, nz = planes[plane, 0], planes[plane, 1], planes[plane, 2]
        reach = (abs(nx) + abs(ny)) * size[0] + abs(nz) * size[1]
        before = nx * x + ny * y + nz * z - planes[plane, 3] - reach
        closing = -(nx * move[0] + ny * move[1] + nz * move[2])
        if before > touching:
            if before - closing >= SKIN or closing <= 1e-9:
                return 1.0, -1
            if (before - SKIN) / closing > enters:
                enters, entry = (before - SKIN) / closing, plane
        elif before > closing:
            leaves = min(leaves, before / closing)
    if entry < 0 or enters >= leaves:
        return 1.0, -1
    return max(enters, 0.0), entry


@kernel
def trace(
    geometry: Geometry,
    movers: Floats,
    start: Triple,
    end: Triple,
    half_width: float,
    half_height: float,
) -> tuple[float, Triple, int]:
    """Sweep a box: the share of the way that is clear, the normal there, and the solid or -1."""
    move = (end[0] - start[0], end[1] - start[1], end[2] - start[2])
    per_x = 1 / move[0] if move[0] else 1e30
    per_y = 1 / move[1] if move[1] else 1e30
    per_z = 1 / move[2] if move[2] else 1e30
    wide, high = half_width + 2 * SKIN, half_height + 2 * SKIN
    boxes = geometry.boxes
    nearest, hit, hit_plane = 1.0, -1, -1
    node = 0
    while node < geometry.first_zone:
        x0 = (boxes[node, 0] - wide - start[0]) * per_x
        x1 = (boxes[node, 3] + wide - start[0]) * per_x
        y0 = (boxes[node, 1] - wide - start[1]) * per_y
        y1 = (boxes[node, 4] + wide - start[1]) * per_y
        z0 = (boxes[node, 2] - high - start[2]) * per_z
        z1 = (boxes[node, 5] + high - start[2]) * per_z
        enters = max(min(x0, x1), min(y0, y1), min(z0, z1), 0.0)
        if enters > min(max(x0, x1), max(y0, y1), max(z0, z1), nearest):
            node = geometry.branches[node, 0]
            continue
        solid = as_int64(geometry.branches[node, 1])
        node += 1
        if solid >= 0 and (half_width > 0 or geometry.solids[solid, CONTENTS] != CLIP):
            fraction, plane = _enter(
                geometry, movers, solid, start, move, (half_width, half_height)
            )
            if fraction < nearest:
                nearest, hit, hit_plane = fraction, solid, plane
    if hit < 0:
        return 1.0, (0.0, 0.0, 0.0), -1
    planes = geometry.planes
    return nearest, (planes[hit_plane, 0], planes[hit_plane, 1], planes[hit_plane, 2]), hit


@kernel
def occluder(geometry: Geometry, movers: Floats, start: Triple, end: Triple, suspect: int) -> int:
    """A solid that blocks a line of sight, or -1. `suspect`, the last answer, is tried first."""
    move = (end[0] - start[0], end[1] - start[1], end[2] - start[2])
    if suspect >= 0 and _enter(geometry, movers, suspect, start, move, (0.0, 0.0))[1] >= 0:
        return suspect
    return trace(geometry, movers, start, end, 0.0, 0.0)[2]


@inner_kernel
def sweep(
    geometry: Geometry, movers: Floats, start: Triple, move: Triple
) -> tuple[Triple, float, Triple]:
    """Move a body until it hits: where it stops, the share of the move made, and the normal."""
    end = (start[0] + move[0], start[1] + move[1], start[2] + move[2])
    share, normal, _ = trace(geometry, movers, start, end, RADIUS, HALF_HEIGHT)
    stop = (start[0] + move[0] * share, start[1] + move[1] * share, start[2] + move[2] * share)
    return stop, share, normal


@inner_kernel
def _overlaps(
    geometry: Geometry, solid: int, at: Triple, half_width: float, half_height: float
) -> bool:
    planes = geometry.planes
    for plane in range(geometry.solids[solid, FIRST_PLANE], geometry.solids[solid, END_PLANE]):
        nx, ny, nz = planes[plane, 0], planes[plane, 1], planes[plane, 2]
        reach = (abs(nx) + abs(ny)) * half_width + abs(nz) * half_height
        if nx * at[0] + ny * at[1] + nz * at[2] - planes[plane, 3] - reach > 0:
            return False
    return True


@inner_kernel
def _next_touched(geometry: Geometry, at: Triple, node: int, end: int) -> int:
    """The first leaf from `node` on whose solid a body overlaps, or `end`."""
    boxes = geometry.boxes
    while node < end:
        if not (
            boxes[node, 0] - RADIUS <= at[0] <= boxes[node, 3] + RADIUS
            and boxes[node, 1] - RADIUS <= at[1] <= boxes[node, 4] + RADIUS
            and boxes[node, 2] - HALF_HEIGHT <= at[2] <= boxes[node, 5] + HALF_HEIGHT
        ):
            node = geometry.branches[node, 0]
            continue
        solid = geometry.branches[node, 1]
        if solid >= 0 and _overlaps(geometry, solid, at, RADIUS, HALF_HEIGHT):
            return node
        node += 1
    return end


@kernel
def is_free(geometry: Geometry, at: Triple) -> bool:
    """Whether a body fits here, doors and lifts aside."""
    end = geometry.first_zone
    node = _next_touched(geometry, at, as_int64(0), end)
    while node < end and geometry.solids[geometry.branches[node, 1], OWNER] >= 0:
        node = _next_touched(geometry, at, node + 1, end)
    return node == end


@kernel
def zones_at(geometry: Geometry, at: Triple) -> tuple[int, int]:
    """The flags of the zones that a body is in, and the teleporter or pad that it touches."""
    flags = IN_PIT if at[2] < geometry.bottom else 0
    trigger = -1
    end = len(geometry.boxes)
    node = _next_touched(geometry, at, geometry.first_zone, end)
    while node < end:
        solid = geometry.branches[node, 1]
        contents = geometry.solids[solid, CONTENTS]
        if contents == WATER:
            flags |= FEET_WET
            if _overlaps(geometry, solid, at, 0.0, 0.0):
                flags |= IN_WATER
            if _overlaps(geometry, solid, (at[0], at[1], at[2] + EYE_HEIGHT), 0.0, 0.0):
                flags |= HEAD_WET
        elif contents == LAVA:
            flags |= IN_LAVA
        elif contents == PIT:
            flags |= IN_PIT
        elif trigger < 0 or (contents == TELEPORTER and flags & ON_PAD):  # a wind may blow into one
            flags = flags & ~ON_PAD | (ON_PAD if contents == PAD else TELEPORTED)
            trigger = geometry.solids[solid, OWNER]
        node = _next_touched(geometry, at, node + 1, end)
    return flags, trigger


@kernel
def first_zone_on(geometry: Geometry, start: Triple, end: Triple, wanted: int) -> Triple:
    """Where on a straight way a body is first in a zone with one of these flags; or the end.

    The body is tried at steps shorter than itself, so that it misses no zone, however thin.
    """
    dx, dy, dz = end[0] - start[0], end[1] - start[1], end[2] - start[2]
    steps = math.ceil(max(math.hypot(dx, dy) / RADIUS, abs(dz) / HALF_HEIGHT) / 1.9)
    for step in range(steps):
        share = step / steps
        at = (start[0] + dx * share, start[1] + dy * share, start[2] + dz * share)
        if zones_at(geometry, at)[0] & wanted:
            return at
    return end


@inner_kernel
def wind_at(geometry: Geometry, at: Triple) -> Triple:
    """The mean of the winds that a body is in, which takes it round the bend of a tunnel."""
    x, y, z, count = 0.0, 0.0, 0.0, 0
    end, triggers = len(geometry.boxes), geometry.triggers
    node = _next_touched(geometry, at, geometry.first_zone, end)
    while node < end:
        solid = geometry.branches[node, 1]
        pad = geometry.solids[solid, OWNER]
        if geometry.solids[solid, CONTENTS] == PAD and triggers[pad, IS_WIND]:
            x += triggers[pad, TARGET]
            y += triggers[pad, TARGET + 1]
            z += triggers[pad, TARGET + 2]
            count += 1
        node = _next_touched(geometry, at, node + 1, end)
    return x / max(count, 1), y / max(count, 1), z / max(count, 1)
