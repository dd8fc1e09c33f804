"""What the team games share: two sides, each with its score."""

from ebnlang.shooter.arena.builtin.kernels.layout import CAPACITY
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.rules import Rules
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.gamebots.messages import GameInfo
from ebnlang.shooter.level.places import Spawn

TEAMS = (0, 1)
TEAM_SIZE = CAPACITY // len(TEAMS)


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
