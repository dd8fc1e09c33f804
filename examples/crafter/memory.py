"""What the agent remembers of its sights: the map, the creatures and its plant."""

from enum import IntEnum
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray
from paths import MARGIN, SIDE, STEPS, Mask, Numbers, apart
from world import Sight

# In the order of Crafter's semantic map, and then one of our own. A tree goes by what it gives.
Tile = IntEnum(
    "Tile",
    "Edge Water Grass Stone Path Sand Wood Lava Coal Iron Diamond Table Furnace "
    "Player Cow Zombie Skeleton Arrow Plant Unseen",
    start=0,
)
GROUND = (Tile.Grass, Tile.Path, Tile.Sand)
CREATURES = (Tile.Cow, Tile.Zombie, Tile.Skeleton, Tile.Arrow)
IS_WALL = np.array([tile not in (*GROUND, Tile.Unseen) for tile in Tile])
LETS_ARROWS_BY = [tile in (*GROUND, Tile.Water, Tile.Lava) for tile in Tile]
AROUND = tuple(dx * SIDE + dy for dx in (-1, 0, 1) for dy in (-1, 0, 1))

DAY, DAWN, DUSK = 300, 15, 140  # in steps
RIPE = 301  # steps of growth
GROWS_WITHIN = 17  # Crafter stands still farther from the player than this

_IS_CREATURE = np.array([tile in CREATURES for tile in Tile])
_KEPT_FOR = {Tile.Cow: 900, Tile.Skeleton: 300, Tile.Zombie: 3, Tile.Arrow: 0}  # steps
_VIEW = np.add.outer(np.arange(-4, 5) * SIDE, np.arange(-3, 4)).ravel()


class Memory:
    """Tiles are compared as plain ints, since numpy is slow with an enum."""

    def __init__(self, sight: Sight) -> None:
        self.tiles = np.pad(np.full((64, 64), Tile.Unseen, np.uint8), MARGIN).ravel()
        self.seen_at = np.zeros(SIDE * SIDE, np.int64)
        self.creatures: dict[int, Tile] = {}
        self.arrows: dict[int, int] = {}  # the heading of each
        self.shot_through: set[int] = set()
        self.plant: int | None = None
        self.growth = 0
        self.time = 0
        self.sight = sight
        self.see(sight)

    def see(self, sight: Sight) -> None:
        if sight.achievements["eat_plant"] > self.sight.achievements["eat_plant"]:
            self.growth = 0
        self.sight = sight
        self.time += 1
        self.place = (sight.position[0] + MARGIN) * SIDE + sight.position[1] + MARGIN
        self.facing = sight.facing[0] * SIDE + sight.facing[1]
        places, view = self.place + _VIEW, sight.view.ravel()
        self._note_tiles(places, view)
        self._note_arrows(places[view == int(Tile.Arrow)].tolist())
        self._note_creatures(places, view)
        self._note_plant()

    def has(self, item: str) -> bool:
        return self.sight.inventory[item] > 0

    def is_night(self) -> bool:
        """Zombies gather from dusk, and linger for a while after dawn."""
        return self.time > DUSK and not DAWN < self.time % DAY <= DUSK

    def where(self, *tiles: Tile) -> Mask:
        return np.logical_or.reduce([self.tiles == int(tile) for tile in tiles])

    def is_open(self, place: int) -> bool:
        return not IS_WALL[self.tiles[place]]

    def is_beside(self, place: int, tile: Tile) -> bool:
        return int(tile) in self.tiles[[place + step for step in AROUND]].tolist()

    def line(self, place: int, step: int) -> list[int]:
        """Where an arrow would fly from here in its next few steps."""
        ahead = range(place + step, place + 6 * step, step)
        return list(takewhile(lambda each: LETS_ARROWS_BY[self.tiles[each]], ahead))

    def incoming(self, place: int) -> int:
        """The heading of an arrow that is about to get there, or 0."""
        hits = (step for at, step in self.arrows.items() if place in self.line(at, step)[:3])
        return next(hits, 0)

    def gaps(self) -> list[int]:
        """The sides from which a creature could trample the plant."""
        sides = [self.plant + step for step in STEPS] if self.plant else []
        return [place for place in sides if self.is_open(place)]

    def _note_tiles(self, places: Numbers, view: NDArray[np.uint8]) -> None:
        """The semantic map hides what a creature stands on, so keep what was there, or guess."""
        before = self.tiles[places]
        before[before == int(Tile.Unseen)] = Tile.Path
        before[before == int(Tile.Plant)] = Tile.Grass
        self.tiles[places] = np.where(_IS_CREATURE[view] | (view == int(Tile.Player)), before, view)
        self.seen_at[places] = self.time

    def _note_arrows(self, places: list[int]) -> None:
        """The map shows no arrow's heading: take it from the last sight, or assume the worst."""
        self.arrows = {}
        self.shot_through.update(places)
        for at in places:
            seen = [s for s in STEPS if self.creatures.get(at - s) in (Tile.Skeleton, Tile.Arrow)]
            for step in seen or [s for s in STEPS if self.place in self.line(at, s)]:
                self.arrows[at] = step

    def _note_creatures(self, places: Numbers, view: NDArray[np.uint8]) -> None:
        self.creatures = {
            place: kind
            for place, kind in self.creatures.items()
            if 0 < self.time - self.seen_at[place] <= _KEPT_FOR[kind]
        }
        seen = _IS_CREATURE[view]
        self.creatures.update(zip(places[seen].tolist(), map(Tile, view[seen]), strict=True))

    def _note_plant(self) -> None:
        """The map shows no ripeness, so count the steps in which the plant grows."""
        if self.plant and self.tiles[self.plant] != int(Tile.Plant):
            self.plant = None
        if self.plant:
            self.growth += apart(self.plant, self.place) <= GROWS_WITHIN
        elif self.tiles[self.place + self.facing] == int(Tile.Plant):
            self.plant, self.growth = self.place + self.facing, 0
