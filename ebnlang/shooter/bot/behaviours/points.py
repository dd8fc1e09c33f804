"""The behaviour for Domination."""

from ebnlang.agent.decorators import action
from ebnlang.shooter.bot.behaviours.supplies import LOOK_AGAIN_AFTER, TOUCHING
from ebnlang.shooter.bot.behaviours.teamwork import resumable_travel
from ebnlang.shooter.bot.behaviours.travel import Steps
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.points import claim, nearest_free_point


@action("GoToKnownDominationPoint")
@action("GoToFreeDominationPoint")
def go_to_free_point(bot: Bot) -> Steps:
    """It turns aside as soon as the team takes that point, or another is nearer."""
    point = nearest_free_point(bot)
    if point is None:
        return
    for state in resumable_travel(bot, point, TOUCHING):
        claim(bot, point)
        yield state
        if nearest_free_point(bot) is not point:
            return
    if all(seen.id != point.id for seen in bot.points):  # known only from chat, which may be stale
        point.avoid_until = bot.time + LOOK_AGAIN_AFTER
