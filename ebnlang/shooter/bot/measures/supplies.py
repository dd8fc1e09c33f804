"""Measures of pickups: the detour to the best of each kind, and the distance to a medical kit.

A detour is the distance divided by the pickup's worth, so a poor one seems farther than it is.
With no useful pickup, either is infinite.
"""

import math
from typing import NamedTuple

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.guns import GUNS, USUAL_RANGE, firepower, seconds_of_fire
from ebnlang.shooter.bot.measures.helpers import distance_to, is_in_sight, once_a_cycle
from ebnlang.shooter.bot.things import Item
from ebnlang.shooter.common.body import RUN_SPEED
from ebnlang.shooter.common.pickups import PICKUPS, Pickup
from ebnlang.shooter.common.weapons import WEAPONS

HEIGHT_WEIGHT = 3.0  # another floor is this many times farther than its height
# What is worth the full trip:
FULL_HEALTH_GAIN = 50.0
FULL_ARMOR_GAIN = 100.0
FULL_FIREPOWER_GAIN = 20.0
PLENTY_OF_AMMO = 12.0  # seconds of fire
SPARE_GUN_WORTH = 0.3  # the worth of a new gun that is no better: it may suit another range


class Offer(NamedTuple):
    detour: float
    item: Item | None


NO_OFFER = Offer(math.inf, None)


class Kits(NamedTuple):
    known: Item | None
    in_sight: Item | None
    reachable: Item | None


@measure("WeaponDetour")
def weapon_detour(bot: Bot) -> float:
    return best_offer(bot, "weapon").detour


@measure("AmmoDetour")
def ammo_detour(bot: Bot) -> float:
    return best_offer(bot, "ammo").detour


@measure("ArmorDetour")
def armor_detour(bot: Bot) -> float:
    return best_offer(bot, "armor").detour


@measure("HealthDetour")
def health_detour(bot: Bot) -> float:
    return best_offer(bot, "health").detour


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


def best_offer(bot: Bot, kind: str) -> Offer:
    return _best_offers(bot).get(kind, NO_OFFER)


@once_a_cycle
def _best_offers(bot: Bot) -> dict[str, Offer]:
    now, here = bot.time, bot.location
    items = [item for item in bot.items if item.class_name in PICKUPS and item.avoid_until <= now]
    worths = {name: _worth(bot, PICKUPS[name]) for name in {item.class_name for item in items}}
    offers: dict[str, Offer] = {}
    for item in items:
        distance, worth = math.dist(item.location, here), worths[item.class_name]
        # A taken item counts if it will have respawned by the time the bot gets there.
        if worth > 0 and item.due_at <= now + distance / RUN_SPEED:
            detour = (distance + HEIGHT_WEIGHT * abs(item.location.z - here.z)) / min(worth, 1.0)
            if detour < offers.get(item.kind, NO_OFFER).detour:
                offers[item.kind] = Offer(detour, item)
    return offers


def _worth(bot: Bot, pickup: Pickup) -> float:
    if pickup.kind == "health":
        return min(pickup.amount, pickup.limit - bot.health) / FULL_HEALTH_GAIN
    if pickup.kind == "armor":
        return (pickup.amount - bot.armor / 2) / FULL_ARMOR_GAIN
    if pickup.kind == "ammo" or pickup.name in bot.weapons:
        return _shortage(bot, pickup.ammo)
    gain = GUNS[pickup.name].damage_at(USUAL_RANGE) - firepower(bot)
    return max(gain / FULL_FIREPOWER_GAIN, SPARE_GUN_WORTH)


def _shortage(bot: Bot, ammo: str | None) -> float:
    """From 0 to 1, for the carried gun that is shortest of this ammo."""
    return max(
        (
            1 - seconds_of_fire(name, rounds) / PLENTY_OF_AMMO
            for name, rounds in bot.weapons.items()
            if name in GUNS and WEAPONS[name].ammo == ammo
        ),
        default=0.0,
    )
