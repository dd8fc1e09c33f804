"""Behaviours for either team game: finding where things are, and telling the others."""

from collections.abc import Callable

from ebnlang.agent.decorators import action
from ebnlang.shooter.bot.behaviours.footing import LONGEST_STEP_GAP
from ebnlang.shooter.bot.behaviours.roaming import PASSING_BY, explore, look_around
from ebnlang.shooter.bot.behaviours.travel import Steps, bearing, travel
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.blackboard import Note, blackboard
from ebnlang.shooter.bot.measures.enemy import sees_enemy
from ebnlang.shooter.bot.things import NEVER, Place

LEAST_NOVELTY = 300.0  # a place this near to one visited has little more to show
MOST_NOVELTY = 1000.0  # distance from visited places beyond this adds no appeal
OUTWARD = 0.5  # the pull away from home, for each unit of distance
TRIP_COST = 0.25
TRY_AGAIN_AFTER = 3.0  # seconds; flags and points decide the game, so avoid them only briefly


@action("TellTeam")
def tell_team(bot: Bot) -> Steps:
    while (board := blackboard(bot)).news:
        bot.say(board.take_news(), team_only=True)
        yield "TELLING"


@action("Scout", resumes=True)
def scout(bot: Bot) -> Steps:
    """Make for new ground, far from where the bot first spawned."""
    home = blackboard(bot).first_spawn
    yield from search_level(bot, lambda place: OUTWARD * place.location.distance_to(home))


def resumable_travel(bot: Bot, goal: Note, within: float) -> Steps:
    """Like `travel`, but the next module with the same goal continues the same trip.

    Modules change whenever the goal enters or leaves the view. A bot that planned again each
    time, even in the flight from a jump pad, would never arrive.
    """
    last_goal, steps, stepped_at = bot.standard_memory.pop(resumable_travel, (None, None, NEVER))
    if last_goal is not goal or not 0 <= bot.time - stepped_at < LONGEST_STEP_GAP:
        steps = travel(bot, goal, within)
    for state in steps:
        goal.avoid_until = min(goal.avoid_until, bot.time + TRY_AGAIN_AFTER)
        bot.standard_memory[resumable_travel] = (goal, steps, bot.time)
        yield state
    bot.standard_memory.pop(resumable_travel, None)


def search_level(bot: Bot, promise: Callable[[Place], float]) -> Steps:
    """Go from one new place to the next, looking about. With none left, go over the old ones."""
    while True:
        if (place := _best_new_place(bot, promise)) is None:
            yield from look_around(bot)
            if (place := _best_new_place(bot, promise)) is None:
                break
        yield "CHOOSING"
        for state in travel(bot, place, PASSING_BY):
            if not sees_enemy(bot):
                bot.turn_to(bearing(bot, 90))
            yield state
        place.visited_at = bot.time
    yield from explore(bot)


def _best_new_place(bot: Bot, promise: Callable[[Place], float]) -> Place | None:
    trail = [bot.location, *(place.location for place in bot.places if place.visited_at > NEVER)]
    appeals = {}
    for place in bot.places:
        novelty = min(map(place.location.distance_to, trail))
        if novelty > LEAST_NOVELTY and place.avoid_until <= bot.time:
            # The random factor sends teammates different ways.
            appeal = min(novelty, MOST_NOVELTY) * bot.random.uniform(0.7, 1.0) + promise(place)
            appeals[place] = appeal - TRIP_COST * place.location.distance_to(bot.location)
    return max(appeals, key=appeals.__getitem__, default=None)
