"""The flag that a navigating bot is after, and how far off it is."""

import math

from ebnlang.agent.decorators import measure
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.things import Flag
from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.common.vector import Vector

DROPPED_FOR = 10.0  # seconds; a dropped flag unseen for longer is looked for at its home


@measure("WantedFlagDistance")
def wanted_flag_distance(bot: Bot) -> float:
    place = wanted_flag(bot)
    return math.inf if place is None else bot.location.distance_to(place)


def wanted_flag(bot: Bot) -> Vector | None:
    """Where the nearest flag of another side, or of none, is; for a carrier, where its own is."""
    places = [_whereabouts(flag, bot.time) for flag in bot.flags if _is_wanted(flag, bot)]
    return min(filter(None, places), key=bot.location.distance_to, default=None)


def _is_wanted(flag: Flag, bot: Bot) -> bool:
    is_ours = flag.team == bot.team != NO_TEAM
    return is_ours == bot.has_flag


def _whereabouts(flag: Flag, now: float) -> Vector | None:
    lies_about = flag.state == "Dropped" and now - flag.seen_at < DROPPED_FOR
    return flag.location if lies_about else flag.home
