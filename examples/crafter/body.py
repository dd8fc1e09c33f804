"""The agent's body: its memory, the ways that follow from that, and its next action."""

from functools import cache

import numpy as np
import paths
from memory import AROUND, CREATURES, GROUND, IS_WALL, LETS_ARROWS_BY, RIPE, Memory, Tile
from numpy.typing import NDArray
from paths import FAR, SIDE, STEPS, Mask, Numbers, apart, sum_in_view
from world import Sight

_ORES = ("Stone", "Coal", "Iron", "Diamond")
_MOUNTAIN = (Tile.Stone, Tile.Path, Tile.Coal, Tile.Iron, Tile.Lava)
_MEADOW = (Tile.Grass, Tile.Sand, Tile.Wood)
_ZOMBIE_REACH = np.unique(np.add.outer((0, *STEPS), (0, *STEPS)))  # it steps, and then strikes


class Body(Memory):
    """Measures read it, and behaviours set its `action`.

    For each place, `costs` has the steps to enter it, with a surcharge for danger, or 0 if it
    cannot be entered. `distances`, `first_steps` and `exposures` describe the best way there.
    """

    def __init__(self, sight: Sight) -> None:
        self._lookouts: dict[str, tuple[int, int]] = {}  # each with when it was chosen
        super().__init__(sight)

    def see(self, sight: Sight) -> None:
        super().see(sight)
        self.action = "noop"
        if not sight.asleep:
            self._find_ways()
            self._find_nearest()

    def nearest(self, thing: str) -> int:
        """Its place, or 0 if none is known. A Forge is where a table and a furnace are at hand."""
        return self._nearest[thing]

    def distance(self, thing: str) -> int:
        """The steps to get up to it."""
        if thing == "Den":
            return self.den()[0]
        place = self.nearest(thing)
        return max(int(self.distances[place] - max(self.costs[place], 1)), 0) if place else FAR

    def den(self) -> tuple[int, int, int]:
        if not self._den:
            water = self.where(Tile.Water)
            self._den = paths.best_den(
                self.costs, self.distances, self._walls, water, self.place, self.facing
            )
        return self._den

    def is_enclosed(self) -> bool:
        """Whether it stands in a small closed room, with no foe."""
        room = [self.place]
        for place in room:
            room += [to for s in STEPS if not self._walls[to := place + s] and to not in room]
            if len(room) > 8 or self.creatures.get(place, Tile.Cow) != Tile.Cow:
                return False
        return True

    def lookout(self, thing: str) -> int:
        """Where the most tiles that may hold the thing come into view for the fewest steps."""
        key = "Ore" if thing in _ORES else thing
        place, chosen_at = self._lookouts.get(key, (self.place, 0))
        if place == self.place or not self.costs[place] or self.time - chosen_at > 8:
            gains = sum_in_view(self._promise(thing)) * (self.costs > 0) * (self.distances < FAR)
            place = int(np.argmax(gains / (self.distances + 20 * self.exposures + 6)))
            self._lookouts[key] = place, self.time
        return place

    def _promise(self, thing: str) -> NDArray[np.float64]:
        """How likely a look at each tile is to find the thing, judged by the land round it."""
        in_mountain = thing in (*_ORES, "Skeleton")
        land, unseen = self.where(*_MOUNTAIN if in_mountain else _MEADOW), self.where(Tile.Unseen)
        share = sum_in_view(land * 1.0) / (sum_in_view(~unseen * 1.0) + 1)
        promise = unseen * (share**2 + 0.05)
        if Tile[thing] in CREATURES:  # one may have come since
            haunts = self.where(Tile.Path if in_mountain else Tile.Grass)
            promise += haunts * np.minimum((self.time - self.seen_at) / 1000, 0.5) ** 2
        return promise

    def _find_ways(self) -> None:
        self._den: tuple[int, int, int] | None = None
        self._walls = IS_WALL.take(self.tiles)
        self._walls[[at for at in self.shot_through if LETS_ARROWS_BY[self.tiles[at]]]] = False
        self.exposed = self._exposed()
        tools = map(self.has, ("wood_pickaxe", "stone_pickaxe", "iron_pickaxe", "stone"))
        self.costs = _steps_to_enter(*tools).take(self.tiles)
        self.costs += (self._dangers() + 3 * self.exposed) * (self.costs > 0)
        self.costs[self._fence()] = 0
        ways = paths.flood(self.costs, self.exposed, self.place)
        self.distances, self.first_steps, self.exposures = ways

    def _find_nearest(self) -> None:
        kinds = self.tiles.copy()
        kinds[list(self.creatures)] = list(self.creatures.values())
        kinds[self._fence()] = Tile.Edge
        places = paths.nearest_of_each(kinds, len(Tile), self.distances).tolist()
        self._nearest: dict[str, int] = dict(zip(Tile.__members__, places, strict=True))
        # A neighbour is nearest whatever the dangers, and the one that is faced comes first.
        ahead = self.place + self.facing
        for place, kind in self.creatures.items():
            if apart(place, self.place) == 1 and self._nearest[kind.name] != ahead:
                self._nearest[kind.name] = place
        self._nearest["Forge"] = min(self._forges(), key=self.distances.__getitem__, default=0)

    def _fence(self) -> list[int]:
        """What guards a growing plant, and so is not to be dug."""
        sides = [self.plant + step for step in STEPS] if self.plant and self.growth < RIPE else []
        return [place for place in sides if not self.is_open(place)]

    def _exposed(self) -> Mask:
        """At night, the grass on which zombies rise, and whatever would open a way to it."""
        grass = self.where(Tile.Grass) & self.is_night()
        exposed = grass.copy()
        for step in STEPS:
            exposed[SIDE + step : step - SIDE or None] |= grass[SIDE:-SIDE]
        exposed[self.place] &= not self.is_enclosed()
        return exposed

    def _dangers(self) -> Numbers:
        """The steps of detour that it is worth to keep off each place."""
        dangers = np.zeros(SIDE * SIDE, np.int64)
        for place, kind in self.creatures.items():
            dangers[place] += 3
            if kind == Tile.Zombie:
                dangers[place + _ZOMBIE_REACH] += 4
            elif kind == Tile.Skeleton:
                for step in STEPS:
                    dangers[self.line(place, step)] += 2
        for place, step in self.arrows.items():
            dangers[self.line(place, step)] += 6
        return dangers

    def _forges(self) -> list[int]:
        if not self.nearest("Furnace"):
            return []
        tables, furnaces = (
            {place + step for place in np.flatnonzero(self.where(tile)).tolist() for step in AROUND}
            for tile in (Tile.Table, Tile.Furnace)
        )
        stands = sorted(tables & furnaces)
        return [place for place in stands if self.costs[place] and self.distances[place] < FAR]


@cache
def _steps_to_enter(wood: bool, stone: bool, iron: bool, can_bridge: bool) -> Numbers:
    """By tile, given which pickaxes are held."""
    steps = np.zeros(len(Tile), np.int64)
    steps[list(GROUND)] = 1
    steps[Tile.Wood] = 3
    steps[[Tile.Stone, Tile.Coal]] = 3 * wood
    steps[Tile.Iron] = 3 * stone
    steps[Tile.Diamond] = 3 * iron
    steps[Tile.Water] = 5 * (wood and can_bridge)  # lay a stone in it, and dig that out again
    return steps
