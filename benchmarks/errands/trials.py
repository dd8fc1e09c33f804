"""One run of one agent on one task."""

from functools import cache
from random import Random
from typing import NamedTuple

import ebnlang
from benchmarks.errands.levels import Spot, Task, drawn, in_full
from ebnlang.agent import action
from ebnlang.shooter.arena.builtin.errand import Errand
from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.bot.behaviours.crumbs import follow_crumbs
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.body import HALF_HEIGHT
from ebnlang.shooter.common.vector import FULL_TURN, Vector
from ebnlang.shooter.gamebots.commands import CheckReach, GetPath
from ebnlang.shooter.level.entities import SCALE
from ebnlang.shooter.level.level import Level
from ebnlang.shooter.level.loading import level_from_bytes
from ebnlang.shooter.match.local import Entrant, LocalMatch
from ebnlang.shooter.match.path_distance import path_through

START_SPREAD = 50.0  # or a seed would mean nothing to an agent that throws no dice

_network = cache(ebnlang.load)


class Contender(NamedTuple):
    net: str
    slip: float | None = None  # the most that each given crumb is off; None for the planner's


class Trial(NamedTuple):
    level: str
    task: int  # from 1
    seed: int


class Outcome(NamedTuple):
    finished: bool
    seconds: float
    actions: int  # commands that move the body
    questions: int  # CHECKREACH and GETPATH
    path: list[int]  # over the walk graph


@cache
def built(name: str) -> tuple[Level, list[Task]]:
    text, tasks = drawn(name)
    return level_from_bytes(f"{name}.map", text.encode()), tasks


def location(spot: Spot) -> Vector:
    x, y, floor = in_full(spot)
    return Vector(x * SCALE, y * SCALE, floor * SCALE + HALF_HEIGHT)


def attempt(contender: Contender, trial: Trial, limit: float) -> Outcome:
    level, tasks = built(trial.level)
    task, dice = tasks[trial.task - 1], Random(str(tuple(trial)))
    start = _near(level, location(task.start), START_SPREAD, dice)
    errand = Errand(start, location(task.flag), dice.randrange(FULL_TURN))
    own = []
    if contender.slip is not None:
        crumbs = [_near(level, location(spot), contender.slip, dice) for spot in task.crumbs]
        own.append(action("FollowCrumbs", resumes=True)(lambda bot: follow_crumbs(bot, crumbs)))

    seed = dice.getrandbits(32)
    game = BuiltinGame(level, errand, seed)
    match = LocalMatch(game, [Entrant(_network(contender.net))], standard_registry(own), seed)
    [(player, agent)] = match.agents.items()
    finished, actions, questions, places = False, 0, 0, []
    while not finished and match.seconds < limit:
        match.step()
        places.append(agent.bot.location)
        finished = game.scores()[player].captures > 0
        for command in agent.cycle.commands if agent.cycle and not finished else ():
            is_question = isinstance(command, CheckReach | GetPath)
            questions += is_question
            actions += not is_question
    path = path_through(places, [node.location for node in level.nodes])
    return Outcome(finished, match.seconds, actions, questions, path)


def _near(level: Level, place: Vector, most: float, dice: Random) -> Vector:
    """Where a body can stand, about that near and a straight run away."""
    while most:
        offset = Vector(most * dice.random() ** 0.5, 0.0, 0.0).turned(dice.uniform(0, 360))
        if level.reachable(place, place + offset):
            return Vector(*level.lattice.locations[level.locate(place + offset)].tolist())
    return place
