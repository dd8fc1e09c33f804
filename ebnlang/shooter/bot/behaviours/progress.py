"""Whether a bot is getting anywhere. Moving is not enough: it may be going in circles."""

import math

from ebnlang.shooter.bot.behaviours.footing import LONGEST_STEP_GAP
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.common.body import LEAST_PROGRESS
from ebnlang.shooter.common.vector import Vector

GIVE_UP_AFTER = 5.0  # seconds without progress
SAME_GOAL = 50.0
FORGET_AFTER = 20.0  # seconds since the bot last made for a goal


class GoalProgress:
    """The nearest that the bot has been to each point on its way to one goal.

    The way may lead away from the goal, so the distance to that alone would not do.
    """

    def __init__(self, bot: Bot, goal: Vector) -> None:
        self._bot = bot
        self.goal = goal
        self.noted_at = bot.time
        self._stalled_for = 0.0  # seconds spent on this goal since it last got nearer
        self.passed: set[Vector] = set()  # the crumbs that it has reached
        self._nearest: dict[Vector, float] = {}

    @property
    def has_stalled(self) -> bool:
        return self._stalled_for > GIVE_UP_AFTER

    def note(self, point: Vector | None = None) -> None:
        """Call it at each step, with the point that the bot is running to."""
        bot = self._bot
        if bot.time - self.noted_at < LONGEST_STEP_GAP:
            self._stalled_for += bot.time - self.noted_at
        self.noted_at = bot.time
        if point is not None:
            distance = bot.location.distance_to(point)
            if distance < self._nearest.get(point, math.inf) - LEAST_PROGRESS:
                self._nearest[point], self._stalled_for = distance, 0.0

    def forget(self) -> None:
        self.noted_at = -math.inf


def progress_towards(bot: Bot, goal: Vector) -> GoalProgress:
    """It outlasts a behaviour, or a bot that kept starting again would never seem stuck."""
    since = max(bot.time - FORGET_AFTER, bot.spawned_at)
    known: list[GoalProgress] = [
        each
        for each in bot.standard_memory.get(GoalProgress, ())
        if since <= each.noted_at <= bot.time
    ]
    bot.standard_memory[GoalProgress] = known
    for each in known:
        if each.goal.distance_to(goal) < SAME_GOAL:
            return each
    known.append(GoalProgress(bot, goal))
    return known[-1]
