"""The rays with which UT2004's bots detect walls. They hit the level, and never a player."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol, runtime_checkable

from ebnlang.shooter.arena.tcp.ut2004.movement import as_faced
from ebnlang.shooter.common.body import SIGHT_RANGE
from ebnlang.shooter.common.vector import ZERO, Vector
from ebnlang.shooter.gamebots.lines import Fields, compose
from ebnlang.shooter.gamebots.messages import SelfState
from ebnlang.shooter.gamebots.ut2004.forms import VECTOR
from ebnlang.shooter.gamebots.values import read_number, read_truth, read_vector

RAY_COMMANDS = ("ADDRAY", "REMOVERAY", "TRACE", "FTRACE")
MOST_RAYS = 32  # each is traced for every batch

_OPTIONS = ("FastTrace", "FloorCorrection", "TraceActors")  # only echoed


@runtime_checkable
class Traceable(Protocol):
    """A game that can trace rays."""

    def trace(self, start: Vector, end: Vector) -> tuple[Vector, Vector] | None:
        """Where a ray first meets the level, and the normal there."""


class _Ray(NamedTuple):
    direction: Vector
    length: float
    options: tuple[bool, ...] = (False,) * len(_OPTIONS)


_DEFAULT_RAYS = {
    "StraightAhead": _Ray(Vector(1, 0, 0), 250),
    "45toLeft": _Ray(Vector(1, -1, 0), 200),
    "45toRight": _Ray(Vector(1, 1, 0), 200),
}


class Rays:
    def __init__(self, game: Traceable, level: str) -> None:
        self.are_on = False
        self._game, self._level = game, level
        self._rays: dict[str, _Ray] = {}

    def add_defaults(self) -> None:
        self._rays = dict(_DEFAULT_RAYS)

    def hear(self, kind: str, fields: Fields, me: SelfState | None) -> Iterator[str]:
        """The answer to one of RAY_COMMANDS. A bad or missing value raises ValueError."""
        id = fields.get("id", "")
        if kind == "ADDRAY":
            self._add(id, fields)
        elif kind == "REMOVERAY":
            self._rays = {each: ray for each, ray in self._rays.items() if id not in ("All", each)}
        elif me is not None:
            start = read_vector(fields["from"]) if "from" in fields else me.location
            found = self._trace(start, read_vector(fields.get("to", "")))
            if kind == "TRACE":
                yield compose("TRC", Id=id, **found)
            else:
                yield compose("FTR", Id=id, **{key: found[key] for key in ("From", "To", "Result")})

    def describe(self, me: SelfState) -> Iterator[str]:
        for id, ray in self._rays.items() if self.are_on else ():
            end = me.location + as_faced(ray.direction, me) * ray.length
            options = dict(zip(_OPTIONS, ray.options, strict=True))
            yield compose("ATR", Id=id, **options, **self._trace(me.location, end))

    def _add(self, id: str, fields: Fields) -> None:
        if id == "Default":
            self.add_defaults()
        elif id and (id in self._rays or len(self._rays) < MOST_RAYS):
            self._rays[id] = _Ray(
                read_vector(fields.get("direction", "")),
                read_number(fields.get("length", ""), SIGHT_RANGE),
                tuple(read_truth(fields.get(key.lower(), "")) for key in _OPTIONS),
            )
        else:
            raise ValueError("a ray with no id, or one too many")

    def _trace(self, start: Vector, end: Vector) -> dict[str, object]:
        hit = self._game.trace(start, end)
        location, normal = hit or (ZERO, ZERO)
        return {
            "From": VECTOR.write(start),
            "To": VECTOR.write(end),
            "Result": hit is not None,
            "HitId": f"{self._level}.LevelInfo0" if hit else "None",
            "HitLocation": VECTOR.write(location),
            "HitNormal": VECTOR.write(normal),
        }
