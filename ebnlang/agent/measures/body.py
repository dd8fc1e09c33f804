"""Measures of the bot itself."""

import math

from ebnlang.agent.bot import Bot
from ebnlang.agent.marks import measure

PAIN_FADES_IN = 1.5  # seconds, to 1/e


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


@measure("RecentDamage")
def recent_damage(bot: Bot) -> float:
    """One shot soon fades; being shot repeatedly adds up."""
    return fading_damage(bot, PAIN_FADES_IN)


def fading_damage(bot: Bot, seconds: float) -> float:
    """The damage taken in this life, each wound fading to 1/e of itself in `seconds`."""
    key = ("fading damage", seconds)
    total, then = bot.memory.get(key, (0.0, None))
    if then != bot.time:
        total *= math.exp(-abs(bot.time - (then or 0.0)) / seconds)
        for event in bot.events:
            if event.kind == "damaged":
                total += event.amount
            elif event.kind == "died":
                total = 0.0
        bot.memory[key] = (total, bot.time)
    return float(total)
