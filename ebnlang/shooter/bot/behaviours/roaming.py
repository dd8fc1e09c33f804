"""Behaviours for when there is nobody to fight."""

from ebnlang.agent.decorators import action
from ebnlang.shooter.bot.behaviours.travel import Steps, bearing, jitter, travel
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.things import Place

FORGOTTEN_AFTER = 60.0  # seconds; a place unvisited for so long counts as never visited
PASSING_BY = 80.0


@action("Stand")
def stand(bot: Bot) -> Steps:
    while True:
        bot.stop()
        yield "STANDING"


@action("StandLookout")
def stand_lookout(bot: Bot) -> Steps:
    while True:
        yield from look_around(bot)


@action("Explore", resumes=True)
def explore(bot: Bot) -> Steps:
    while True:
        if place := _least_known_place(bot):
            yield "CHOOSING"
            yield from travel(bot, place, PASSING_BY)
            place.visited_at = bot.time
        else:
            yield from look_around(bot)
            yield from jitter(bot)


def look_around(bot: Bot) -> Steps:
    """One full turn on the spot, a quarter at a time."""
    for _ in range(4):
        quarter = bearing(bot, 90)
        until = bot.time + 0.3
        while bot.time < until:
            bot.stop()
            bot.turn_to(quarter)
            yield "LOOKING"


def _least_known_place(bot: Bot) -> Place | None:
    def appeal(place: Place) -> float:
        return min(bot.time - place.visited_at, FORGOTTEN_AFTER) * bot.random.uniform(0.5, 1.0)

    places = [
        place
        for place in bot.places
        if place.avoid_until <= bot.time and place.location.distance_to(bot.location) > PASSING_BY
    ]
    return max(places, key=appeal, default=None)
