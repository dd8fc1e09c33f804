"""Team Deathmatch: a side scores the frags of its players."""

from msgspec.structs import replace

from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.rules import TeamRules
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.gamebots.messages import GameInfo


class TeamDeathmatch(TeamRules):
    game_type = "BotTeamGame"

    def __init__(self, world: World) -> None:
        super().__init__(world)
        world.on_frag = self._count  # as they happen, so that a side keeps those of one who leaves

    def info(self) -> GameInfo:
        return replace(super().info(), goal_team_score=self.frag_limit)

    def leading_frags(self) -> int:
        return max(self.team_scores.values())

    def _count(self, player: Player, frags: int) -> None:
        self.team_scores[player.team] += frags
