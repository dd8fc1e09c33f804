"""What a bot tells a server, whatever the dialect. Each names its UT99 command.

A `target` is the id of something in sight, and wins over a location given with it.
"""

from dataclasses import dataclass

from ebnlang.shooter.common.vector import Rotation, Vector


class Command:
    __slots__ = ()


@dataclass(slots=True)
class Init(Command):
    """INIT"""

    name: str | None = None
    team: int | None = None


@dataclass(slots=True)
class SetWalk(Command):
    """SETWALK"""

    walk: bool


@dataclass(slots=True)
class Stop(Command):
    """STOP"""


@dataclass(slots=True)
class Jump(Command):
    """JUMP"""


@dataclass(slots=True)
class RunTo(Command):
    """RUNTO"""

    location: Vector | None = None
    target: str | None = None


@dataclass(slots=True)
class Strafe(Command):
    """STRAFE: run to `location` while facing `target` or `focus`."""

    location: Vector
    target: str | None = None
    focus: Vector | None = None


@dataclass(slots=True)
class TurnTo(Command):
    """TURNTO"""

    location: Vector | None = None
    target: str | None = None
    rotation: Rotation | None = None


@dataclass(slots=True)
class Rotate(Command):
    """ROTATE"""

    amount: float
    vertical: bool = False


@dataclass(slots=True)
class Shoot(Command):
    """SHOOT: with neither a location nor a target, straight ahead."""

    location: Vector | None = None
    target: str | None = None
    alt: bool = False


@dataclass(slots=True)
class StopShoot(Command):
    """STOPSHOOT"""


@dataclass(slots=True)
class ChangeWeapon(Command):
    """CHANGEWEAPON: by the id that AIN gave, or "Best"."""

    id: str


@dataclass(slots=True)
class CheckReach(Command):
    """CHECKREACH"""

    id: str
    location: Vector | None = None
    target: str | None = None


@dataclass(slots=True)
class GetPath(Command):
    """GETPATH"""

    id: str
    location: Vector


@dataclass(slots=True)
class Say(Command):
    """MESSAGE"""

    text: str
    team_only: bool = True


@dataclass(slots=True)
class Ping(Command):
    """PING"""
