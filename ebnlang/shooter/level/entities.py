"""What a .map file holds, its units, and the reporter of warnings and errors about it."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from ebnlang.source.errors import UserError

SCALE = 1.25  # from a Quake body's world to an Unreal body's
FARTHEST = 65536 * SCALE  # the editors' own limit
ORIGIN_HEIGHT = 24  # editors put an entity's origin this far above the floor
_LARGEST_VALUE = 1e9  # of an entity's key, so that no product of them overflows


class Brush(NamedTuple):
    line: int
    points: list[list[float]]  # nine numbers for each face
    textures: list[str]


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


class Reporter:
    """Warnings and errors that name their place in one file."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.warnings: list[tuple[int, str]] = []

    def warn(self, line: int, message: str) -> None:
        self.warnings.append((line, message))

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


def finite(word: str) -> float:
    if not math.isfinite(value := float(word)):
        raise ValueError(word)
    return value
