"""Checks the numbers that clients send."""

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
