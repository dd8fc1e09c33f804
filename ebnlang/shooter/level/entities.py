"""What a .map file holds, its units, and the reporter of warnings and errors about it."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from ebnlang.shooter.common.vector import Vector
from ebnlang.source.errors import UserError

SCALE = 1.25  # from a Quake body's world to an Unreal body's
FARTHEST = 65536 * SCALE  # the editors' own limit
ORIGIN_HEIGHT = 24  # editors put an entity's origin this far above the floor
_LARGEST_VALUE = 1e9  # of an entity's key, so that no product of them overflows
_UP, _DOWN = -1, -2  # as `angle` spells them
_LINES_NAMED = 5  # in a warning that holds for several


class Brush(NamedTuple):
    line: int
    points: list[list[float]]  # nine numbers for each face
    textures: list[str]
    flags: int = 0  # the content flags of all its faces together


class Patch(NamedTuple):
    line: int
    texture: str
    rows: list[list[list[float]]]  # of control points


@dataclass(slots=True)
class Entity:
    line: int
    keys: dict[str, str] = field(default_factory=dict)
    brushes: list[Brush] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.keys.get("classname", "").lower()


class MapReporter:
    """Warnings and errors that name their place in one file."""

    def __init__(self, file: str) -> None:
        self.file = file
        self._lines: dict[str, set[int]] = {}

    def warn(self, line: int, message: str) -> None:
        self._lines.setdefault(message, set()).add(line)

    @property
    def warnings(self) -> list[tuple[int, str]]:
        """Each message once, at the first line that it holds for."""
        warnings = []
        for message, lines in self._lines.items():
            first, *others = sorted(lines)
            also = ", ".join(map(str, others[:_LINES_NAMED]))
            if more := others[_LINES_NAMED:]:
                also += f" and {len(more):,} more"
            plural = "s" * (len(others) > 1)
            warnings.append((first, f"{message} (also line{plural} {also})" if also else message))
        return sorted(warnings)

    def error(self, line: int | None, message: str) -> UserError:
        return UserError(f"{self.file}:{line}: {message}" if line else f"{self.file}: {message}")

    def numbers(self, entity: Entity, key: str, default: list[float]) -> list[float]:
        """A key's value, which must have as many numbers as the default."""
        if not (written := entity.keys.get(key, "").strip()):
            return default
        try:
            values = [finite(word) for word in written.split()]
        except ValueError:
            values = []
        if len(values) == len(default) and max(map(abs, values)) < _LARGEST_VALUE:
            return values
        wanted = "a number" if len(default) == 1 else f"{len(default)} numbers"
        self.warn(entity.line, f"{key} should be {wanted}, not {written[:40]!r}; it is ignored")
        return default

    def number(self, entity: Entity, key: str, default: float) -> float:
        return self.numbers(entity, key, [default])[0]

    def flags(self, entity: Entity) -> int:
        return int(self.number(entity, "spawnflags", 0))

    def angles(self, entity: Entity) -> tuple[float, float]:
        """Pitch and yaw in degrees. As in the games, the later of `angle` and `angles` counts."""
        pitch = yaw = 0.0
        for key, written in entity.keys.items():
            if key == "angle" and written:
                pitch, yaw = 0.0, self.number(entity, key, yaw)
            elif key == "angles":
                pitch, yaw, _ = self.numbers(entity, key, [pitch, yaw, 0.0])
        return pitch, yaw

    def direction(self, entity: Entity) -> Vector:
        """Which way it moves or blows. A positive pitch is downwards."""
        pitch, yaw = self.angles(entity)
        if not pitch and yaw in (_UP, _DOWN):
            return Vector(0, 0, 1 if yaw == _UP else -1)
        pitch = math.radians(pitch)
        direction = Vector(math.cos(pitch), 0, -math.sin(pitch)).turned(yaw)
        return Vector(*(round(part, 12) for part in direction))


def is_for_quake(entities: list[Entity]) -> bool:
    """Whether it is for the first Quake, which alone keeps its textures in a WAD."""
    return any(entity.kind == "worldspawn" and entity.keys.get("wad") for entity in entities)


def face_on(normal: Vector, distance: float) -> list[float]:
    """Three points of the plane n.p = distance, in the order that makes n point outwards."""
    x, y, z = unit = normal.unit
    a, b, c = along = Vector(-y, x, 0) if abs(z) < 0.5 else Vector(0, -z, y)
    across = Vector(y * c - z * b, z * a - x * c, x * b - y * a)
    middle = unit * (distance / (normal.length or 1.0))
    return [*(middle + along), *middle, *(middle + across)]


def finite(word: str) -> float:
    if not math.isfinite(value := float(word)):
        raise ValueError(word)
    return value
