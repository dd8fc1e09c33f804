"""Keeping out of pits and lava, which a bot cannot see.

A run is safe, since the server stops it at an edge. Steering in mid-air is not, so a bot takes no
new course there. Nor does it keep a course that took no account of the pad that has thrown it.
"""

from collections import deque
from collections.abc import Iterator

from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.things import NEVER, Where, location_of
from ebnlang.shooter.common.body import GRAVITY, JUMP_SPEED, RUN_SPEED, has_reached
from ebnlang.shooter.common.vector import ZERO, Vector

LONGEST_STEP_GAP = 0.3  # seconds between steps; longer than any server leaves between batches
LONGEST_FLIGHT = 10.0  # seconds, through a chain of pads and teleporters
SAME_PAD = 100.0  # on the flat
STEEP_THROW = RUN_SPEED / 2  # a pad that carries a body no faster can be flown back from
PAD_MARGIN = 1.5  # only a pad makes a body this many times as fast as a jump or a run
FOOTHOLD_SPACING = 40.0
FOOTHOLDS = 8


class _Footing:
    """No message says that the bot is in the air, so its velocity has to tell."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._noted_at = NEVER
        self._velocity = ZERO
        self._pad: Vector | None = None  # where it was thrown, until `mend_course` has run
        self._footholds: deque[Vector] = deque(maxlen=FOOTHOLDS)
        self.is_airborne = False
        self.is_thrown = False  # by a pad, since the last step
        self.crumb: Vector | None = None  # where it is running to, if a path led there

    def note(self) -> None:
        bot = self._bot
        seconds, rises = bot.time - self._noted_at, bot.velocity.z
        if seconds == 0:
            return
        # A runner has no vertical speed, and a swimmer's is steady.
        change = rises - self._velocity.z
        is_steady = 0 < seconds < LONGEST_STEP_GAP and abs(change) < GRAVITY * seconds / 2
        self.is_airborne = rises != 0 and not is_steady
        is_thrown_up = rises > PAD_MARGIN * JUMP_SPEED and change > 0
        is_thrown_on = bot.velocity.flat.length > PAD_MARGIN * RUN_SPEED > self._velocity.length
        self.is_thrown = is_thrown_up or is_thrown_on
        self._noted_at, self._velocity = bot.time, bot.velocity
        if self.is_thrown:
            self._pad = bot.location
        elif not rises:
            self._pad, last = None, self._footholds[-1] if self._footholds else None
            if not (last and has_reached(bot.location, last, FOOTHOLD_SPACING)):
                self._footholds.append(bot.location)

    def mend_course(self) -> None:
        """Thrown with no landing in mind, fly back to firm ground, or else as the pad sends."""
        bot, pad, self._pad = self._bot, self._pad, None
        if pad is None or (self.crumb and not has_reached(self.crumb, pad, SAME_PAD)):
            return
        if bot.velocity.flat.length > STEEP_THROW:
            bot.stop()
        elif foothold := self._foothold_beside(pad):
            bot.run_to(foothold)

    def _foothold_beside(self, pad: Vector) -> Vector | None:
        near = (each for each in reversed(self._footholds) if has_reached(each, pad, 3 * SAME_PAD))
        return next((each for each in near if not _is_over(each, pad)), None)


def is_airborne(bot: Bot) -> bool:
    return _footing(bot).is_airborne


def run_to_crumb(bot: Bot, crumb: Where) -> None:
    """`run_to`, for a place that the server says there is a way to."""
    _footing(bot).crumb = location_of(crumb)
    bot.run_to(crumb)


def step_towards(bot: Bot, place: Where, facing: Where | None = None) -> None:
    """`run_to`, for a place that was chosen with no thought for what lies below it."""
    footing = _footing(bot)
    if not footing.is_airborne:
        footing.crumb = None
        bot.run_to(place, facing)
        return
    footing.mend_course()
    if facing is not None:
        bot.turn_to(facing)


def land(bot: Bot) -> Iterator[str]:
    """Wait until the bot is down, unless a pad bounces it for ever or it bobs in water."""
    started, rose, pads = bot.time, bot.velocity.z, list[Vector]()
    while (footing := _footing(bot)).is_airborne and bot.time < started + LONGEST_FLIGHT:
        if footing.is_thrown:
            if any(_is_over(bot.location, pad) for pad in pads):
                break
            pads.append(bot.location)
        elif bot.velocity.z > max(rose, 0.0):
            break
        rose = bot.velocity.z
        footing.mend_course()
        yield "LANDING"


def _footing(bot: Bot) -> _Footing:
    if _Footing not in bot.standard_memory:
        bot.standard_memory[_Footing] = _Footing(bot)
    footing: _Footing = bot.standard_memory[_Footing]
    footing.note()
    return footing


def _is_over(place: Vector, pad: Vector) -> bool:
    return place.flat.distance_to(pad.flat) < SAME_PAD
