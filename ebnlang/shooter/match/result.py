"""The scoreboard of a match, and its JSON form."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ebnlang.shooter.common.scene import Score


class Standing(NamedTuple):
    score: Score
    modules: dict[str, int]  # cycles selected; empty for a player that is not ours


@dataclass(frozen=True)
class Result:
    seconds: float
    players: list[Standing]  # our first bot comes first
    team_scores: dict[int, int] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        players = [
            {
                "name": score.name,
                "frags": score.frags,
                "kills": score.kills,
                "deaths": score.deaths,
                "hits": score.hits,
                "score": score.score,
                "modules": modules,
            }
            | ({"team": score.team, "captures": score.captures} if self.team_scores else {})
            for score, modules in self.players
        ]
        teams = [{"team": team, "score": score} for team, score in self.team_scores.items()]
        return {"seconds": self.seconds, "players": players} | ({"teams": teams} if teams else {})
