"""What a bot sees or remembers, and the events of a cycle."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.common.vector import ZERO, Vector

NEVER = -math.inf


@dataclass(slots=True, eq=False)
class Thing:
    """As it was when last seen."""

    id: str
    location: Vector
    visible: bool = False
    seen_at: float = NEVER
    reachable: bool = False  # by running straight at it
    avoid_until: float = NEVER  # a behaviour failed to get there, so others need not try yet


@dataclass(slots=True, eq=False)
class Place(Thing):
    """A path node."""

    visited_at: float = NEVER


@dataclass(slots=True, eq=False)
class Player(Thing):
    name: str = ""
    team: int = NO_TEAM
    velocity: Vector = ZERO
    facing: Vector = ZERO
    weapon: str = ""
    firing: bool = False


@dataclass(slots=True, eq=False)
class Item(Thing):
    class_name: str = ""
    kind: str = "other"  # or "health", "armor", "ammo" or "weapon"
    due_at: float = NEVER  # when it should be back, if it is known to have been taken


@dataclass(slots=True, eq=False)
class Flag(Thing):
    team: int = NO_TEAM
    state: str = "Home"  # or "Held", or "Dropped"
    holder: str | None = None
    home: Vector | None = None


@dataclass(slots=True, eq=False)
class Point(Thing):
    """A domination point."""

    controller: int = NO_TEAM


@dataclass(slots=True, eq=False)
class Mover(Thing):
    """A door or a lift."""

    class_name: str = "Mover"  # the arena says "Door" or "Lift"
    opens_when_shot: bool = False


class Event(NamedTuple):
    """Something that happened since the last cycle. docs/shooter/bot.md lists the kinds."""

    kind: str
    who: str | None = None
    what: str = ""
    amount: float = 0.0
    direction: Vector | None = None


# Wherever `bot` takes a place, it takes a thing or three numbers.
Where = Thing | Vector


def location_of(place: Where) -> Vector:
    if isinstance(place, Thing):
        return place.location
    try:
        location = Vector(*map(float, place))
    except (TypeError, ValueError):
        raise TypeError(f"a place is a thing or three numbers, not {place!r}") from None
    if not math.isfinite(sum(location)):
        raise ValueError(f"a place must be finite, not {place!r}")
    return location
