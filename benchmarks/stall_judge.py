"""Times a bot's stalls from outside. Of `travel` it learns only the aim, and whether it arrived.

No nearer: the seconds of travel since the bot was last nearer to an aim than ever before, in a
straight line or along the walk graph. An arrival or a death starts afresh. So does a change of
aim, but only to one that the bot has not had for MEMORY seconds: taking the same aim again gains
nothing, and nor does going to and fro between two.

Confined: the seconds for which the bot has stayed within CONFINES of one spot, and has neither
hit nor been hit. That needs no aim, so it covers every behaviour.
"""

import math
import sys
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from unittest.mock import patch

from ebnlang.shooter.bot.behaviours.travel import travel
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.things import Where, location_of
from ebnlang.shooter.common.body import NEAR_CRUMB
from ebnlang.shooter.common.clock import TICK_SECONDS
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.graph import Router
from ebnlang.shooter.level.level import Level
from ebnlang.shooter.match.match import Match

MEMORY = 20.0
NEARER_BY = 30.0
CONFINES = 600.0  # a second and a half at a run
PATCH_OF_GROUND = 200.0  # the side of a cube; aims in one cube are one aim

Cube = tuple[int, ...]


@dataclass
class _Aim:
    location: Vector
    held_at: float
    straight: float = math.inf  # the least distance so far
    by_graph: float = math.inf


class Judge:
    """An observer of a match, for one bot."""

    def __init__(self, bot: Bot, level: Level) -> None:
        self._bot, self._level = bot, level
        self._aims: dict[Cube, _Aim] = {}
        self._spot = bot.location
        self._free_at = self._last_time = 0.0
        self.no_nearer = self.longest_no_nearer = 0.0
        self.confined = self.longest_confined = 0.0

    def __call__(self, _: Match) -> None:
        bot = self._bot
        if bot.time == self._last_time:  # it is dead
            self._aims.clear()
            return
        self._last_time = bot.time
        has_left = bot.location.distance_to(self._spot) > CONFINES
        if has_left or any(event.kind in ("hit", "damaged", "died") for event in bot.events):
            self._spot, self._free_at = bot.location, bot.time
        self.confined = bot.time - self._free_at
        self.longest_confined = max(self.longest_confined, self.confined)

    def note_step(self, goal: Vector) -> None:
        here, now = self._bot.location, self._bot.time
        aim = self._aims.get(_cube(goal))
        if aim is None or now - aim.held_at > MEMORY:
            aim = self._aims[_cube(goal)] = _Aim(goal, now)
        aim.held_at = now
        straight = here.distance_to(aim.location)
        by_graph = _cost_between(self._level, here, aim.location)
        self.no_nearer += TICK_SECONDS
        if straight < aim.straight - NEARER_BY:
            aim.straight, self.no_nearer = straight, 0.0
        if by_graph < aim.by_graph - NEARER_BY:
            aim.by_graph, self.no_nearer = by_graph, 0.0
        self.longest_no_nearer = max(self.longest_no_nearer, self.no_nearer)

    def note_arrival(self, goal: Vector) -> None:
        self._aims.pop(_cube(goal), None)


@contextmanager
def judging(match: Match, level: Level) -> Iterator[list[Judge]]:
    """A judge for each bot. Meanwhile the standard behaviours tell them of every step of travel."""
    judges = {seat.agent.bot: Judge(seat.agent.bot, level) for seat in match.seats}

    def watched(bot: Bot, goal: Where, within: float = NEAR_CRUMB) -> Generator[str, None, bool]:
        steps = travel(bot, goal, within)
        try:
            while True:
                state = next(steps)
                judges[bot].note_step(location_of(goal))
                yield state
        except StopIteration as end:
            if end.value:
                judges[bot].note_arrival(location_of(goal))
            return bool(end.value)
        finally:
            steps.close()

    with ExitStack() as patches:
        for name, module in list(sys.modules.items()):
            if name.startswith("ebnlang.shooter.bot.") and vars(module).get("travel") is travel:
                patches.enter_context(patch.object(module, "travel", watched))
        yield list(judges.values())


def _cube(location: Vector) -> Cube:
    return tuple(int(each // PATCH_OF_GROUND) for each in location)


def _cost_between(level: Level, start: Vector, end: Vector) -> float:
    first, last = level.locate(start), level.locate(end)
    if min(first, last) < 0:
        return math.inf
    return _costs_to(level, int(level.graph.regions[last]))[level.graph.regions[first]]


@lru_cache(1000)
def _costs_to(level: Level, node: int) -> list[float]:
    return list(_backwards(level).search({node: 0.0})[0].tolist())


@lru_cache(1)
def _backwards(level: Level) -> Router:
    router = Router(len(level.graph.locations))
    for (start, end, _), cost in zip(level.graph.edges.tolist(), level.graph.costs, strict=True):
        router.add_edge(end, start, cost)
    return router
