"""A navigation task: run from a given start to a single flag."""

from typing import NamedTuple

from msgspec.structs import replace

from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.rules import Rules
from ebnlang.shooter.arena.builtin.sane_numbers import sane_place
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.common.scene import FLAG, ThingView
from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots.messages import FlagSeen
from ebnlang.shooter.level.places import Spawn
from ebnlang.source.errors import UserError


class Errand(NamedTuple):
    """A player's `captures` becomes 1 when it touches the flag."""

    start: Vector
    flag: Vector
    yaw: int = 0
    beacon: bool = True  # the flag is in every batch, in sight or not


class ErrandRules(Rules):
    def __init__(self, world: World, errand: Errand) -> None:
        super().__init__(world)
        self._beacon = errand.beacon
        self.spawns = [Spawn(self._on_floor(errand.start, "start"), errand.yaw, NO_TEAM)]
        self._flag = FlagSeen(world.id_of("Flag", 0), self._on_floor(errand.flag, "flag"))
        world.physics.objects.add(self._flag, self._touch)

    def flag_known_to(self, player: Player) -> FlagSeen | None:
        if not self._beacon:
            return None
        reachable = self.world.physics.level.reachable(player.location, self._flag.location)
        return replace(self._flag, reachable=reachable)

    def things(self) -> list[ThingView]:
        return [ThingView(self._flag.id, FLAG, self._flag.location, True, NO_TEAM)]

    def _touch(self, player: Player) -> None:
        player.score.captures = 1

    def _on_floor(self, location: Vector, what: str) -> Vector:
        place = sane_place(location)
        if floor := place and self.world.physics.safe_footing(place):
            return floor
        where = ",".join(f"{number:g}" for number in location)
        level = self.world.physics.level.name
        raise UserError(f"a body cannot stand at the errand's {what}, {where}, in {level}")
