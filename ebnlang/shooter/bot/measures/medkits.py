"""Measures of medical kits: how far the nearest useful one is, or infinity."""

import math
from typing import NamedTuple

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.helpers import distance_to, is_in_sight, once_a_cycle
from ebnlang.shooter.bot.things import Item
from ebnlang.shooter.common.pickups import PICKUPS


class Kits(NamedTuple):
    known: Item | None
    in_sight: Item | None
    reachable: Item | None


@measure("KnownMedKitDistance")
def known_kit_distance(bot: Bot) -> float:
    return distance_to(bot, nearest_kits(bot).known)


@measure("VisibleMedKitDistance")
def visible_kit_distance(bot: Bot) -> float:
    return distance_to(bot, nearest_kits(bot).in_sight)


@measure("ReachableMedKitDistance")
def reachable_kit_distance(bot: Bot) -> float:
    return distance_to(bot, nearest_kits(bot).reachable)


@once_a_cycle
def nearest_kits(bot: Bot) -> Kits:
    now, here, health = bot.time, bot.location, bot.health
    known = [
        item
        for item in bot.items
        if item.kind == "health"
        and item.due_at <= now
        and item.avoid_until <= now
        and health < PICKUPS[item.class_name].limit
    ]
    known.sort(key=lambda item: math.dist(item.location, here))
    in_sight = [item for item in known if is_in_sight(bot, item)]
    reachable = [item for item in in_sight if item.reachable]
    return Kits(*(each[0] if each else None for each in (known, in_sight, reachable)))
