"""What a mode of play decides. As it stands, this is deathmatch."""

from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.arena.game import COLOURS
from ebnlang.shooter.common.body import NO_TEAM
from ebnlang.shooter.common.scene import ThingView
from ebnlang.shooter.gamebots.messages import FlagSeen, GameInfo, GameState
from ebnlang.shooter.level.places import Spawn


class Rules:
    has_teams = False

    def __init__(self, world: World) -> None:
        self.world = world
        self.team_scores: dict[int, int] = {}
        spawns = world.stage.level.spawns
        self.spawns = [spawn for spawn in spawns if spawn.connected] or spawns

    def info(self) -> GameInfo:
        """The limits are 0, for none: a match lasts as long as it is played."""
        return GameInfo("BotDeathMatchPlus", self.world.level_name, frag_limit=0)

    def team_for(self, wish: int | None) -> int:
        """With no teams, it is only a colour."""
        return wish if wish is not None and wish in COLOURS else NO_TEAM

    def spawns_for(self, player: Player) -> list[Spawn]:
        return self.spawns

    def tick(self) -> None:
        """After the bodies have moved and the wounds are settled."""

    def on_death(self, player: Player) -> None:
        """Also when a player leaves."""

    def state_for(self, player: Player) -> GameState:
        players = self.world.players.values()
        scores = tuple([(each.id, each.score.frags) for each in players])
        return GameState(scores, tuple(self.team_scores.items()))

    def flag_known_to(self, player: Player) -> FlagSeen | None:
        """One that is in the player's batch even when it is out of sight."""
        return None

    def things(self) -> list[ThingView]:
        return []
