"""Chooses where and when players respawn."""

from math import dist, inf

from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.rules import Rules
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.level.places import Spawn

FREE_RADIUS = 100.0  # a spawn with a body this near is taken
SPARE_SPAWNS = 4


def respawn(world: World, rules: Rules) -> None:
    """Newcomers get their first body here too, in random order so that none is favoured."""
    if len(world.living) == len(world.players):
        return
    due = [p for p in world.players.values() if not p.alive and p.respawn_time <= world.time]
    world.random.shuffle(due)
    for player in due:
        spawn = _choose(player, rules.spawns_for(player), world)
        world.place(player, spawn.location, spawn.yaw)


def _choose(player: Player, spawns: list[Spawn], world: World) -> Spawn:
    """Any of the free ones in the half that is farther from the enemies."""
    enemies = [other for other in world.living if not world.are_allies(player, other)]
    free = _free(spawns, world) or _spare_spawns(spawns, world) or spawns.copy()
    world.random.shuffle(free)
    free.sort(key=lambda spawn: -_room(spawn, enemies))
    return world.random.choice(free[: (len(free) + 1) // 2])


def _spare_spawns(spawns: list[Spawn], world: World) -> list[Spawn]:
    """Free nodes near a spawn: two players on one spot would kill each other there for ever."""
    level, spawn = world.physics.level, world.random.choice(spawns)
    places = (level.nodes[node].location for node in level.waypoints)
    nearest = sorted(places, key=lambda place: dist(place, spawn.location))
    return _free([spawn._replace(location=place) for place in nearest], world)[:SPARE_SPAWNS]


def _free(spawns: list[Spawn], world: World) -> list[Spawn]:
    return [spawn for spawn in spawns if _room(spawn, world.living) > FREE_RADIUS]


def _room(spawn: Spawn, others: list[Player]) -> float:
    return min((dist(spawn.location, other.location) for other in others), default=inf)
