"""Getting somewhere: the state machine of the thesis's figure 3.13, for any behaviour to use."""

import math
from collections.abc import Generator, Iterator

from ebnlang.shooter.bot.behaviours.footing import (
    LONGEST_STEP_GAP,
    PAD_MARGIN,
    is_airborne,
    land,
    run_to_crumb,
    step_towards,
)
from ebnlang.shooter.bot.behaviours.progress import progress_towards
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.things import Thing, Where, location_of
from ebnlang.shooter.common.body import LEAST_PROGRESS, NEAR_CRUMB, RUN_SPEED, has_reached
from ebnlang.shooter.common.vector import Vector

Steps = Iterator[str]

PATH_TIMEOUT = 2.0
GOAL_MOVED = 250.0  # so far that the path is asked for again
TELEPORT_DISTANCE = 200.0  # more than a run covers in one step
STUCK_AFTER = 0.7  # seconds without moving
SHORTCUT_DELAY = 0.6  # seconds; beside a corner, a goal flickers in and out of reach
MOST_SETBACKS = 4  # before giving up
WITHIN_GRASP = 70.0  # a pickup is taken, and the trip to it ends, before the bot is on it
IN_PASSING = 40.0  # as near as a bot that a pad has thrown need come
ON_CRUMB = 2.0
AVOID_SECONDS = 15.0


def travel(bot: Bot, goal: Where, within: float = NEAR_CRUMB) -> Generator[str, None, bool]:
    """Go to a place or a thing, which may move. `yield from` it, to learn whether it arrived."""
    trip = _Trip(bot, goal, within)
    try:
        arrived = yield from trip.steps()
    finally:
        bot.route = []
        if has_reached(bot.location, location_of(goal), WITHIN_GRASP):
            trip.progress.forget()
            if is_airborne(bot):
                bot.stop()  # the goal may hang over a pit, and the bot must not steer back to it
    trip.progress.forget()
    if not arrived:
        if isinstance(goal, Thing):
            goal.avoid_until = bot.time + AVOID_SECONDS
        yield "GIVE_UP"
    return arrived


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
        step_towards(bot, place)
        yield state


