"""D'Artagnan's breadcrumb agent. Unlike `travel`, it does nothing to get unstuck."""

from collections.abc import Generator, Iterable

from ebnlang.agent.decorators import action
from ebnlang.shooter.bot.behaviours.roaming import look_around
from ebnlang.shooter.bot.behaviours.travel import GOAL_MOVED, PATH_TIMEOUT, TELEPORT_DISTANCE, Steps
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.wanted_flag import wanted_flag
from ebnlang.shooter.bot.things import Where, location_of
from ebnlang.shooter.common.body import has_reached
from ebnlang.shooter.common.vector import Vector

PLAN_AGAIN_AFTER = 4.0  # seconds with no crumb reached; the planner's longest leg takes less


@action("FollowCrumbs")
def follow_planned_crumbs(bot: Bot) -> Steps:
    while flag := wanted_flag(bot):
        deadline = bot.time + PATH_TIMEOUT
        while (path := bot.path_to(flag)) is None and bot.time < deadline:
            yield "WAIT_FOR_PATH"
        crumbs = [
            place.location for place in path or () if not has_reached(bot.location, place.location)
        ]
        yield from _follow_plan(bot, crumbs or [flag], flag)


def follow_crumbs(bot: Bot, crumbs: Iterable[Where]) -> Steps:
    """Run to each place in turn and then to the flag; a carrier follows them back again."""
    trail = [location_of(crumb) for crumb in crumbs]
    try:
        while True:
            had_flag = bot.has_flag
            for state in _follow_trail(bot, trail[::-1] if had_flag else trail):
                yield state
                if bot.has_flag != had_flag:
                    break
    finally:
        bot.route = []


def _follow_trail(bot: Bot, trail: list[Vector]) -> Steps:
    for index in range((yield from _where_to_join(bot, trail)), len(trail)):
        bot.route = trail[index:]
        while not has_reached(bot.location, trail[index]):
            bot.run_to(trail[index])
            yield "GOING_TO_CRUMB"
    while True:
        if flag := wanted_flag(bot):
            bot.route = [flag]
            bot.run_to(flag)
            yield "GOING_TO_FLAG"
        else:
            yield from look_around(bot)


def _follow_plan(bot: Bot, crumbs: list[Vector], flag: Vector) -> Steps:
    """Ends with the crumbs, or as soon as they are out of date."""
    deadline = bot.time + PLAN_AGAIN_AFTER
    try:
        while crumbs and bot.time < deadline:
            before, bot.route = bot.location, crumbs
            bot.run_to(crumbs[0])
            yield "GOING_TO_CRUMB"
            was_teleported = bot.location.distance_to(before) > TELEPORT_DISTANCE
            if was_teleported or flag.distance_to(wanted_flag(bot) or flag) > GOAL_MOVED:
                return
            if has_reached(bot.location, crumbs[0]):
                crumbs, deadline = crumbs[1:], bot.time + PLAN_AGAIN_AFTER
    finally:
        bot.route = []


def _where_to_join(bot: Bot, trail: list[Vector]) -> Generator[str, None, int]:
    """The last crumb that a straight run reaches, or else the first."""
    deadline = bot.time + PATH_TIMEOUT
    while None in (answers := [bot.can_reach(crumb) for crumb in trail]) and bot.time < deadline:
        yield "FINDING_TRAIL"
    return max((index for index, is_open in enumerate(answers) if is_open), default=0)
