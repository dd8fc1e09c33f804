"""Capture the Flag: bring the other side's flag to your own, while that is at home."""

from dataclasses import dataclass
from functools import partial
from math import dist

from ebnlang.shooter.arena.builtin.kernels.motion import TOUCH_HEIGHT, TOUCH_RADIUS
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.rules import TeamRules
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.common.scene import FLAG, ThingView
from ebnlang.shooter.common.teams import TEAMS
from ebnlang.shooter.common.vector import Vector, rounded
from ebnlang.shooter.gamebots.messages import FlagSeen, GameState, NodeSeen
from ebnlang.shooter.level.places import Spawn
from ebnlang.source.errors import UserError

RETURN_SECONDS = 25.0  # a dropped flag goes home by itself after this


@dataclass(slots=True)
class _Flag:
    id: str
    team: int
    home: Vector
    location: Vector
    state: str = "Home"
    holder: Player | None = None
    return_time: float = 0.0

    def message(self) -> FlagSeen:
        holder = self.holder.id if self.holder else None
        return FlagSeen(self.id, self.location, self.team, False, self.state, holder)


class CaptureTheFlag(TeamRules):
    game_type = "BotCTFGame"

    def __init__(self, world: World) -> None:
        super().__init__(world)
        level = world.physics.level
        homes = {flag.team: rounded(flag.location) for flag in reversed(level.flags)}
        if len(homes) < len(TEAMS):
            raise UserError(
                f"{level.name} is no level for Capture the Flag: "
                "it needs a team_CTF_redflag and a team_CTF_blueflag"
            )
        self._flags = [_Flag(world.id_of("CTFFlag", t), t, homes[t], homes[t]) for t in TEAMS]
        world.on_death = self._drop
        for flag in self._flags:
            world.physics.objects.add(NodeSeen(world.id_of("FlagBase", flag.team), flag.home))
            world.physics.objects.add(flag.message(), partial(self._touch, flag))

    def spawns_for(self, player: Player) -> list[Spawn]:
        """A level with no spawns for a team gives it those on its side."""
        ours, theirs = self._flags[player.team].home, self._flags[1 - player.team].home
        spawns = super().spawns_for(player)
        if spawns[0].team == player.team:
            return spawns
        return [s for s in spawns if dist(s.location, ours) < dist(s.location, theirs)] or spawns

    def tick(self) -> None:
        for flag in self._flags:
            if flag.holder:
                self._set(flag, "Held", flag.holder.location, flag.holder)
            elif flag.state == "Dropped" and self.world.time >= flag.return_time:
                self._set(flag, "Home", flag.home)

    def _drop(self, player: Player) -> None:
        for flag in self._flags:
            if flag.holder is player:
                flag.return_time = self.world.time + RETURN_SECONDS
                floor = self.world.physics.safe_footing(player.location)
                self._set(flag, "Dropped" if floor else "Home", floor or flag.home)

    def state_for(self, player: Player) -> GameState:
        state = super().state_for(player)
        theirs = self._flags[1 - player.team]
        state.have_flag = theirs.team if theirs.holder is player else None
        state.enemy_has_flag = self._flags[player.team].holder is not None
        return state

    def flag_known_to(self, player: Player) -> FlagSeen | None:
        theirs = self._flags[1 - player.team]
        return theirs.message() if theirs.holder is player else None

    def things(self) -> list[ThingView]:
        return [ThingView(flag.id, FLAG, flag.location, True, flag.team) for flag in self._flags]

    def _touch(self, flag: _Flag, player: Player) -> None:
        # Another player's touch in this tick may have taken it away or sent it home.
        if flag.holder or dist(player.location, flag.location) > TOUCH_RADIUS + TOUCH_HEIGHT:
            return
        theirs = self._flags[1 - player.team]
        if flag is theirs:
            self._set(flag, "Held", player.location, player)
        elif flag.state == "Dropped":
            self._set(flag, "Home", flag.home)
        elif theirs.holder is player:
            self._set(theirs, "Home", theirs.home)
            self.team_scores[player.team] += 1
            player.score.captures += 1

    def _set(self, flag: _Flag, state: str, place: Vector, holder: Player | None = None) -> None:
        flag.state, flag.location, flag.holder = state, place, holder
        self.world.physics.objects.update(flag.message())
