"""Helpers that several measures share."""

import math
from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.things import Thing

STILL_IN_SIGHT = 1.0  # seconds; an item leaves the view cone as the bot nears it
METRE = 50.0  # units; as a module's `cost`, about four seconds of running then halve its worth

Found = TypeVar("Found")


def once_a_cycle(find: Callable[[Bot], Found]) -> Callable[[Bot], Found]:
    """For a search that several measures and behaviours share."""

    @wraps(find)
    def remembered(bot: Bot) -> Found:
        found: Found
        then, found = bot.standard_memory.get(find, (None, None))
        if then != bot.time:
            found = find(bot)
            bot.standard_memory[find] = (bot.time, found)
        return found

    return remembered


def is_in_sight(bot: Bot, thing: Thing) -> bool:
    return bot.time - thing.seen_at < STILL_IN_SIGHT


def distance_to(bot: Bot, thing: Thing | None) -> float:
    return bot.location.distance_to(thing.location) if thing else math.inf


def metres_to(bot: Bot, thing: Thing | None) -> float:
    return distance_to(bot, thing) / METRE


def check_slot(slot: object) -> None:
    if not isinstance(slot, int) or slot < 1:
        raise ValueError(f"a slot is a whole number from 1, not {slot}")
