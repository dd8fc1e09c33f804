"""Finds every place where a body can stand, by a breadth-first flood fill from the spawns.

From each cell it tries a walk to the eight columns round it. Where none is possible, it looks along
that line for floors that a jump, a drop, a lift or a swim might reach, and notes each as a gate. A
floor counts if it lies at least g t^2 / 2 below the flight's top, where t is the time spent
falling. Gates are only candidates: `edge_check` decides which become edges.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ebnlang.shooter.common.body import GRAVITY, JUMP_SPEED, RUN_SPEED, STEP_HEIGHT
from ebnlang.shooter.level.kernels.collision import sweep, zones_at
from ebnlang.shooter.level.kernels.lattice import COLUMN_ROW
from ebnlang.shooter.level.kernels.level_arrays import (
    DIRECTIONS,
    HARMED,
    IN_WATER,
    SPACING,
    TRAVEL,
    Floats,
    Geometry,
    Ints,
    Triple,
    inner_kernel,
    kernel,
)
from ebnlang.shooter.level.kernels.movers import lift_under
from ebnlang.shooter.level.kernels.slide_and_step import HOP_HEIGHT, fall, slide, stride

LEEWAY = 9.5  # a cell beside a wall may lie this far off its column, so that narrow ways are found
FARTHEST_LEAP = 24  # in cells
# A probe in each direction from up to four heights, and a trigger beside it.
MOST_GATES_OF_A_CELL = len(DIRECTIONS) * (4 * FARTHEST_LEAP + 1)
CELLS, GATES = range(2)


class Flood(NamedTuple):
    locations: Floats
    walks: Ints
    columns: NDArray[np.int64]
    table: Ints  # one more than a cell, hashed by its column; 0 where free
    gates: Ints  # a cell; then the cell that it may lead to, or the complement of a trigger
    counts: NDArray[np.int64]  # of CELLS and GATES


@inner_kernel
def _cell_for(flood: Flood, at: Triple) -> int:
    """The cell of this column and height, which is added if it is new."""
    column = math.floor(at[0] / SPACING + 0.5) * COLUMN_ROW + math.floor(at[1] / SPACING + 0.5)
    slot = column * 40503 % len(flood.table)
    while flood.table[slot]:
        cell = int(flood.table[slot]) - 1
        if flood.columns[cell] == column and abs(flood.locations[cell, 2] - at[2]) <= STEP_HEIGHT:
            return cell
        slot = (slot + 1) % len(flood.table)
    cell = int(flood.counts[CELLS])
    flood.counts[CELLS] += 1
    flood.table[slot], flood.columns[cell] = cell + 1, column
    flood.locations[cell, 0], flood.locations[cell, 1], flood.locations[cell, 2] = at
    return cell


@inner_kernel
def _add_gate(flood: Flood, cell: int, onward: int) -> None:
    flood.gates[flood.counts[GATES], 0], flood.gates[flood.counts[GATES], 1] = cell, onward
    flood.counts[GATES] += 1


@inner_kernel
def _towards(at: Triple, x: int, y: int) -> Triple:
    """The level move to the middle of the column that is so many away."""
    return (
        (math.floor(at[0] / SPACING + 0.5) + x) * SPACING - at[0],
        (math.floor(at[1] / SPACING + 0.5) + y) * SPACING - at[1],
        0.0,
    )


@inner_kernel
def _is_in_column(at: Triple, move: Triple, end: Triple) -> bool:
    return max(abs(at[0] + move[0] - end[0]), abs(at[1] + move[1] - end[1])) < LEEWAY


@inner_kernel
def _walk(geometry: Geometry, movers: Floats, at: Triple, move: Triple) -> tuple[Triple, bool]:
    """Where a move to the next column ends, and whether that is in the column and on a floor."""
    end = at
    for parts in (1, 3):  # steep stairs take short strides
        end, stands = at, True
        for part in range(parts):
            left = parts - part
            step = ((at[0] + move[0] - end[0]) / left, (at[1] + move[1] - end[1]) / left, 0.0)
            end, _, stands = stride(geometry, movers, end, step)
            if not stands:
                break
        if stands and _is_in_column(at, move, end):
            return end, True
    return end, False


@inner_kernel
def _probe(
    geometry: Geometry, movers: Floats, flood: Flood, cell: int, at: Triple, x: int, y: int
) -> None:
    """Add a gate to each floor under the line of a flight whose top is at `at`."""
    last = math.inf
    for count in range(1, FARTHEST_LEAP + 1):
        move = _towards(at, x, y)
        end = slide(geometry, movers, at, move)[0]
        if not _is_in_column(at, move, end):
            return
        at = end
        below, stands, trigger = fall(geometry, movers, at)
        falling = max(
            (count - 3) * SPACING * math.hypot(x, y) / RUN_SPEED - JUMP_SPEED / GRAVITY, 0
        )
        if trigger >= 0:
            _add_gate(flood, cell, ~trigger)
        elif not stands:
            last = math.inf
        elif at[2] - below[2] >= GRAVITY * falling**2 / 2:
            if abs(below[2] - last) > STEP_HEIGHT or count % 4 == 0:
                _add_gate(flood, cell, _cell_for(flood, below))
            last = below[2]


@kernel
def add_landings(geometry: Geometry, movers: Floats, flood: Flood, at: Triple, flies: bool) -> None:
    """Add gates, from no cell, to where a body that is put here can land or be carried off."""
    for x in range(-1, 2):
        for y in range(-1, 2):
            if flies and (x or y):
                _probe(geometry, movers, flood, flood.counts[CELLS], at, x, y)
            move = _towards(at, x, y)
            end = slide(geometry, movers, at, move)[0]
            if _is_in_column(at, move, end):
                below, stands, trigger = fall(geometry, movers, end)
                if trigger >= 0:
                    _add_gate(flood, flood.counts[CELLS], ~trigger)
                elif stands:
                    _add_gate(flood, flood.counts[CELLS], _cell_for(flood, below))


@inner_kernel
def _carried(geometry: Geometry, movers: Floats, at: Triple) -> float:
    """How far a lift or water takes a body up from here."""
    lift = lift_under(geometry, movers, at)
    if lift >= 0:
        return float(geometry.movers[lift, TRAVEL + 2])
    depth = 0.0
    while zones_at(geometry, (at[0], at[1], at[2] + depth))[0] & IN_WATER:
        depth += SPACING
    return depth


@kernel
def flood_fill(geometry: Geometry, movers: Floats, flood: Flood, cell: int, stop: int) -> int:
    """Go on from this cell until `stop`, or until cells or room run out. Gives the next cell."""
    room = len(flood.gates) - MOST_GATES_OF_A_CELL
    while cell < min(stop, flood.counts[CELLS]) and flood.counts[GATES] < room:
        at = (flood.locations[cell, 0], flood.locations[cell, 1], flood.locations[cell, 2])
        carried = _carried(geometry, movers, at)
        for direction in range(len(DIRECTIONS)):
            x, y = DIRECTIONS[direction]
            end, walks = _walk(geometry, movers, at, _towards(at, x, y))
            zones, trigger = zones_at(geometry, end)
            flood.walks[cell, direction] = -1
            if trigger >= 0:
                _add_gate(flood, cell, ~trigger)
            elif walks and not zones & HARMED:
                flood.walks[cell, direction] = _cell_for(flood, end)
                continue
            for rise in (STEP_HEIGHT, HOP_HEIGHT, HOP_HEIGHT + carried):
                top = sweep(geometry, movers, at, (0.0, 0.0, rise))[0]
                _probe(geometry, movers, flood, cell, top, x, y)
                if rise == HOP_HEIGHT + carried:
                    break
        if carried and flood.columns[cell] % 2 == 0 == flood.columns[cell] // COLUMN_ROW % 2:
            top = sweep(geometry, movers, at, (0.0, 0.0, carried + STEP_HEIGHT))[0]
            for x, y in DIRECTIONS[::2]:
                _probe(geometry, movers, flood, cell, top, x, y)
        cell += 1
    return cell
