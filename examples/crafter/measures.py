"""What the networks may ask about the body."""

import re
from functools import cache

from body import Body
from memory import DAY, RIPE
from paths import FAR, apart

from ebnlang.agent import measure


@cache
def crafter_name(term: str) -> str:
    """`Make(WoodPickaxe)` is Crafter's `make_wood_pickaxe`."""
    return "_".join(re.findall("[A-Z][a-z]*", term)).lower()


@measure("Have")
def have(body: Body, item: str) -> int:
    """Health, Food, Drink and Energy are items too."""
    return body.sight.inventory[crafter_name(item)]


@measure("Did")
def did(body: Body, achievement: str) -> bool:
    return body.sight.achievements[crafter_name(achievement)] > 0


@measure("Steps")
def steps(body: Body, thing: str) -> int:
    """To the nearest that it remembers, with any digging on the way."""
    return body.distance(thing)


@measure("Range")
def range_to(body: Body, thing: str) -> int:
    """To the same thing, in tiles, as if nothing were in the way."""
    return apart(body.place, body.nearest(thing)) if know(body, thing) else FAR


@measure("UnderFire")
def under_fire(body: Body) -> bool:
    return body.incoming(body.place) != 0


@measure("Know")
def know(body: Body, thing: str) -> bool:
    return body.distance(thing) < FAR


@measure("Risk")
def risk(body: Body, thing: str) -> int:
    """The tiles open to the night on the way to the nearest, or else to its lookout."""
    if not body.is_night() or thing == "Den":
        return 0
    place = body.nearest(thing) or (0 if thing == "Forge" else body.lookout(thing))
    # Water is drunk from the shore, so it opens no way in.
    return int(body.exposures[place]) - (thing == "Water" and bool(body.exposed[place]))


@measure("Trip")
def trip(body: Body, thing: str) -> float:
    """The way to the nearest, as a cost. One that is yet to be found will be in view by then."""
    return _cost(body.distance(thing), risk(body, thing)) if know(body, thing) else 2


@measure("Trek")
def trek(body: Body, thing: str) -> float:
    """The way to its lookout, as a cost."""
    return 0 if know(body, thing) else _cost(body.distances[body.lookout(thing)], risk(body, thing))


def _cost(distance: int, exposure: int) -> float:
    """A walk of 100 steps halves the worth of a way, and going out at night quarters it."""
    return distance / 3 + (min(65 + 5 * exposure, 110) if exposure else 0)


@measure("Night")
def night(body: Body) -> bool:
    return body.is_night()


@measure("Hour")
def hour(body: Body) -> int:
    """Steps since the day began."""
    return body.time % DAY


@measure("Exposed")
def exposed(body: Body) -> bool:
    return bool(body.exposed[body.place])


@measure("Sheltered")
def sheltered(body: Body) -> bool:
    return body.is_enclosed()


@measure("Planted")
def planted(body: Body) -> bool:
    return body.plant is not None


@measure("Fenced")
def fenced(body: Body) -> bool:
    return planted(body) and not body.gaps()


@measure("Ripe")
def ripe(body: Body) -> bool:
    return planted(body) and body.growth >= RIPE
