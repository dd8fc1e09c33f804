"""Getting somewhere: the state machine of the thesis's figure 3.13, for any behaviour to use."""

import math
from collections.abc import Generator, Iterator

from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.things import Thing, Where, location_of
from ebnlang.shooter.common.body import LEAST_PROGRESS, NEAR_CRUMB, has_reached
from ebnlang.shooter.common.vector import Vector

Steps = Iterator[str]

PATH_TIMEOUT = 2.0
GOAL_MOVED = 250.0  # so far that the path is asked for again
TELEPORT_DISTANCE = 200.0  # more than a run covers in one step
LONGEST_STEP_GAP = 0.3  # seconds between steps; longer than any server leaves between batches
STUCK_AFTER = 0.7  # seconds without getting anywhere
SHORTCUT_DELAY = 0.6  # seconds; beside a corner, a goal flickers in and out of reach
MOST_SETBACKS = 4  # before giving up
LEG_TIMEOUT = 10.0  # for one straight stretch, which may go round in circles for ever
AVOID_SECONDS = 15.0


def travel(bot: Bot, goal: Where, within: float = NEAR_CRUMB) -> Generator[str, None, bool]:
    """Go to a place or a thing, which may move. `yield from` it, to learn whether it arrived."""
    setbacks, no_shortcut_until = 0, -math.inf
    try:
        while setbacks < MOST_SETBACKS:
            if has_reached(bot.location, location_of(goal), within):
                return True
            if _in_plain_reach(goal) and bot.time > no_shortcut_until:
                way_was_clear = yield from _run_straight(bot, goal, within)
                no_shortcut_until = bot.time + SHORTCUT_DELAY
            else:
                way_was_clear = yield from _follow_path(bot, goal, within, no_shortcut_until)
            if not way_was_clear:
                setbacks, no_shortcut_until = setbacks + 1, math.inf
                yield from (_avoid_obstacle(bot) if setbacks % 2 else jitter(bot))
    finally:
        bot.route = []
    if isinstance(goal, Thing):
        goal.avoid_until = bot.time + AVOID_SECONDS
    yield "GIVE_UP"
    return False


def bearing(bot: Bot, degrees: float, distance: float = 1000.0) -> Vector:
    """A place on the flat, so many degrees round from where the bot is facing."""
    return bot.location + bot.rotation.direction.flat.unit.turned(degrees) * distance


def jitter(bot: Bot) -> Steps:
    """Run in a random direction, to get unstuck."""
    away = Vector(300.0, 0.0, 0.0).turned(bot.random.uniform(0, 360))
    yield from run_for(bot, bot.location + away, 0.5, "JITTERING")


def run_for(bot: Bot, place: Vector, seconds: float, state: str) -> Steps:
    until = bot.time + seconds
    while bot.time < until:
        bot.run_to(place)
        yield state


def _in_plain_reach(goal: Where) -> bool:
    return isinstance(goal, Thing) and goal.visible and goal.reachable


def _run_straight(bot: Bot, goal: Where, within: float) -> Generator[str, None, bool]:
    progress = _Progress(bot)
    while not has_reached(bot.location, location_of(goal), within):
        if progress.is_stuck():
            return False
        bot.route = [location_of(goal)]
        bot.run_to(goal)
        yield "GOING_STRAIGHT"
        if progress.is_off_course() or (isinstance(goal, Thing) and not goal.reachable):
            break
    return True


def _follow_path(
    bot: Bot, goal: Where, within: float, no_shortcut_until: float
) -> Generator[str, None, bool]:
    """True at the path's end or once it is out of date; False if stuck or there is none."""
    planned_for, deadline = location_of(goal), bot.time + PATH_TIMEOUT
    while (path := bot.path_to(goal)) is None:
        if bot.time > deadline:
            return False
        yield "WAIT_FOR_PATH"

    crumbs = [place.location for place in path]
    while crumbs and has_reached(bot.location, crumbs[0]):
        del crumbs[0]
    if not crumbs:  # the goal is close, or there is no way to it
        while (clear := bot.can_reach(goal)) is None and bot.time < deadline:
            yield "WAIT_FOR_PATH"
        if not clear and bot.location.distance_to(planned_for) > TELEPORT_DISTANCE:
            return False
        crumbs = [planned_for]

    bot.route = crumbs
    progress = _Progress(bot)
    while crumbs:
        if progress.is_stuck():
            return False
        bot.run_to(crumbs[0])
        yield "GOING_TO_PATH_POINT"
        if (
            progress.is_off_course()
            or has_reached(bot.location, location_of(goal), within)
            or planned_for.distance_to(location_of(goal)) > GOAL_MOVED
            or (bot.time > no_shortcut_until and _in_plain_reach(goal))
        ):
            break
        while crumbs and has_reached(bot.location, crumbs[0]):
            del crumbs[0]
            progress = _Progress(bot)
    return True


def _avoid_obstacle(bot: Bot) -> Steps:
    ahead = (bot.route[0] - bot.location) if bot.route else bot.rotation.direction
    aside = ahead.flat.unit.turned(bot.random.choice((-70, 70))) * 120
    if any(event.kind in ("wall", "bumped") for event in bot.events):
        bot.jump()  # only then: a run stops at the edge of a pit, but a jump does not
    yield from run_for(bot, bot.location + aside, 0.35, "AVOID_OBSTACLE")


class _Progress:
    """Watches one straight stretch."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._started_at = self._anchored_at = self._last_time = bot.time
        self._anchor = self._last_place = bot.location

    def is_stuck(self) -> bool:
        now, here = self._bot.time, self._bot.location
        # Time in which the behaviour was paused does not count.
        if (
            here.distance_to(self._anchor) > LEAST_PROGRESS
            or now - self._last_time > LONGEST_STEP_GAP
        ):
            self._anchor, self._anchored_at = here, now
        self._last_time, self._last_place = now, here
        return now - self._anchored_at > STUCK_AFTER or now - self._started_at > LEG_TIMEOUT

    def is_off_course(self) -> bool:
        """Whether a teleporter, or another behaviour, has moved the bot since the last step."""
        was_paused = self._bot.time - self._last_time > LONGEST_STEP_GAP
        moved = self._bot.location.distance_to(self._last_place)
        return moved > (NEAR_CRUMB if was_paused else TELEPORT_DISTANCE)
