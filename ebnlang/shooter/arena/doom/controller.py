"""Turns a bot's standing orders into the engine's controls for each tic."""

from collections.abc import Mapping

from ebnlang.shooter.arena.doom.equipment import GUNS, loaded_slots
from ebnlang.shooter.arena.doom.frames import (
    FULL_THRUST,
    TICS_PER_SECOND,
    ClientPlayer,
    Controls,
    Thing,
)
from ebnlang.shooter.common.body import RADIUS, RUN_SPEED, TURN_RATE, WALK_SPEED
from ebnlang.shooter.common.pickups import class_name
from ebnlang.shooter.common.vector import ZERO, Rotation, Vector, signed
from ebnlang.shooter.gamebots import commands as c

MOST_TURN = TURN_RATE / TICS_PER_SECOND
BRAKING = 10.0  # near its destination, a bot's speed is this many times the distance left
ARRIVAL_DISTANCE = 4.0
SETTLED = 20  # rotation units
# A shot is on target within this distance of it, or within this angle in radians.
ON_TARGET_DISTANCE = 1.5 * RADIUS
ON_TARGET_ANGLE = 0.03

Sights = Mapping[str, Thing]


class Controller:
    """Holds the orders of one life."""

    def __init__(self) -> None:
        self._destination: Vector | None = None
        self._speed = RUN_SPEED
        self._running = False  # by RUNTO, which faces the way ahead and may be walked
        self._watched: str | None = None
        self._focus: Vector | Rotation | None = None
        self._shot: c.Shoot | None = None
        self._jump = False
        self._slot: int | None = None

    def obey(self, command: c.Command, me: ClientPlayer, sights: Sights) -> None:
        match command:
            case c.RunTo(location, target):
                if place := _place(target, location, sights):
                    self._destination, self._running = place, True
                    self._watched = self._focus = None
            case c.Strafe(location, target, focus):
                self._destination, self._running = location, False
                self._watched, self._focus = target, _place(target, focus, sights)
            case c.TurnTo(location, target, rotation):
                if facing := _place(target, None, sights) or rotation or location:
                    self._watched, self._focus = target, facing
            case c.Rotate(amount, vertical):
                pitch, yaw, _ = me.rotation
                turn = round(amount)
                self._watched = None
                self._focus = (
                    Rotation(pitch + turn, yaw) if vertical else Rotation(pitch, yaw + turn)
                )
            case c.Stop():
                self._destination = self._watched = self._focus = None
            case c.SetWalk(walk):
                self._speed = WALK_SPEED if walk else RUN_SPEED
            case c.Jump():
                self._jump = True
            case c.Shoot():
                self._shot = command
            case c.StopShoot():
                self._shot = None
            case c.ChangeWeapon(id):
                asked = class_name(id).lower()
                for slot in loaded_slots(me.ammo):
                    if asked in ("best", GUNS[slot].class_name.lower()):
                        self._slot = slot

    def controls(self, me: ClientPlayer, sights: Sights) -> Controls:
        aim = self._aim(me, sights)
        facing = self._facing(me, sights, aim)
        pitch = _capped(facing.pitch - me.rotation.pitch)
        yaw = _capped(facing.yaw - me.rotation.yaw)
        turned = Rotation(me.rotation.pitch + round(pitch), me.rotation.yaw + round(yaw))
        if aim and not self._destination and abs(pitch) + abs(yaw) < SETTLED:
            self._focus = None  # that order is carried out, so the shot may turn the bot
        jump, self._jump = self._jump, False
        if self._slot is not None and self._slot not in loaded_slots(me.ammo):
            self._slot = None
        slot = None if self._slot == me.slot else self._slot
        return Controls(self._thrust(me), pitch, yaw, self._fires(me, aim, turned), jump, slot)

    def _thrust(self, me: ClientPlayer) -> Vector:
        """Doom's floor is like ice, so thrust goes to make up the velocity that is wanted."""
        wanted = ZERO
        if self._destination:
            way = (self._destination - me.body.location).flat
            if way.length < ARRIVAL_DISTANCE:
                self._destination = None
            else:
                speed = self._speed if self._running else RUN_SPEED
                wanted = way.unit * min(speed, BRAKING * way.length)
        lacking = wanted - me.momentum
        return lacking.unit * min(lacking.length, FULL_THRUST)

    def _aim(self, me: ClientPlayer, sights: Sights) -> Vector | None:
        """The way from the bot to where its shot should go."""
        if self._shot is None:
            return None
        target = sights.get(self._shot.target or "")
        if target is None:
            return self._shot.location - me.body.location if self._shot.location else None
        # Both will have moved on by the time that the engine fires.
        moved = (target.velocity - me.momentum).flat / TICS_PER_SECOND
        way = target.location - me.body.location + moved
        speed = GUNS[me.slot].missile_speed
        return way + target.velocity.flat * (way.length / speed) if speed else way

    def _facing(self, me: ClientPlayer, sights: Sights, aim: Vector | None) -> Rotation:
        if self._watched and self._watched in sights:
            self._focus = sights[self._watched].location
        # Doom shoots only straight ahead, so a target in sight comes before all else.
        if aim and self._shot and self._shot.target in sights:
            return Rotation.along(aim)
        if isinstance(self._focus, Rotation):
            return self._focus
        if self._focus:
            way = self._focus - me.body.location
        elif self._destination and self._running:
            way = (self._destination - me.body.location).flat
        else:
            way = aim or ZERO
        # The direction to a point underfoot changes wildly with every step.
        return Rotation.along(way) if way.flat.length > RADIUS else me.rotation

    def _fires(self, me: ClientPlayer, aim: Vector | None, facing: Rotation) -> bool:
        if self._shot is None or (GUNS[me.slot].tapped and not me.ready):
            return False
        if aim is None:
            return self._shot.target is None
        miss = (facing.direction - aim.unit).length
        return miss < ON_TARGET_ANGLE or miss * aim.length < ON_TARGET_DISTANCE


def _place(target: str | None, otherwise: Vector | None, sights: Sights) -> Vector | None:
    return sights[target].location if target and target in sights else otherwise


def _capped(turn: int) -> float:
    return max(-MOST_TURN, min(MOST_TURN, signed(turn)))