class _Trip:
    def __init__(self, bot: Bot, goal: Where, within: float) -> None:
        self._bot, self._goal, self._within = bot, goal, within
        self.progress = progress_towards(bot, location_of(goal))
        self._no_shortcut_until = -math.inf

    def steps(self) -> Generator[str, None, bool]:
        bot, setbacks = self._bot, 0
        while not self._has_arrived():
            if setbacks == MOST_SETBACKS or self.progress.has_stalled:
                return False
            yield from self._land()
            if self._has_shortcut():
                way_was_clear = yield from self._run_straight()
                self._no_shortcut_until = bot.time + SHORTCUT_DELAY
            else:
                way_was_clear = yield from self._follow_path()
            if not way_was_clear and not self.progress.has_stalled:
                setbacks, self._no_shortcut_until = setbacks + 1, math.inf
                for state in _avoid_obstacle(bot) if setbacks % 2 else jitter(bot):
                    yield self._step(state)
        return True

    def _step(self, state: str, point: Vector | None = None) -> str:
        goal = location_of(self._goal)
        if goal.distance_to(self.progress.goal) > GOAL_MOVED:
            self.progress = progress_towards(self._bot, goal)
        self.progress.note(point)
        return state

    def _has_arrived(self) -> bool:
        bot, within = self._bot, self._within
        if bot.velocity.flat.length > PAD_MARGIN * RUN_SPEED:  # it is past the goal in one step
            within = max(within, IN_PASSING)
        return has_reached(bot.location, location_of(self._goal), within)

    def _has_shortcut(self) -> bool:
        goal = self._goal
        is_in_reach = isinstance(goal, Thing) and goal.visible and goal.reachable
        return is_in_reach and self._bot.time > self._no_shortcut_until

    def _land(self) -> Generator[str, None, bool]:
        """No path starts in mid-air. True if the bot was there."""
        was_airborne = False
        for state in land(self._bot):
            was_airborne = True
            yield self._step(state)
        return was_airborne

    def _run_straight(self) -> Generator[str, None, bool]:
        bot, goal = self._bot, self._goal
        leg = _Leg(bot)
        while not self._has_arrived():
            if leg.is_blocked():
                return False
            bot.route = [location_of(goal)]
            run_to_crumb(bot, goal)
            yield self._step("GOING_STRAIGHT", self.progress.goal)
            if self.progress.has_stalled:
                return False
            if leg.is_off_course() or (isinstance(goal, Thing) and not goal.reachable):
                break
        return True

    def _ask_the_way(self) -> Generator[str, None, list[Vector]]:
        """The crumbs ahead; none if there is no way."""
        bot, goal = self._bot, self._goal
        deadline = bot.time + PATH_TIMEOUT
        while (path := bot.path_to(goal)) is None:
            if bot.time > deadline:
                return []
            yield self._step("WAIT_FOR_PATH")
            # An answer from mid-air, as out of a teleporter, is of no use.
            if not self.progress.has_stalled and (yield from self._land()):
                deadline = bot.time + PATH_TIMEOUT
                bot.path_to(goal)
                yield self._step("WAIT_FOR_PATH")

        crumbs = [place.location for place in path]
        while crumbs and has_reached(bot.location, crumbs[0]):
            del crumbs[0]
        if crumbs:
            return crumbs
        while (clear := bot.can_reach(goal)) is None and bot.time < deadline:
            yield self._step("WAIT_FOR_PATH")
        is_close = bot.location.distance_to(location_of(goal)) <= TELEPORT_DISTANCE
        return [location_of(goal)] if clear or is_close else []

    def _follow_path(self) -> Generator[str, None, bool]:
        """True at the path's end or once it is out of date; False if stuck or there is none."""
        bot, goal = self._bot, self._goal
        planned_for = location_of(goal)
        if not (crumbs := (yield from self._ask_the_way())):
            return False
        bot.route = crumbs
        leg = _Leg(bot)
        while crumbs:
            if leg.is_blocked():
                return False
            run_to_crumb(bot, crumbs[0])
            is_last = crumbs[0] == location_of(goal)
            yield self._step("GOING_TO_PATH_POINT", self.progress.goal if is_last else crumbs[0])
            if self.progress.has_stalled:
                return False
            if (
                leg.is_off_course()
                or self._has_arrived()
                or planned_for.distance_to(location_of(goal)) > GOAL_MOVED
                or (self._has_shortcut() and not is_airborne(bot))
            ):
                break
            while crumbs and self._is_done_with(crumbs[0], leg):
                self.progress.passed.add(crumbs.pop(0))
                leg = _Leg(bot)
        return True

    def _is_done_with(self, crumb: Vector, leg: "_Leg") -> bool:
        """A bot turns a little short of a crumb, and from there a long leap may miss.

        So if it has to come this way again, it goes right up to the crumb, or as near as it can.
        """
        bot = self._bot
        if not has_reached(bot.location, crumb):
            return False
        if crumb not in self.progress.passed or is_airborne(bot):
            return True
        return has_reached(bot.location, crumb, ON_CRUMB) or not leg.is_closing_on(crumb)


def _avoid_obstacle(bot: Bot) -> Steps:
    ahead = (bot.route[0] - bot.location) if bot.route else bot.rotation.direction
    aside = ahead.flat.unit.turned(bot.random.choice((-70, 70))) * 120
    place = bot.location + aside
    may_hop = any(event.kind in ("wall", "bumped") for event in bot.events)
    for state in run_for(bot, place, 0.35, "AVOID_OBSTACLE"):
        if may_hop and bot.can_reach(place):  # a run stops at the edge of a pit; a jump does not
            bot.jump()
            may_hop = False
        yield state


class _Leg:
    """Watches one straight stretch."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._anchored_at = self._last_time = bot.time
        self._anchor = self._last_place = bot.location

    def is_blocked(self) -> bool:
        now, here = self._bot.time, self._bot.location
        # Time in which the behaviour was paused does not count.
        if (
            here.distance_to(self._anchor) > LEAST_PROGRESS
            or now - self._last_time > LONGEST_STEP_GAP
        ):
            self._anchor, self._anchored_at = here, now
        self._last_time, self._last_place = now, here
        return now - self._anchored_at > STUCK_AFTER

    def is_closing_on(self, place: Vector) -> bool:
        return self._bot.location.distance_to(place) < self._last_place.distance_to(place)

    def is_off_course(self) -> bool:
        """Whether a teleporter, or another behaviour, has moved the bot since the last step."""
        was_paused = self._bot.time - self._last_time > LONGEST_STEP_GAP
        moved = self._bot.location.distance_to(self._last_place)
        return moved > (NEAR_CRUMB if was_paused else TELEPORT_DISTANCE)
