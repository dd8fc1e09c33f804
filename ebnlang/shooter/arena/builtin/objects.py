"""Everything but players that can be seen or touched, each with its message made in advance."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ebnlang.shooter.arena.builtin.kernels.arena_arrays import (
    HIDDEN,
    SHOWN,
    TOUCHABLE,
    ObjectArrays,
)
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.gamebots.messages import FlagSeen, ItemSeen, MoverSeen, NodeSeen, PointSeen
from ebnlang.shooter.level.kernels.lattice import cell_at
from ebnlang.shooter.level.kernels.level_arrays import Lattice

Sighting = NodeSeen | ItemSeen | FlagSeen | PointSeen | MoverSeen
Touch = Callable[[Player], None]


class LevelObjects:
    def __init__(self, lattice: Lattice, room: int) -> None:
        self._lattice = lattice
        self.arrays = ObjectArrays(np.zeros((room, 3)), *np.zeros((3, room), np.int32))
        self.messages: list[Sighting] = []  # two for each object: unreachable, then reachable
        self.index_of: dict[str, int] = {}
        self.on_touch: dict[int, Touch] = {}

    def add(self, message: Sighting, on_touch: Touch | None = None, mover: int = -1) -> None:
        index = self.index_of[message.id] = len(self.index_of)
        self.arrays.movers[index] = mover
        if on_touch:
            self.on_touch[index] = on_touch
        self.update(message)
        self.show(message.id)

    def update(self, message: Sighting) -> None:
        """Replace what is said of the thing with this id, and move it there."""
        index = self.index_of[message.id]
        self.messages[2 * index : 2 * index + 2] = message, replace(message, reachable=True)
        self.arrays.locations[index] = message.location
        self.arrays.cells[index] = cell_at(self._lattice, message.location[:])

    def show(self, id: str) -> None:
        index = self.index_of[id]
        self.arrays.states[index] = TOUCHABLE if index in self.on_touch else SHOWN

    def hide(self, id: str) -> None:
        self.arrays.states[self.index_of[id]] = HIDDEN
