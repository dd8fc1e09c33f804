"""Collecting weapons, ammo, armor and health. These only move, so the bot can shoot meanwhile."""

import math

from ebnlang.agent.decorators import action
from ebnlang.shooter.bot.behaviours.travel import Steps, travel
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.supplies import best_offer, nearest_kits
from ebnlang.shooter.bot.things import Item

PLAINLY_AHEAD = math.cos(math.radians(30))
MISSING_FOR = 0.3  # seconds; an answer from `can_reach` may be that old
CLEARLY_BETTER = 0.7  # of the detour, for another pickup to be worth turning round for
TOUCHING = 20.0
LOOK_AGAIN_AFTER = 10.0  # seconds; another player took it, so its respawn time is unknown


@action("GetWeapon", resumes=True)
def get_weapon(bot: Bot) -> Steps:
    yield from _collect(bot, "weapon")


@action("GetAmmo", resumes=True)
def get_ammo(bot: Bot) -> Steps:
    yield from _collect(bot, "ammo")


@action("GetArmor", resumes=True)
def get_armor(bot: Bot) -> Steps:
    yield from _collect(bot, "armor")


@action("GetHealth", resumes=True)
def get_health(bot: Bot) -> Steps:
    yield from _collect(bot, "health")


@action("GoToKnownMedKit", resumes=True)
def go_to_known_kit(bot: Bot) -> Steps:
    yield from _fetch(bot, nearest_kits(bot).known)


@action("GoToMedKitInSight", resumes=True)
def go_to_kit_in_sight(bot: Bot) -> Steps:
    yield from _fetch(bot, nearest_kits(bot).in_sight)


@action("GetReachableMedKit")
def get_reachable_kit(bot: Bot) -> Steps:
    yield from _fetch(bot, nearest_kits(bot).reachable)


def _fetch(bot: Bot, item: Item | None) -> Steps:
    """Run over an item, and remember it if there was nothing to be had."""
    if item is None:
        return
    for state in travel(bot, item, TOUCHING):
        yield state
        if max(item.due_at, item.avoid_until) > bot.time:
            return
    item.avoid_until = max(item.avoid_until, bot.time + LOOK_AGAIN_AFTER)


def _collect(bot: Bot, kind: str) -> Steps:
    """Run over the best pickup of a kind, unless it proves to be gone or a better one turns up."""
    detour, item = best_offer(bot, kind)
    if item is None:
        return
    due_at, missing_since = max(item.due_at, bot.time), bot.time
    for state in travel(bot, item, TOUCHING):
        yield state
        if item.due_at > max(due_at, bot.time):  # it has just taken it
            return
        offer = best_offer(bot, kind)
        if offer.item is item:
            detour = offer.detour
        elif offer.detour < CLEARLY_BETTER * detour:
            return
        if not is_missing(bot, item):
            missing_since = bot.time
        elif bot.time - missing_since > MISSING_FOR:
            break
    item.avoid_until = max(item.avoid_until, bot.time + LOOK_AGAIN_AFTER)


def is_missing(bot: Bot, item: Item) -> bool:
    """Gamebots never says that a pickup is gone, but one straight ahead should be in sight."""
    if item.visible or item.due_at > bot.time:
        return False
    ahead = (item.location - bot.location).unit.dot(bot.rotation.direction) > PLAINLY_AHEAD
    return ahead and bool(bot.can_reach(item))
