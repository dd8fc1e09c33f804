"""A person's player. Keys and the mouse become Gamebots commands, so a bot's rules hold for it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.arena.game import Game
from ebnlang.shooter.bot.knowledge import Knowledge
from ebnlang.shooter.common.body import EYE_HEIGHT, HALF_HEIGHT, SIGHT_RANGE, STEP_HEIGHT
from ebnlang.shooter.common.vector import FULL_TURN, Rotation, Vector, signed
from ebnlang.shooter.gamebots import commands as c

NAME = "Human"

# A body runs to a place, so a key becomes a place ahead. This is farther than a jump goes, or the
# body would slow down to land on it.
AHEAD = 600.0
ABOVE = 600.0  # that place's height while the jump key is held, which calls a lift or swims up
PROBES = range(25, 250, 25)  # the distances ahead at which a ledge is looked for
# The mouse gives only a yaw. The pitch is that of an enemy within this angle of it.
PITCH_ASSIST = FULL_TURN * 15 // 360

Button = Literal["north", "south", "east", "west", "jump", "fire", "alt"]


class Controls(Struct, frozen=True, forbid_unknown_fields=True):
    held: frozenset[Button] = frozenset()
    pressed: frozenset[Button] = frozenset()  # since the last tick, so that no quick tap is lost
    yaw: Annotated[int, Meta(ge=-FULL_TURN, le=FULL_TURN)] | None = None
    weapon: str | None = None  # to change to

    def then(self, later: "Controls") -> "Controls":
        pressed = self.pressed | later.pressed
        return Controls(later.held, pressed, later.yaw, later.weapon or self.weapon)


class Human:
    """It knows what a bot in its place would know."""

    def __init__(self, game: Game, team: int | None) -> None:
        assert isinstance(game, BuiltinGame)
        self.game = game
        self.id = game.join(c.Init(NAME, team))
        self.known = Knowledge()
        self.known.learn([game.info()])

    @property
    def is_alive(self) -> bool:
        return self.known.has_batch

    @property
    def eyes(self) -> Vector:
        return self.known.me.location + Vector(0.0, 0.0, EYE_HEIGHT)

    def listen(self) -> None:
        """After each tick."""
        self.known.events = []  # they would pile up while it is dead
        self.known.learn(self.game.take_messages(self.id))

    def obey(self, controls: Controls) -> None:
        """Before each tick."""
        if self.is_alive:
            for command in self._commands(controls):
                self.game.obey(self.id, command)

    def _commands(self, controls: Controls) -> Iterator[c.Command]:
        down = controls.held | controls.pressed
        way = Vector(("east" in down) - ("west" in down), ("north" in down) - ("south" in down), 0)
        if any(way) or "jump" in down:
            yield c.Strafe(self._destination(way.unit, "jump" in down))
        else:
            yield c.Stop()
        if "jump" in controls.pressed:
            yield c.Jump()
        if controls.yaw is not None:
            yield c.TurnTo(rotation=Rotation(self._pitch(controls.yaw), controls.yaw))
        if controls.weapon:
            yield c.ChangeWeapon(controls.weapon)
        yield c.Shoot(alt="fire" not in down) if down & {"fire", "alt"} else c.StopShoot()

    def _destination(self, way: Vector, climbs: bool) -> Vector:
        me = self.known.me
        if climbs:
            return me.location + way * AHEAD + Vector(0.0, 0.0, ABOVE)
        landing = None if me.velocity.z > 0 else self._landing(way)
        return landing or me.location + way * AHEAD

    def _landing(self, way: Vector) -> Vector | None:
        """The far end of the first lower floor ahead: a body drops only if it is bound for one."""
        start, landing = self.known.me.location, None
        for reach in PROBES:
            above = start + way * reach
            if self.game.trace(start, above):
                break
            floor = self.game.trace(above, above - Vector(0.0, 0.0, SIGHT_RANGE))
            height = floor[0].z + HALF_HEIGHT if floor else start.z
            if landing and abs(height - landing.z) > STEP_HEIGHT:
                break
            if height < start.z - STEP_HEIGHT:
                landing = above._replace(z=height)
        return landing

    def _pitch(self, yaw: int) -> int:
        enemies = (each for each in self.known.hostile_players() if each.visible)
        lines = [Rotation.along(each.location - self.eyes) for each in enemies]
        errors = [(abs(signed(line.yaw - yaw)), line.pitch) for line in lines]
        error, pitch = min(errors, default=(0, 0))
        return pitch if error <= PITCH_ASSIST else 0
