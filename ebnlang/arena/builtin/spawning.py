"""Where and when the dead come back."""

from math import dist, inf

from ebnlang.arena.builtin.player import Player
from ebnlang.arena.builtin.rules import Rules
from ebnlang.arena.builtin.world import World
from ebnlang.game.body import RADIUS
from ebnlang.level.places import Spawn


def revive(world: World, rules: Rules) -> None:
    """Newcomers get their first body here too, in an order that owes nothing to their joining."""
    if len(world.living) == len(world.players):
        return
    due = [p for p in world.players.values() if not p.alive and p.respawn_time <= world.time]
    world.random.shuffle(due)
    for player in due:
        spawn = _choose(player, rules.spawns_for(player), world)
        world.place(player, spawn.location, spawn.yaw)


def _choose(player: Player, spawns: list[Spawn], world: World) -> Spawn:
    """Any of the free ones in the half that is farther from the enemies."""

    def room(spawn: Spawn, others: list[Player]) -> float:
        return min((dist(spawn.location, other.location) for other in others), default=inf)

    enemies = [other for other in world.living if not world.are_allies(player, other)]
    free = [spawn for spawn in spawns if room(spawn, world.living) > 2 * RADIUS] or spawns.copy()
    world.random.shuffle(free)
    free.sort(key=lambda spawn: -room(spawn, enemies))
    return world.random.choice(free[: (len(free) + 1) // 2])
