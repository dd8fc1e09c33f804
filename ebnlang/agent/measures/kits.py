"""Measures of medical kits: how far the nearest useful one is, or infinity."""

import math
from typing import NamedTuple

from ebnlang.agent.bot import Bot
from ebnlang.agent.marks import measure
from ebnlang.agent.things import Item, Thing
from ebnlang.game.pickups import PICKUPS

STILL_IN_SIGHT = 1.0  # seconds; an item leaves the view cone as the bot nears it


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


def distance_to(bot: Bot, thing: Thing | None) -> float:
    return bot.location.distance_to(thing.location) if thing else math.inf


def nearest_kits(bot: Bot) -> Kits:
    """Worked out once a cycle, for three measures and three behaviours."""
    now, here, health = bot.time, bot.location, bot.health
    then, kits = bot.memory.get(Kits, (None, Kits(None, None, None)))
    if then != now:
        known = [
            item
            for item in bot.items
            if item.kind == "health"
            and item.due_at <= now
            and item.avoid_until <= now
            and health < PICKUPS[item.class_name].limit
        ]
        known.sort(key=lambda item: math.dist(item.location, here))
        in_sight = [item for item in known if now - item.seen_at < STILL_IN_SIGHT]
        reachable = [item for item in in_sight if item.reachable]
        kits = Kits(*(each[0] if each else None for each in (known, in_sight, reachable)))
        bot.memory[Kits] = (now, kits)
    return Kits(*kits)
