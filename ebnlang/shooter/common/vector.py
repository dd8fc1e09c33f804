"""Places and directions, in Unreal's units. Z is up."""

import math
from collections.abc import Iterable
from typing import NamedTuple

FULL_TURN = 65536
HALF_TURN = FULL_TURN // 2
STEEPEST_PITCH = FULL_TURN // 4
UNITS_PER_DEGREE = FULL_TURN / 360
UNITS_PER_RADIAN = FULL_TURN / math.tau


class Vector(NamedTuple):
    x: float
    y: float
    z: float

    def __add__(self, other: "Vector") -> "Vector":  # type: ignore[override]
        return Vector(self[0] + other[0], self[1] + other[1], self[2] + other[2])

    def __sub__(self, other: "Vector") -> "Vector":
        return Vector(self[0] - other[0], self[1] - other[1], self[2] - other[2])

    def __mul__(self, factor: float) -> "Vector":  # type: ignore[override]
        return Vector(self[0] * factor, self[1] * factor, self[2] * factor)

    def __rmul__(self, factor: float) -> "Vector":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vector":
        return self * (1 / divisor)

    def __neg__(self) -> "Vector":
        return self * -1.0

    @property
    def length(self) -> float:
        return math.hypot(*self)

    @property
    def unit(self) -> "Vector":
        """The same direction with length 1; the zero vector stays as it is."""
        length = self.length
        return self / length if length else self

    @property
    def flat(self) -> "Vector":
        return Vector(self[0], self[1], 0.0)

    def dot(self, other: "Vector") -> float:
        return self[0] * other[0] + self[1] * other[1] + self[2] * other[2]

    def distance_to(self, other: "Vector") -> float:
        return math.dist(self, other)

    def turned(self, degrees: float) -> "Vector":
        """Rotated about the vertical, from X towards Y."""
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return Vector(self[0] * cos - self[1] * sin, self[0] * sin + self[1] * cos, self[2])


ZERO = Vector(0.0, 0.0, 0.0)


class Rotation(NamedTuple):
    """Angles in 65,536ths of a turn. Yaw runs from X towards Y, and pitch upwards."""

    pitch: int
    yaw: int
    roll: int = 0

    @classmethod
    def along(cls, direction: Vector) -> "Rotation":
        pitch = math.atan2(direction.z, math.hypot(direction.x, direction.y))
        yaw = math.atan2(direction.y, direction.x)
        return cls(*(round(angle * UNITS_PER_RADIAN) % FULL_TURN for angle in (pitch, yaw)))

    @property
    def direction(self) -> Vector:
        pitch, yaw = self.pitch / UNITS_PER_RADIAN, self.yaw / UNITS_PER_RADIAN
        level = math.cos(pitch)
        return Vector(level * math.cos(yaw), level * math.sin(yaw), math.sin(pitch))


def rounded(place: Iterable[float], decimals: int = 2) -> Vector:
    """For a message, so that text carries it unchanged. The arena's kernels keep two decimals."""
    return Vector(*[round(float(number), decimals) + 0.0 for number in place])  # never -0.0


def signed(angle: int) -> int:
    """The same angle, between minus and plus half a turn."""
    return (angle + HALF_TURN) % FULL_TURN - HALF_TURN


def upright(pitch: int, yaw: int) -> Rotation:
    """The nearest rotation that a player can take. The pitch is signed."""
    pitch = max(-STEEPEST_PITCH, min(STEEPEST_PITCH, pitch))
    return Rotation(pitch % FULL_TURN, yaw % FULL_TURN)
