"""D'Artagnan's reflex agents, which have no map: random, random with the goal's place, and ping."""

from collections.abc import Generator

from ebnlang.agent.decorators import action
from ebnlang.shooter.bot.behaviours.travel import Steps, run_for
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.measures.body import still_for
from ebnlang.shooter.bot.measures.wanted_flag import wanted_flag
from ebnlang.shooter.common.body import RUN_SPEED, has_reached
from ebnlang.shooter.common.vector import Vector

RANDOM_STEP = (0.3, 1.0)  # seconds, least and most
STUCK_AFTER = 0.5  # seconds without getting anywhere
# Each evasion is a series of steps, in degrees off the line to the flag; either side may be taken.
EVASIONS = ((90,), (135, 45), (180, 90), (180, 90, 0))
DETOUR_STEP = (0.3, 1.5)  # seconds; the longest gets round half a house

PING_RANGE = 150.0
PING_EVERY = 0.1  # seconds
PING_TIMEOUT = 1.0
STAIR_RISE = Vector(0.0, 0.0, 90.0)  # how much higher a stair is at that range
TURNS = range(30, 360, 30)
CHANGE_OF_SIDE = 0.15  # its chance at each obstacle: keeping to one side is what gets round a wall


@action("MoveAtRandom")
def move_at_random(bot: Bot) -> Steps:
    while True:
        heading = Vector(1.0, 0.0, 0.0).turned(bot.random.uniform(0, 360))
        yield from _step(bot, heading, bot.random.uniform(*RANDOM_STEP), "WANDERING")


@action("RunAtFlag")
def run_at_flag(bot: Bot) -> Steps:
    while flag := wanted_flag(bot):
        bot.run_to(flag)
        yield "GOING_STRAIGHT"
        if _is_stuck(bot, flag):
            ahead, side = _heading(bot, flag), bot.random.choice((-1, 1))
            for degrees in bot.random.choice(EVASIONS):
                seconds = bot.random.uniform(*DETOUR_STEP)
                yield from _step(bot, ahead.turned(side * degrees), seconds, "EVADING")


@action("PingToFlag")
def ping_to_flag(bot: Bot) -> Steps:
    side = bot.random.choice((-1, 1))
    while flag := wanted_flag(bot):
        yield from run_for(bot, flag, PING_EVERY, "GOING_STRAIGHT")
        ahead = _heading(bot, flag)
        reach = min(PING_RANGE, (flag - bot.location).flat.length)
        if not _is_stuck(bot, flag) and (yield from _is_clear(bot, ahead * reach)):
            continue
        if bot.random.random() < CHANGE_OF_SIDE:
            side = -side
        for degrees in TURNS:
            away = ahead.turned(side * degrees)
            if (yield from _is_clear(bot, away * PING_RANGE)):
                break
        yield from _step(bot, away, bot.random.uniform(*DETOUR_STEP), "TURNING_AWAY")


def _is_clear(bot: Bot, offset: Vector) -> Generator[str, None, bool]:
    """Whether a run by that offset is open, on the level or up a stair. No answer means open."""
    level, deadline = bot.location + offset, bot.time + PING_TIMEOUT
    while True:
        answers = [bot.can_reach(place) for place in (level, level + STAIR_RISE)]
        if any(answers) or bot.time > deadline:
            return True
        if None not in answers:
            return False
        yield "PINGING"


def _step(bot: Bot, heading: Vector, seconds: float, state: str) -> Steps:
    if any(event.kind == "wall" for event in bot.events):
        bot.jump()  # only at a wall: a run stops at the edge of a pit, but a jump does not
    yield from run_for(bot, bot.location + heading * (RUN_SPEED * seconds), seconds, state)


def _heading(bot: Bot, place: Vector) -> Vector:
    """Straight above or below a place, any heading is as good as the present one."""
    offset = (place - bot.location).flat
    return offset.unit if offset.length else bot.rotation.direction.flat.unit


def _is_stuck(bot: Bot, flag: Vector) -> bool:
    return still_for(bot) > STUCK_AFTER and not has_reached(bot.location, flag)
