"""Measures for Domination. A point is free unless the team holds it or has sent someone nearer."""

import math

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.blackboard import Blackboard, Note, blackboard
from ebnlang.shooter.bot.measures.helpers import distance_to, is_in_sight, once_a_cycle

OURS, FREE = "Ours", "Free"
CLAIM_LASTS = 3.0  # seconds, so that no point is left to a teammate who has died or turned aside
REPEAT_CLAIM_AFTER = 2.0


@measure("KnownFreePointDistance")
def known_free_point_distance(bot: Bot) -> float:
    return distance_to(bot, nearest_free_point(bot))


@measure("VisibleFreePointDistance")
def visible_free_point_distance(bot: Bot) -> float:
    """To the same point, if it was seen in the last second."""
    free = nearest_free_point(bot)
    seen = (point.id for point in bot.points if is_in_sight(bot, point))
    return distance_to(bot, free) if free and free.id in seen else math.inf


@measure("PointDistance")
def point_distance(bot: Bot) -> float:
    """To the nearest that the bot has seen, whoever holds it."""
    return min((distance_to(bot, point) for point in bot.points), default=math.inf)


@once_a_cycle
def nearest_free_point(bot: Bot) -> Note | None:
    board = blackboard(bot)
    for point in bot.points:
        state = OURS if point.controller == bot.team else FREE
        note = board.post(point.id, state, point.location)
        note.visible, note.reachable = point.visible, point.reachable
    free = (
        note
        for note in board.notes.values()
        if note.state == FREE
        and note.avoid_until <= bot.time
        and not _is_left_to_another(bot, board, note)
    )
    return min(free, key=lambda note: distance_to(bot, note), default=None)


def claim(bot: Bot, point: Note) -> None:
    """Let the team know where the bot is, and which point it is bound for."""
    blackboard(bot).post(bot.id, point.id, bot.location, REPEAT_CLAIM_AFTER)


def _is_left_to_another(bot: Bot, board: Blackboard, point: Note) -> bool:
    # Announced locations are compared, not present ones, so that teammates agree on who goes.
    claims = {
        who: told.location
        for who, told in board.told.items()
        if told.state == point.id and bot.time - told.time < CLAIM_LASTS
    }
    claims.setdefault(bot.id, bot.location)
    return bot.id != min(claims, key=lambda who: (claims[who].distance_to(point.location), who))
