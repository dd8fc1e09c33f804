"""The state that all rules share: the clock, random numbers, players, damage and deaths."""

import random
import re
from collections.abc import Callable
from math import dist

from ebnlang.shooter.arena.builtin.physics import Physics
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.common.vector import FULL_TURN, Rotation, Vector
from ebnlang.shooter.gamebots.messages import Damaged, Died, Hit, Killed, Message

DEAD_SECONDS = 1.0


class World:
    def __init__(self, physics: Physics, seed: int) -> None:
        self.physics = physics
        # Ids begin with it, and clients take only these characters in an id.
        self.level_name = re.sub(r"[^A-Za-z0-9_-]", "_", physics.level.name)
        self.random = random.Random(f"arena {seed}")  # as a number, -1 would be the same seed as 1
        self.has_teams = False
        self.ticks = 0
        self.time = 0.0
        self.players: dict[str, Player] = {}
        # Shuffled at each tick, so that no rule that goes through them favours anyone.
        self.living: list[Player] = []
        self.on_death: Callable[[Player], None] = lambda player: None  # also when one leaves
        self.on_frag: Callable[[Player, int], None] = lambda player, change: None
        self._wounds: dict[tuple[Player, Player | None, str], float] = {}

    def id_of(self, kind: str, number: int) -> str:
        return f"{self.level_name}.{kind}{number}"

    def are_allies(self, one: Player, other: Player) -> bool:
        return self.has_teams and one.team == other.team

    def sound(self, message: Message, maker: Player | None, place: Vector, earshot: float) -> None:
        """Tell the others who are near enough. Walls do not stop it."""
        for player in self.living:
            if player is not maker and dist(player.location, place) <= earshot:
                player.outbox.append(message)

    def wound(self, victim: Player, attacker: Player | None, damage: float, kind: str) -> None:
        """Wounds wait for the end of the tick, so that two players can kill each other."""
        if attacker is None or attacker is victim or not self.are_allies(attacker, victim):
            key = (victim, attacker, kind)
            self._wounds[key] = self._wounds.get(key, 0.0) + damage

    def settle_wounds(self) -> None:
        if not self._wounds:
            return
        wounds = list(self._wounds.items())
        self._wounds.clear()
        self.random.shuffle(wounds)
        for (victim, attacker, kind), damage in wounds:
            if victim.alive and damage >= 1:
                self._hurt(victim, attacker, int(damage), kind)

    def place(self, player: Player, location: Vector, yaw: int) -> None:
        """Put a body there, with a new life if the player has none."""
        if not player.alive:
            player.reset_life()
            player.alive = True
            player.announce_weapons()
            self.living.append(player)
        player.rotation = Rotation(0, yaw % FULL_TURN)
        self.physics.put(player, location)

    def remove(self, player: Player) -> None:
        """Take a body out of play, for a death or for good."""
        player.alive = False
        self.living.remove(player)
        player.in_sight, player.things_seen = {}, []
        for other in self.living:
            other.in_sight.pop(player, None)
            other.lose_track_of(player)
        self.on_death(player)

    def _hurt(self, victim: Player, attacker: Player | None, damage: int, kind: str) -> None:
        """DAM and HIT give the damage before armor, so that no hit is reported as 0."""
        victim.inventory.health -= victim.inventory.absorb(damage)
        attacker_id = attacker.id if attacker else None
        victim.outbox.append(Damaged(damage, kind, attacker_id))
        enemy = attacker if attacker is not victim else None
        if enemy:
            enemy.score.hits += 1
            enemy.outbox.append(Hit(victim.id, damage, kind))
        if victim.inventory.health > 0:
            return
        victim.score.deaths += 1
        if enemy:
            enemy.score.kills += 1
            self.on_frag(enemy, 1)
        else:
            victim.score.suicides += 1
            self.on_frag(victim, -1)
        victim.respawn_time = self.time + DEAD_SECONDS
        self.remove(victim)
        for player in self.players.values():
            is_victim = player is victim
            player.outbox.append(
                Died(attacker_id, kind) if is_victim else Killed(victim.id, attacker_id, kind)
            )
