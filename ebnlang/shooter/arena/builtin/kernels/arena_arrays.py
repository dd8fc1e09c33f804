"""The arrays that hold a match's bodies, objects and views, with their columns and bits."""

from typing import NamedTuple

from ebnlang.jit import Compiler
from ebnlang.shooter.level.kernels.level_arrays import Floats, Ints

# No kernel here allocates, so none needs to count references.
kernel = Compiler("shooter/arena/builtin/kernels", "shooter/level/kernels", "shooter/common")(
    _nrt=False, no_cfunc_wrapper=True
)

CAPACITY = 16
HUNDREDTHS = 100.0  # messages have two decimals, so that text carries them unchanged

# A player's orders for a tick, after the three columns of its destination.
SPEED, JUMP, PITCH, YAW, ORDER_SIZE = range(3, 8)

# What became of a player in a tick, after its location and velocity. BUMPED is a slot or -1.
EVENTS, BUMPED, TOUCHES, REPORT_SIZE = range(6, 10)
FELL, LEAPING = 1 << 29, 1 << 30  # events of ours, beside those of the level's kernels
MOST_TOUCHES = 32

HIDDEN, SHOWN, TOUCHABLE = range(3)


class Bodies(NamedTuple):
    """A row for each slot, used or not."""

    states: Floats  # as the level's kernels want a body
    orders: Floats
    leaps: Floats  # the orders on which a body left the ground, while it is LEAPING
    reports: Floats
    touched: Ints  # the first TOUCHES of a row are objects


class ObjectArrays(NamedTuple):
    """Whatever can be seen but players: nodes, pickups, flags, points, doors and lifts."""

    locations: Floats
    states: Ints  # HIDDEN, SHOWN or TOUCHABLE
    cells: Ints
    movers: Ints  # the door or lift that it stands for, or -1


class Views(NamedTuple):
    """What each slot sees. An entry is 2 * (a slot or an object), plus 1 if it is reachable."""

    entries: Ints  # players first, then objects
    counts: Ints  # how many entries are players, and how many there are in all
    cells: Ints  # where the slot's body stands
    occluders: Ints  # for each object, the solid that hid it last time
