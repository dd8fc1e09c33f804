"""Fetching a medical kit: one that is remembered, one in sight, or one within reach."""

from ebnlang.agent.decorators import action
from ebnlang.shooter.bot.behaviours.travel import Steps, travel
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.medkits import nearest_kits
from ebnlang.shooter.bot.things import Item

TOUCHING = 20.0
LOOK_AGAIN_AFTER = 10.0  # seconds; somebody else took it, and nobody knows when


@action("GoToKnownMedKit", resumes=True)
def go_to_known_kit(bot: Bot) -> Steps:
    yield from fetch(bot, nearest_kits(bot).known)


@action("GoToMedKitInSight", resumes=True)
def go_to_kit_in_sight(bot: Bot) -> Steps:
    yield from fetch(bot, nearest_kits(bot).in_sight)


@action("GetReachableMedKit")
def get_reachable_kit(bot: Bot) -> Steps:
    yield from fetch(bot, nearest_kits(bot).reachable)


def fetch(bot: Bot, item: Item | None) -> Steps:
    """Run over an item, and remember it if there was nothing to be had."""
    if item is None:
        return
    for state in travel(bot, item, TOUCHING):
        yield state
        if max(item.due_at, item.avoid_until) > bot.time:
            return
    item.avoid_until = max(item.avoid_until, bot.time + LOOK_AGAIN_AFTER)
