"""Finds flags captured and points taken. A trace has no event for them, only their results."""

import math
from collections.abc import Iterator

from ebnlang.shooter.common.scene import FLAG, POINT, Scene, ThingView
from ebnlang.shooter.common.teams import NO_TEAM, TEAM_NAMES
from ebnlang.shooter.view.log_text import short_id

# A player farther off is not credited: a server shows only what our bot sees, not who it was.
_REACH = 120


def captures(before: Scene, now: Scene) -> Iterator[tuple[int, str]]:
    """Each one's team, and what happened."""
    if now.team_scores != before.team_scores and any(t.class_name == FLAG for t in now.things):
        for team, score in now.team_scores.items():
            if score > before.team_scores.get(team, score):
                taken = [t for t in before.things if t.class_name == FLAG and t.team != team]
                yield team, _deed("captured the flag", team, before, taken)
    if now.things is not before.things and now.team_scores:
        owners = {each.id: each.team for each in before.things if each.class_name == POINT}
        for point in now.things if owners else ():
            if owners.get(point.id, point.team) != point.team != NO_TEAM:
                yield point.team, _deed(f"took {short_id(point.id)}", point.team, now, [point])


def _deed(deed: str, team: int, scene: Scene, prizes: list[ThingView]) -> str:
    side = TEAM_NAMES.get(team, f"team {team}")
    distances = [
        (math.dist(player.location, prize.location), player.name)
        for player in scene.players
        for prize in prizes
        if player.team == team and player.health
    ]
    distance, name = min(distances, default=(math.inf, ""))
    return f"{name} {deed} for {side}" if distance <= _REACH else f"{side} {deed}"
