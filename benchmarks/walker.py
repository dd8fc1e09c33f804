"""A client that gets about by GETPATH and RUNTO alone: it never jumps or shakes itself loose."""

import random
from typing import NamedTuple

from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.bot.behaviours.travel import STUCK_AFTER, TELEPORT_DISTANCE
from ebnlang.shooter.common.body import LEAST_PROGRESS, has_reached
from ebnlang.shooter.common.clock import TICK_SECONDS
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots.commands import GetPath, Init, RunTo
from ebnlang.shooter.gamebots.messages import Died, PathFound, SelfState
from ebnlang.shooter.level.graph import EdgeKind
from ebnlang.shooter.level.level import Level
from ebnlang.shooter.level.places import Item

MOST_SECONDS = 90.0
MOST_STALLS = 3  # after each, it asks for the path again


class Trip(NamedTuple):
    arrived: bool
    stalls: int
    seconds: float


class Walker:
    def __init__(self, level: Level, start: Vector) -> None:
        self.game = BuiltinGame(level)
        self.player = self.game.join(Init("Walker"))
        self.game.tick()
        self.game.place(self.player, start)
        self.game.take_messages(self.player)
        self.location, self.alive = start, True
        self._path: list[Vector] = []
        self._speed = 0.0

    def travel(self, goal: Vector) -> Trip:
        stalls = 0
        while self.alive and stalls <= MOST_STALLS and self.game.time < MOST_SECONDS:
            if self.is_at(goal):
                return Trip(True, stalls, self.game.time)
            self.game.obey(self.player, GetPath("way", goal))
            self._tick()
            is_news = not all(map(self.is_at, self._path))
            stalls += not self.follow(self._path if is_news else [goal])
        return Trip(False, stalls, self.game.time)

    def follow(self, crumbs: list[Vector]) -> bool:
        """To the last crumb, or through a teleporter. False if it stalls or dies."""
        for crumb in crumbs:
            self.game.obey(self.player, RunTo(crumb))
            anchor, anchored = self.location, self.game.time
            while not self.is_at(crumb):
                before = self.location
                self._tick()
                moved = before.distance_to(self.location)
                if moved > TELEPORT_DISTANCE + self._speed * TICK_SECONDS:
                    return self._land()
                if anchor.distance_to(self.location) > LEAST_PROGRESS:
                    anchor, anchored = self.location, self.game.time
                stalled = self.game.time - anchored > STUCK_AFTER
                if stalled or not self.alive or self.game.time > MOST_SECONDS:
                    return False
        return True

    def _land(self) -> bool:
        """Wait until the body is still: a teleporter may let it out in the air or on a pad."""
        before = None
        while self.alive and before != self.location and self.game.time < MOST_SECONDS:
            before = self.location
            self._tick()
        return self.alive

    def is_at(self, place: Vector) -> bool:
        return has_reached(self.location, place)

    def _tick(self) -> None:
        self.game.tick()
        for message in self.game.take_messages(self.player):
            if isinstance(message, SelfState):
                self.location, self._speed = message.location, message.velocity.length
            elif isinstance(message, PathFound):
                self._path = [location for _, location in message.nodes]
            elif isinstance(message, Died):
                self.alive = False


def seeded_pairs(level: Level, count: int, seed: int) -> list[list[Vector]]:
    """Pairs of connected spawns, items, flags and points."""
    nodes = level.nodes[: len(level.parts.places.every())]
    places, dice = [node.location for node in nodes if node.connected], random.Random(seed)
    return [dice.sample(places, 2) for _ in range(count if places[1:] else 0)]


def failed_edges(level: Level) -> list[list[int]]:
    """The edges that the server does not walk. A ride is tried whole, from the node before it."""
    edges, failed = level.graph.edges.tolist(), []
    places = level.parts.places.every()
    hanging = {node for node, place in enumerate(places) if isinstance(place, Item) and place.hangs}
    triggers = {start for start, _, way in edges if way in (EdgeKind.PAD, EdgeKind.TELEPORTER)}

    def rides(nodes: list[int]) -> list[list[int]]:
        if nodes[-1] in hanging or nodes[-1] not in triggers or nodes[-1] < len(places):
            return [nodes]
        return [
            ride for last in level.nodes[nodes[-1]].neighbours for ride in rides([*nodes, last])
        ]

    for start, end, _ in edges:
        if start in triggers or start in hanging:
            continue
        for nodes in rides([start, end]):
            first, *crumbs = (level.nodes[node].location for node in nodes)
            walker = Walker(level, first)
            if not (walker.follow(crumbs) and walker.follow(crumbs[-1:])):
                failed.append(nodes)
    return failed
