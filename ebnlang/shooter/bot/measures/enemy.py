"""Measures of enemies. With no target, its distance and the time since it was seen are infinite."""

import math
import re

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.things import Event
from ebnlang.shooter.common.weapons import WEAPONS
from ebnlang.shooter.gamebots.messages import is_mover

DISTANCE_VALID_FOR = 1.0  # seconds unseen, after which the last known distance says little
ALARMS = {"damaged", "projectile", "noise", "pickup_heard", "bumped"}

# Parts of the names of Unreal's classes of bodies, weapons and projectiles.
_PLAYERS_NOISE = re.compile(
    "pawn|bot|player|male|boss|step|gun|rifle|cannon|launcher|ripper|proj|rocket|flak|grenade|explos"
)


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
        if event.kind in ALARMS and event.who != bot.id and not _is_scenery(event):
            bot.standard_memory[quiet_for] = bot.time
    return abs(bot.time - float(bot.standard_memory.get(quiet_for, -math.inf)))


def _is_scenery(event: Event) -> bool:
    """A door's noise, or a waterfall's. Where the source has no id, its class has to tell."""
    if event.kind != "noise" or not event.what or event.what in WEAPONS:
        return False
    return is_mover(event.what) or not (event.who or _PLAYERS_NOISE.search(event.what.lower()))


def sees_enemy(bot: Bot) -> bool:
    return bot.enemy is not None and bot.enemy.visible
