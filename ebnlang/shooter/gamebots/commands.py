"""What a bot tells a server, whatever the dialect. Each names its UT99 command.

A `target` is the id of something in sight, and wins over a location given with it.
"""

from msgspec import Struct

from ebnlang.shooter.common.vector import Rotation, Vector


class Command(Struct):
    pass


class Init(Command):
    """INIT"""

    name: str | None = None
    team: int | None = None


class SetWalk(Command):
    """SETWALK"""

    walk: bool


class Stop(Command):
    """STOP"""


class Jump(Command):
    """JUMP"""


class RunTo(Command):
    """RUNTO"""

    location: Vector | None = None
    target: str | None = None


class Strafe(Command):
    """STRAFE: run to `location` while facing `target` or `focus`."""

    location: Vector
    target: str | None = None
    focus: Vector | None = None


class TurnTo(Command):
    """TURNTO"""

    location: Vector | None = None
    target: str | None = None
    rotation: Rotation | None = None


class Rotate(Command):
    """ROTATE"""

    amount: float
    vertical: bool = False


class Shoot(Command):
    """SHOOT: with neither a location nor a target, straight ahead."""

    location: Vector | None = None
    target: str | None = None
    alt: bool = False


class StopShoot(Command):
    """STOPSHOOT"""


class ChangeWeapon(Command):
    """CHANGEWEAPON: by the id that AIN gave, or "Best"."""

    id: str


class CheckReach(Command):
    """CHECKREACH"""

    id: str
    location: Vector | None = None
    target: str | None = None


class GetPath(Command):
    """GETPATH"""

    id: str
    location: Vector


class Say(Command):
    """MESSAGE"""

    text: str
    team_only: bool = True


class Ping(Command):
    """PING"""
