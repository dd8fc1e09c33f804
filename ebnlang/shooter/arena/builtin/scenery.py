"""Everything but players that can be seen or touched, each with its message made in advance."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ebnlang.shooter.arena.builtin.kernels.layout import HIDDEN, SHOWN, TOUCHABLE, Marks
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.gamebots.messages import FlagSeen, ItemSeen, MoverSeen, NodeSeen, PointSeen
from ebnlang.shooter.level.kernels.lattice import cell_at
from ebnlang.shooter.level.kernels.layout import Lattice

Sighting = NodeSeen | ItemSeen | FlagSeen | PointSeen | MoverSeen
Touch = Callable[[Player], None]


class Scenery:
    def __init__(self, lattice: Lattice, room: int) -> None:
        self._lattice = lattice
        self.marks = Marks(np.zeros((room, 3)), *np.zeros((3, room), np.int32))
        self.messages: list[Sighting] = []  # for each mark: out of reach, then within it
        self.mark_of: dict[str, int] = {}
        self.on_touch: dict[int, Touch] = {}

    def add(self, message: Sighting, on_touch: Touch | None = None, mover: int = -1) -> None:
        mark = self.mark_of[message.id] = len(self.mark_of)
        self.marks.movers[mark] = mover
        if on_touch:
            self.on_touch[mark] = on_touch
        self.update(message)
        self.show(message.id)

    def update(self, message: Sighting) -> None:
        """Replace what is said of the thing with this id, and move it there."""
        mark = self.mark_of[message.id]
        self.messages[2 * mark : 2 * mark + 2] = message, replace(message, reachable=True)
        self.marks.locations[mark] = message.location
        self.marks.cells[mark] = cell_at(self._lattice, message.location[:])

    def show(self, id: str) -> None:
        mark = self.mark_of[id]
        self.marks.states[mark] = TOUCHABLE if mark in self.on_touch else SHOWN

    def hide(self, id: str) -> None:
        self.marks.states[self.mark_of[id]] = HIDDEN
