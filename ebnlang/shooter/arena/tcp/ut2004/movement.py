"""Translates UT2004's MOVE, CMOVE and DODGE into UT99's commands, a tick at a time."""

import math
from collections.abc import Callable

from msgspec.structs import replace

from ebnlang.shooter.common.body import HALF_HEIGHT
from ebnlang.shooter.common.vector import UNITS_PER_RADIAN, Rotation, Vector
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots.messages import SelfState
from ebnlang.shooter.gamebots.ut2004.forms import Dodge, Move, MoveOn

TURN_WITHIN = 30.0  # of a MOVE's first location: more than a tick of running
LOOK_AHEAD = 500.0
DODGE_DISTANCE = 250.0
DODGE_EVERY_SECONDS = 1.0  # as in UT2004


class Movement:
    def __init__(self, locate: Callable[[str], Vector | None]) -> None:
        self._locate = locate
        self._move: Move | None = None  # one whose second leg is still to come
        self._heading: Vector | None = None  # while running on until told otherwise
        self._dodged_at = -math.inf

    def translate(self, command: c.Command, me: SelfState | None, now: float) -> list[c.Command]:
        """`me` is None for a bot with no body."""
        match command:
            case Move(first, second, target, focus):
                self._move, self._heading = (command if second else None), None
                return [c.Strafe(first, target, focus) if target or focus else c.RunTo(first)]
            case MoveOn() | Dodge() if me is None:
                return []
            case MoveOn() if me:
                self._move, self._heading = None, _flat_direction(me.rotation.yaw)
                return self.tick(me, now)
            case Dodge(direction, focus) if me:
                return self._dodge(me, direction, focus, now)
            case c.Stop():
                self._move = self._heading = None
            case c.TurnTo() | c.Rotate() if me and self._heading:
                self._heading = self._heading_after(command, me) or self._heading
                return self.tick(me, now)
        return [command]

    def tick(self, me: SelfState | None, now: float) -> list[c.Command]:
        """What the standing orders need after a tick."""
        move = self._move
        if me is None:
            self._move = self._heading = None
        elif self._heading:
            return [c.RunTo(me.location + self._heading * LOOK_AHEAD)]
        elif move and move.second and _is_at(me, move.first):
            return self.translate(replace(move, first=move.second, second=None), me, now)
        return []

    def _dodge(
        self, me: SelfState, direction: Vector, focus: Vector | None, now: float
    ) -> list[c.Command]:
        if now - self._dodged_at < DODGE_EVERY_SECONDS:
            return []
        self._move, self._heading, self._dodged_at = None, None, now
        goal = me.location + as_faced(direction.flat, me) * DODGE_DISTANCE
        focus = focus or goal + _flat_direction(me.rotation.yaw) * 10 * LOOK_AHEAD
        return [c.Strafe(goal, focus=focus), c.Jump()]

    def _heading_after(self, turn: c.TurnTo | c.Rotate, me: SelfState) -> Vector | None:
        if isinstance(turn, c.Rotate):
            return None if turn.vertical else _flat_direction(me.rotation.yaw + round(turn.amount))
        if turn.rotation and not turn.target:
            return _flat_direction(turn.rotation.yaw)
        place = self._locate(turn.target) if turn.target else turn.location
        return (place - me.location).flat.unit if place else None


def as_faced(direction: Vector, me: SelfState) -> Vector:
    """The unit vector of a direction whose X is the way that the bot faces."""
    return direction.unit.turned(math.degrees(me.rotation.yaw / UNITS_PER_RADIAN))


def _is_at(me: SelfState, place: Vector) -> bool:
    """Height counts, or a bot would turn away from a ledge that it has to drop from."""
    offset = place - me.location
    return offset.flat.length < TURN_WITHIN and abs(offset.z) < 2 * HALF_HEIGHT


def _flat_direction(yaw: int) -> Vector:
    return Rotation(0, yaw).direction
