"""Finds the cell that a body is in, and the cost of a straight walk between two cells.

cost = length * (the mean of COST_BY_CLEARANCE over the cells passed) + the height climbed
"""

import math

from ebnlang.shooter.common.body import STEP_HEIGHT
from ebnlang.shooter.level.kernels.level_arrays import SPACING, Lattice, Triple, kernel

COLUMN_ROW = 1 << 20  # more columns than a level can have in a row
MOST_CLEARANCE = 3  # cells; more clearance than this lowers no cost
# How much dearer it is to pass through a cell, by its clearance.
COST_BY_CLEARANCE = (4.0, 1.6, 1.15, 1.0)
_DIRECTION_OF = (5, 4, 3, 6, -1, 2, 7, 0, 1)  # by 3 * (x + 1) + (y + 1)


@kernel
def cell_at(lattice: Lattice, at: Triple) -> int:
    """The cell that a body stands in or is above, or -1."""
    columns = lattice.columns
    column_x, column_y = math.floor(at[0] / SPACING), math.floor(at[1] / SPACING)
    best, least = -1, math.inf
    for x in range(column_x - 1, column_x + 3):
        first = x * COLUMN_ROW + column_y - 1
        cell, end = 0, len(columns)
        while cell < end:
            middle = (cell + end) // 2
            cell, end = (middle + 1, end) if columns[middle] < first else (cell, middle)
        while cell < len(columns) and columns[cell] <= first + 3:
            above = at[2] - lattice.locations[cell, 2]
            if above > -2 * STEP_HEIGHT:
                aside = math.hypot(
                    at[0] - lattice.locations[cell, 0], at[1] - lattice.locations[cell, 1]
                )
                # Height counts for little, or a body in a jump would belong to a ledge beside it.
                distance = aside + (0.5 * above if above > 0 else -above)
                if distance < least:
                    best, least = cell, distance
            cell += 1
    return best


@kernel
def line_cost(lattice: Lattice, start: int, end: int) -> tuple[float, int]:
    """The cost of a straight walk and the least clearance between its ends; or inf and -1."""
    if start < 0 or end < 0:
        return math.inf, -1
    places = lattice.locations
    across = lattice.columns[end] - lattice.columns[start]
    across_x = (across + COLUMN_ROW // 2) // COLUMN_ROW
    across_y = across - across_x * COLUMN_ROW
    steps = max(abs(across_x), abs(across_y))
    cell, x, y, least, cramping, climb = start, 0, 0, MOST_CLEARANCE, 0.0, 0.0
    for step in range(1, steps + 1):
        next_x = math.floor(across_x * step / steps + 0.5)
        next_y = math.floor(across_y * step / steps + 0.5)
        onward = lattice.walks[cell, _DIRECTION_OF[3 * (next_x - x + 1) + next_y - y + 1]]
        if onward < 0:
            return math.inf, -1
        climb += max(places[onward, 2] - places[cell, 2], 0.0)
        cell, x, y = onward, next_x, next_y
        cramping += COST_BY_CLEARANCE[lattice.clearance[cell]]
        if step < steps:
            least = min(least, lattice.clearance[cell])
    if cell != end:
        return math.inf, -1
    return SPACING * math.hypot(across_x, across_y) * cramping / max(steps, 1) + climb, least


@kernel
def in_reach(lattice: Lattice, start: int, end: int) -> bool:
    """Whether a body can run straight from one cell to another without a jump."""
    return line_cost(lattice, start, end)[1] >= 0
