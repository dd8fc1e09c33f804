"""Measures of the target. With no enemy, its distance and its absence are infinite."""

import math

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot

OUT_OF_HAND = 1.0  # seconds unseen, after which the last known distance says little


@measure("EnemyDistance")
def enemy_distance(bot: Bot) -> float:
    enemy = bot.enemy
    if enemy is None or bot.time - enemy.seen_at > OUT_OF_HAND:
        return math.inf
    return bot.location.distance_to(enemy.location)


@measure("EnemyUnseenFor")
def enemy_unseen_for(bot: Bot) -> float:
    return bot.time - bot.enemy.seen_at if bot.enemy else math.inf


@measure("DamageDealt")
def damage_dealt(bot: Bot) -> float:
    """In this cycle."""
    return sum(event.amount for event in bot.events if event.kind == "hit")


def sees_enemy(bot: Bot) -> bool:
    return bot.enemy is not None and bot.enemy.visible
