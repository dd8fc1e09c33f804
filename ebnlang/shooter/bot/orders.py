"""From what behaviours ask in a cycle to commands. They persist, so only changes are sent."""

from math import dist, isfinite

from ebnlang.shooter.bot.things import Player, Where, location_of
from ebnlang.shooter.common.vector import UNITS_PER_DEGREE, Rotation, Vector, signed, upright
from ebnlang.shooter.common.weapons import HAMMER
from ebnlang.shooter.gamebots.commands import (
    ChangeWeapon,
    Command,
    Rotate,
    RunTo,
    SetWalk,
    Shoot,
    Stop,
    StopShoot,
    Strafe,
    TurnTo,
)
from ebnlang.shooter.gamebots.messages import SelfState

SAME_DESTINATION = 8.0
SAME_AIM_AT_TARGET = 100.0  # the server follows a target itself, and keeps the place as a fallback
# A server drops an order that it has carried out or could not, so one unheeded is sent again.
REPEAT_AFTER = 1.0
TRIGGER_LAG = 0.125  # seconds; two batches, by when SLF shows a SHOOT or a STOPSHOOT
ARRIVAL_DISTANCE = 40.0
STANDING_SPEED = 20.0


class Orders:
    def __init__(self) -> None:
        self._walking_sent: bool | None = False
        self.forget()

    def forget(self) -> None:
        """After a respawn, the server holds no orders."""
        self.destination: Vector | None = None
        self.facing: Where | None = None
        self.turn: tuple[float, float] | None = None  # degrees round, and up
        self.halt = False
        self.walking = False
        if self._walking_sent:  # walking may outlast a death, but not a change of map
            self._walking_sent = None
        self.fire: Shoot | StopShoot | None = None
        self.weapon: str | None = None
        self.once: list[Command] = []
        self._aim: Where | None = None
        self._moving: Command = Stop()
        self._moved_at = 0.0
        self._has_turned_away = False  # from what `_moving` faces
        self._firing: Command = StopShoot()
        self._fired_at = 0.0
        self._in_hand = ("", False)  # the weapon, and whether it was loaded
        self._weapon_sent = ("", 0.0)

    def turn_by(self, degrees: float, up: float) -> None:
        """A server keeps only the last turn, so those of one cycle are added up."""
        so_far, up_so_far = self.turn or (0.0, 0.0)
        turn = so_far + degrees, up_so_far + up
        if not all(isfinite(angle * UNITS_PER_DEGREE) for angle in turn):
            raise ValueError(f"a turn of {degrees!r} and {up!r} up is too large")
        self.turn, self.facing = turn, None

    def shoot(self, at: Where | None, alt: bool) -> None:
        self._aim = at
        self.fire = Shoot(alt=alt) if at is None else Shoot(location_of(at), _id_of(at), alt)

    def stop_shooting(self) -> None:
        self._aim = None
        self.fire = StopShoot()

    def take(self, me: SelfState, now: float) -> list[Command]:
        commands, self.once = self.once, []
        if self.weapon:
            sent, sent_at = self._weapon_sent
            if self.weapon != sent or now - sent_at > REPEAT_AFTER:
                self._weapon_sent = (self.weapon, now)
                self._in_hand = ("", False)  # the server puts it down, even to take it again
                commands.append(ChangeWeapon(self.weapon))
        if self.walking != self._walking_sent:
            self._walking_sent = self.walking
            commands.append(SetWalk(self.walking))
        move = self._movement()
        must_turn_back = self._has_turned_away and isinstance(move, TurnTo | Strafe)
        if move and (must_turn_back or not _same(move, self._moving) or self._unheeded(me, now)):
            if self.halt and isinstance(move, TurnTo) and not isinstance(self._moving, TurnTo):
                commands.append(Stop())
            self._moving, self._moved_at = move, now
            self._has_turned_away = False
            commands.append(move)
        if self.turn and any(self.turn):
            self._has_turned_away = True
            commands.append(_turning(me.rotation, *self.turn))
        fire, in_hand = self.fire or self._firing, (me.weapon, _is_loaded(me))
        if not _same(fire, self._firing) or self._trigger_slipped(me, now):
            self._firing, self._fired_at = fire, now
            commands.append(fire)
        self._in_hand = in_hand
        self.destination = self.facing = self.turn = self.fire = self.weapon = self._aim = None
        self.halt = False
        return commands

    def _movement(self) -> Command | None:
        # Face what is being shot at, unless a behaviour has said where to look.
        facing = self._aim if self.facing is None else self.facing
        if self.destination is not None:
            if facing is None:
                return RunTo(self.destination)
            return Strafe(self.destination, _id_of(facing), location_of(facing))
        if facing is not None and (self.halt or self.facing is not None):
            return TurnTo(location_of(facing), _id_of(facing))
        return Stop() if self.halt else None

    def _unheeded(self, me: SelfState, now: float) -> bool:
        return (
            now - self._moved_at > REPEAT_AFTER
            and self.destination is not None
            and me.velocity.length < STANDING_SPEED
            and dist(me.location, self.destination) > ARRIVAL_DISTANCE
        )

    def _trigger_slipped(self, me: SelfState, now: float) -> bool:
        """Unreal stops firing at a change of weapon and on empty ammo. Only UT2004 says so."""
        is_held, is_loaded = isinstance(self._firing, Shoot), _is_loaded(me)
        if is_held and is_loaded and self._in_hand != (me.weapon, True):
            return True
        lag = TRIGGER_LAG if is_loaded else REPEAT_AFTER
        return me.shooting not in (None, is_held) and now - self._fired_at > lag


def _is_loaded(me: SelfState) -> bool:
    return me.ammo > 0 or me.weapon == HAMMER.name


def _turning(now: Rotation, degrees: float, up: float) -> Command:
    """ROTATE has one axis, and a second would cancel the first."""
    yaw, pitch = round(degrees * UNITS_PER_DEGREE), round(up * UNITS_PER_DEGREE)
    if not (yaw and pitch):
        return Rotate(float(yaw or pitch), vertical=bool(pitch))
    return TurnTo(rotation=upright(signed(now.pitch) + pitch, now.yaw + yaw))


def _id_of(place: Where) -> str | None:
    return place.id if isinstance(place, Player) and place.visible else None


def _same(new: Command, old: Command) -> bool:
    if isinstance(new, RunTo) and isinstance(old, RunTo):
        return _near(new.location, old.location)
    if isinstance(new, Strafe) and isinstance(old, Strafe):
        same_facing = new.target == old.target and _near(new.focus, old.focus, new.target)
        return same_facing and _near(new.location, old.location)
    if isinstance(new, TurnTo) and isinstance(old, TurnTo):
        return new.target == old.target and _near(new.location, old.location, new.target)
    if isinstance(new, Shoot) and isinstance(old, Shoot):
        same_shot = (new.target, new.alt) == (old.target, old.alt)
        return same_shot and _near(new.location, old.location, new.target)
    return new == old


def _near(new: Vector | None, old: Vector | None, target: str | None = None) -> bool:
    if new is None or old is None:
        return new is old
    return dist(new, old) < (SAME_AIM_AT_TARGET if target else SAME_DESTINATION)
