"""Measures of enemies. With no target, its distance and the time since it was seen are infinite."""

import math

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot

DISTANCE_VALID_FOR = 1.0  # seconds unseen, after which the last known distance says little
ALARMS = {"damaged", "projectile", "noise", "pickup_heard", "bumped"}


@measure("EnemyDistance")
def enemy_distance(bot: Bot) -> float:
    enemy = bot.enemy
    if enemy is None or bot.time - enemy.seen_at > DISTANCE_VALID_FOR:
        return math.inf
    return bot.location.distance_to(enemy.location)


@measure("EnemyUnseenFor")
def enemy_unseen_for(bot: Bot) -> float:
    return bot.time - bot.enemy.seen_at if bot.enemy else math.inf


@measure("DamageDealt")
def damage_dealt(bot: Bot) -> float:
    """In this cycle."""
    return sum(event.amount for event in bot.events if event.kind == "hit")


@measure("QuietFor")
def quiet_for(bot: Bot) -> float:
    """Seconds since it was last hurt, shot at or bumped, or heard somebody else."""
    for event in bot.events:
        if event.kind in ALARMS and event.who != bot.id:
            bot.memory[quiet_for] = bot.time
    return abs(bot.time - float(bot.memory.get(quiet_for, -math.inf)))


def sees_enemy(bot: Bot) -> bool:
    return bot.enemy is not None and bot.enemy.visible
