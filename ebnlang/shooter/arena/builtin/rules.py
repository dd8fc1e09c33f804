"""The rules of deathmatch, which the other modes extend, and those that team games share."""

from ebnlang.shooter.arena.builtin.kernels.arena_arrays import CAPACITY
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.arena.game import COLOURS
from ebnlang.shooter.common.body import NO_TEAM
from ebnlang.shooter.common.scene import ThingView
from ebnlang.shooter.gamebots.messages import FlagSeen, GameInfo, GameState
from ebnlang.shooter.level.places import Spawn

TEAMS = (0, 1)
TEAM_SIZE = CAPACITY // len(TEAMS)


class Rules:
    has_teams = False

    def __init__(self, world: World) -> None:
        self.world = world
        self.team_scores: dict[int, int] = {}
        spawns = world.physics.level.spawns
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


class TeamRules(Rules):
    has_teams = True
    game_type: str

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.team_scores = dict.fromkeys(TEAMS, 0)

    def info(self) -> GameInfo:
        return GameInfo(
            self.game_type,
            self.world.level_name,
            goal_team_score=0,
            max_teams=len(TEAMS),
            max_team_size=TEAM_SIZE,
        )

    def team_for(self, wish: int | None) -> int:
        """The one wished for if it has room, and otherwise the smaller."""
        members = [player.team for player in self.world.players.values()]
        if wish is not None and wish in TEAMS and members.count(wish) < TEAM_SIZE:
            return wish
        return min(TEAMS, key=members.count)

    def spawns_for(self, player: Player) -> list[Spawn]:
        return [spawn for spawn in self.spawns if spawn.team == player.team] or self.spawns
