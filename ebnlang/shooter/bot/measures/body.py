"""Measures of the bot itself."""

import math

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot

STILL_RADIUS = 60.0  # moving within this distance counts as standing still
PAIN_FADES_IN = 1.5  # seconds in which recent damage falls to 1/e of itself
UNDER_FIRE = 12.0  # of recent damage; one bullet keeps it above this for a second
CALMING_RATE = 0.3  # of the time under fire, lost in each second of quiet
LONGEST_FIRE = 5.0  # so that even the longest fight is forgotten soon


@measure("Health")
def health(bot: Bot) -> float:
    return bot.health


@measure("Armor")
def armor(bot: Bot) -> float:
    return bot.armor


@measure("Ammo")
def ammo(bot: Bot) -> float:
    """For the best-stocked gun, so that drawing the hammer does not look like running out."""
    return max(bot.weapons.values(), default=0)


@measure("StillFor")
def still_for(bot: Bot) -> float:
    """Seconds since it last got anywhere, whether it is resting or stuck."""
    place, since = bot.standard_memory.get(still_for, (None, bot.time))
    if place is None or math.dist(place, bot.location) > STILL_RADIUS or since > bot.time:
        bot.standard_memory[still_for] = place, since = bot.location, bot.time
    return float(bot.time - since)


@measure("RecentDamage")
def recent_damage(bot: Bot) -> float:
    """One shot soon fades; being shot repeatedly adds up."""
    total, then = bot.standard_memory.get(recent_damage, (0.0, None))
    if then != bot.time:
        total *= math.exp(-abs(bot.time - (then or 0.0)) / PAIN_FADES_IN)
        for event in bot.events:
            if event.kind == "damaged":
                total += event.amount
            elif event.kind == "died":
                total = 0.0
        bot.standard_memory[recent_damage] = (total, bot.time)
    return float(total)


@measure("TimeUnderFire")
def time_under_fire(bot: Bot) -> float:
    """Seconds. It falls while the bot is not under fire, and is not reset by a death."""
    total, then = bot.standard_memory.get(time_under_fire, (0.0, bot.time))
    rate = 1.0 if recent_damage(bot) > UNDER_FIRE else -CALMING_RATE
    total = min(max(total + rate * abs(bot.time - then), 0.0), LONGEST_FIRE)
    bot.standard_memory[time_under_fire] = (total, bot.time)
    return float(total)
