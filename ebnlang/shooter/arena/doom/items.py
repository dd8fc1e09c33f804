"""The level's pickups, and which of them are there to be taken."""

from dataclasses import dataclass

import numpy as np

from ebnlang.shooter.arena.doom.equipment import PICKUPS
from ebnlang.shooter.arena.doom.frames import BODY_HEIGHT, LEVEL, SCALE, Frame, Thing
from ebnlang.shooter.arena.doom.terrain import as_points
from ebnlang.shooter.common.vector import Vector

RESPAWN_SECONDS = 30.0
PICKUP_REACH = 36 * SCALE  # along each axis: a body's radius and a pickup's


@dataclass(slots=True)
class Item:
    id: str
    class_name: str
    thing: Thing
    back_at: float = 0.0


class Items:
    def __init__(self, things: list[Thing]) -> None:
        self.all: list[Item] = []
        for index, thing in enumerate(things):
            name = PICKUPS[thing.kind].class_name
            self.all.append(Item(f"{LEVEL}.{name}{index}", name, thing))
        self._by_number = {item.thing.number: item for item in self.all}
        self._points = as_points([thing.location for thing in things])

    def on_screen(self, frame: Frame) -> list[Item]:
        numbers = sorted(frame.on_screen & self._by_number.keys())
        return [self._by_number[number] for number in numbers]

    def taken_by_client(self, frame: Frame, now: float) -> list[Item]:
        """A notice names the kind, so it was the nearest one of that kind."""
        here = frame.client.body.location
        taken = []
        for notice in frame.notices:
            alike = [i for i in self.all if notice.startswith(PICKUPS[i.thing.kind].notice)]
            if alike:
                item = min(alike, key=lambda item: _remoteness(item, here, now))
                item.back_at = now + RESPAWN_SECONDS
                taken.append(item)
        return taken

    def guess_taken_by_bots(self, frame: Frame, now: float) -> None:
        """For spectators. The engine is silent about its bots, so a touch counts as taking."""
        rivals = as_points([rival.location for rival in frame.rivals.values()])
        touching = (
            np.abs(self._points - rivals[:, None]) < (PICKUP_REACH, PICKUP_REACH, BODY_HEIGHT)
        ).all(-1)
        for index in np.flatnonzero(touching.any(axis=0)):
            if self.all[index].back_at <= now:
                self.all[index].back_at = now + RESPAWN_SECONDS
        for item in self.on_screen(frame):
            item.back_at = 0.0


def _remoteness(item: Item, place: Vector, now: float) -> float:
    """Of two that lie side by side, one that is thought to be there comes first."""
    return item.thing.location.distance_to(place) + (PICKUP_REACH if item.back_at > now else 0.0)
