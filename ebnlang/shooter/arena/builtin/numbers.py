"""Checks the numbers that clients send, and rounds those that go out in messages."""

from ebnlang.shooter.common.vector import Vector

# Far beyond any level, and small enough that no sum or square overflows.
LARGEST_NUMBER = 1e9


def is_sane(*numbers: float) -> bool:
    """False for a NaN too, as it fails every comparison."""
    return all(-LARGEST_NUMBER <= number <= LARGEST_NUMBER for number in numbers)


def sane_place(location: Vector | None) -> Vector | None:
    if location is None:
        return None
    x, y, z = location
    return Vector(float(x), float(y), float(z)) if is_sane(x, y, z) else None


def rounded(x: float, y: float, z: float) -> Vector:
    """With two decimals, as the kernels report bodies, so that text carries it unchanged."""
    return Vector(round(float(x), 2) + 0.0, round(float(y), 2) + 0.0, round(float(z), 2) + 0.0)
