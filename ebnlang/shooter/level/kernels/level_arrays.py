"""The arrays that hold a level and a body in it, and what their columns and bits mean."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ebnlang.jit import Compiler
from ebnlang.shooter.common.vector import Vector

jit = Compiler("shooter/level/kernels", "shooter/common")
# No kernel here allocates, so none needs to count references, which would cost more than a trace.
kernel = jit(_nrt=False, no_cfunc_wrapper=True)
inner_kernel = jit(_nrt=False, no_cfunc_wrapper=True, no_cpython_wrapper=True)

Floats = NDArray[np.float64]
Ints = NDArray[np.int32]
Triple = tuple[float, float, float]

SPACING = 20.0  # between cells: 16 map units, so a passage on the editor's grid has one mid-way


class Geometry(NamedTuple):
    """Convex solids in two trees of boxes: one for what blocks, and one for zones."""

    boxes: Floats  # a tree node's lower corner, then its upper
    branches: Ints  # for a node: the node after its descendants, and its solid or -1
    planes: Floats  # outward normal and distance
    solids: Ints  # FIRST_PLANE, END_PLANE, CONTENTS, OWNER
    movers: Floats  # the box at rest, TRAVEL, RATE, IS_LIFT
    triggers: Floats  # CENTRE, TARGET, TARGET_YAW, HALF_SPAN, IS_PAD, IS_WIND, THROW, START
    first_zone: int  # the root of the second tree
    bottom: float  # whatever falls below this has left the world


class Lattice(NamedTuple):
    """The places where a body can stand, SPACING apart and sorted by column."""

    locations: Floats
    walks: Ints  # the cell that a walk in each of the DIRECTIONS leads to, or -1
    clearance: Ints  # cells between this one and the nearest wall or ledge
    columns: NDArray[np.int64]  # x * COLUMN_ROW + y, counted in cells


FIRST_PLANE, END_PLANE, CONTENTS, OWNER = range(4)  # the owner is a mover, a trigger or -1
SOLID, CLIP, WATER, LAVA, PIT, TELEPORTER, PAD = range(7)  # clip stops only bodies
TRAVEL, RATE, IS_LIFT = 6, 9, 10  # the rate is the share of its travel that it makes in a tick
CENTRE, TARGET, TARGET_YAW, HALF_SPAN, IS_PAD = 0, 3, 6, 7, 8  # the span is its height
IS_WIND = 9  # a pad that has a velocity in place of its TARGET
THROW = 10  # the speed at which a teleporter lets a body out, along TARGET_YAW
START = 11  # where a body stands on a pad's middle; inf if it cannot, and for any other trigger

# A game's state of each mover: how far it has travelled, and for how many ticks it is still wanted.
FRACTION, WANTED = range(2)

# A body. TRIGGER is the last teleporter or pad, and FLIGHT is 1 from there to the landing.
X, Y, Z, VX, VY, VZ, GROUNDED, WALL_X, WALL_Y, WALL_Z = range(10)
LANDING_SPEED, EXIT_YAW, FLIGHT, TRIGGER, BODY_SIZE = range(10, 15)

# What happened to a body in a tick. Bits from 20 up are left to the callers of `step_body`.
HIT_WALL, AT_LEDGE, LANDED, JUMPED, ARRIVED, WAITING = (1 << bit for bit in range(6))
FEET_WET, IN_WATER, HEAD_WET, IN_LAVA, IN_PIT = (1 << bit for bit in range(6, 11))
TELEPORTED, ON_PAD, LAUNCHED = (1 << bit for bit in range(11, 14))
HARMED = IN_LAVA | IN_PIT
ENDS_A_FALL = HARMED | TELEPORTED | ON_PAD

DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


def triple(point: Vector | Floats) -> Triple:
    """The one type of point that the kernels are compiled for."""
    return float(point[0]), float(point[1]), float(point[2])


@inner_kernel
def as_int64(number: int) -> int:
    """Gives one type of integer, since numba compiles a kernel anew for each type and literal."""
    return number + 0
