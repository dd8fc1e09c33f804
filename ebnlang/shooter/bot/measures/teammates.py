"""Measures of the bot's teammates."""

import math

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.common.vector import Vector

JUST_SEEN = 0.5  # seconds; a teammate at the bot's shoulder is outside its view
LOOK_AHEAD_TIMES = (0.0, 0.1, 0.2)  # seconds; an order to hold fire takes a cycle or two to arrive


@measure("TeammateClearance")
def teammate_clearance(bot: Bot) -> float:
    """By how much a shot at the enemy would miss the nearest teammate, now or in a moment."""
    enemy = bot.enemy
    if enemy is None:
        return math.inf
    line = enemy.location - bot.location
    offsets = (
        mate.location
        + mate.velocity.flat * (bot.time - mate.seen_at + ahead)
        - (bot.location + bot.velocity.flat * ahead)
        for mate in bot.players
        if mate.team == bot.team != enemy.team and bot.time - mate.seen_at < JUST_SEEN
        for ahead in LOOK_AHEAD_TIMES
    )
    return min((_distance_from(line, offset) for offset in offsets), default=math.inf)


def _distance_from(line: Vector, offset: Vector) -> float:
    """Infinite for whoever is behind the shooter or beyond the target."""
    along = offset.dot(line.unit)
    return offset.distance_to(line.unit * along) if 0 < along < line.length else math.inf
