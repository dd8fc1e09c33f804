"""How each thing is done. Whether and when is left to the networks.

A behaviour sets one action a cycle, and returns in the cycle of its last.
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from body import Body
from measures import crafter_name
from memory import AROUND, GROUND, GROWS_WITHIN, RIPE, Tile
from paths import FAR, STEPS, apart

from ebnlang.agent import Failed, action

States = Iterator[str]

_MOVES = dict(zip(STEPS, ("move_left", "move_right", "move_up", "move_down"), strict=True))
_LONGEST_CHASE = 30  # steps, with the quarry close by


@action("Collect")
def collect(body: Body, thing: str) -> States:
    while not _face(body, body.nearest(thing)):
        yield "WALKING"
    body.action = "do"


@action("Attack")
def attack(body: Body, creature: str) -> States:
    chased = 0
    while not _face(body, body.nearest(creature)):
        chased += body.distance(creature) < 10
        if chased > _LONGEST_CHASE:
            raise Failed("it keeps getting away")
        yield "CHASING"
    body.action = "do"


@action("Dodge")
def dodge(body: Body) -> None:
    """Step out of the arrow's line, or wall it off, or dig a niche."""
    heading, ahead = body.incoming(body.place), body.place + body.facing
    sides = [step for step in STEPS if abs(step) != abs(heading) and body.costs[body.place + step]]
    side = min(sides, key=lambda step: body.costs[body.place + step], default=0)
    can_block = body.facing == -heading and body.has("stone") and ahead not in body.creatures
    if can_block and not (side and body.is_open(body.place + side)):
        body.action = "place_stone"
    elif side:
        _advance(body, side)
    else:
        raise Failed("there is no way out")


@action("Forage")
def forage(body: Body) -> States:
    """One try in ten finds a sapling."""
    while not _aim(body, _closest(body, Tile.Grass)):
        yield "WALKING"
    body.action = "do"


@action("GoTo")
def go_to(body: Body, thing: str) -> States:
    while not _face(body, body.nearest(thing)):
        yield "WALKING"


@action("Place")
def place(body: Body, thing: str) -> States:
    """A furnace goes where a table is at hand too."""

    def suits(stand: int) -> bool:
        return thing != "Furnace" or body.is_beside(stand, Tile.Table)

    while not _aim(body, _closest(body, *GROUND), suits):
        yield "WALKING"
    body.action = f"place_{crafter_name(thing)}"


@action("Sow")
def sow(body: Body) -> States:
    """Choose a bed that needs little fencing."""

    def work(bed: int) -> int:
        sides = [body.is_open(bed + step) for step in STEPS]
        return body.distances[bed] + 5 * sum(sides) if any(sides) else FAR

    beds = sorted(_closest(body, Tile.Grass), key=work)[:3]
    while not _aim(body, beds):
        yield "WALKING"
    body.action = "place_plant"


@action("Make")
def make(body: Body, tool: str) -> States:
    if tool.startswith("Iron"):
        while body.place != body.nearest("Forge"):
            _walk(body, body.nearest("Forge"))
            yield "WALKING"
    while not body.is_beside(body.place, Tile.Table):
        _walk(body, body.nearest("Table"))
        yield "WALKING"
    body.action = f"make_{crafter_name(tool)}"


@action("Fence")
def fence(body: Body) -> States:
    while not _aim(body, body.gaps()):
        yield "WALKING"
    body.action = "place_stone"


@action("Tend")
def tend(body: Body) -> States:
    """Stay near enough for the plant to grow."""
    while body.plant and body.growth < RIPE:
        if apart(body.place, body.plant) > GROWS_WITHIN - 5:
            sides = [body.plant + step for step in AROUND]
            _walk(body, min(sides, key=body.distances.__getitem__))
        yield "TENDING"


@action("DigIn")
def dig_in(body: Body) -> States:
    while True:
        left, door, inward = body.den()
        if left == FAR:
            raise Failed("there is no place for a den")
        if body.place == door + inward and body.facing == -inward:
            if door not in body.creatures:
                body.action = "place_stone"
                return
            body.action = "do"
        elif body.place == door + 2 * inward:
            _advance(body, -inward)
        elif body.place in (door, door + inward):
            _advance(body, inward)
        else:
            _walk(body, door)
        yield "DIGGING"


@action("Sleep")
def sleep(body: Body) -> None:
    body.action = "sleep"


@action("Wait")
def wait(body: Body) -> States:
    while True:
        yield "WAITING"


@action("Search")
def search(body: Body, thing: str) -> States:
    while True:
        _walk(body, body.lookout(thing))
        yield "SEARCHING"


def _closest(body: Body, *tiles: Tile) -> list[int]:
    places = np.flatnonzero(body.where(*tiles))
    return places[np.argsort(body.distances[places], kind="stable")[:25]].tolist()


def _advance(body: Body, step: int) -> None:
    """Take the step, or clear what is in its way. A move at an obstacle only turns."""
    ahead = body.place + step
    is_in_line = body.incoming(ahead) or ahead in body.arrows
    if is_in_line and body.is_open(ahead) and not body.incoming(body.place):
        return  # let the arrow pass
    if body.facing != step or (body.is_open(ahead) and ahead not in body.creatures):
        body.action = _MOVES[step]
    else:
        body.action = "place_stone" if body.tiles[ahead] == Tile.Water else "do"


def _walk(body: Body, to: int) -> None:
    if body.distances[to] == FAR or to == body.place:
        raise Failed("there is no way there")
    step = int(body.first_steps[to])
    if body.tiles[body.place + step] == Tile.Lava:
        raise Failed("lava is in the way")
    _advance(body, step)


def _face(body: Body, target: int) -> bool:
    """Whether it faces this obstacle or creature. If not, it makes a move to."""
    if body.place + body.facing == target:
        return True
    _walk(body, target)
    return False


def _aim(body: Body, targets: Iterable[int], suits: Callable[[int], bool] = bool) -> bool:
    """As `_face`, for any of these open tiles, which takes a run-up of one step."""
    ways = []
    for target in targets:
        for step in STEPS:
            stand, run_up = target - step, target - 2 * step
            if target in body.creatures or not suits(stand):
                continue
            if stand == body.place and step == body.facing:
                return True
            if body.costs[stand] and body.costs[run_up]:
                ways.append((body.distances[run_up] + body.costs[stand], run_up, step))
    if not ways:
        raise Failed("there is no room")
    _, run_up, step = min(ways)
    if run_up == body.place:
        _advance(body, step)
    else:
        _walk(body, run_up)
    return False
