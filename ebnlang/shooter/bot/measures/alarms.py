"""Signs of an enemy that the bot may not be facing."""

import math

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot

ALARMS = {"damaged", "projectile", "noise", "pickup_heard", "bumped"}


@measure("QuietFor")
def quiet_for(bot: Bot) -> float:
    """Seconds since it was last hurt, shot at or bumped, or heard somebody else."""
    for event in bot.events:
        if event.kind in ALARMS and event.who != bot.id:
            bot.memory[quiet_for] = bot.time
    return abs(bot.time - float(bot.memory.get(quiet_for, -math.inf)))
