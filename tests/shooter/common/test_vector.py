import pytest

from ebnlang.shooter.common.vector import ZERO, Rotation, Vector


def test_arithmetic_is_that_of_vectors_not_tuples():
    assert Vector(1, 2, 3) + 2 * Vector(1, 0, -1) - Vector(0, 2, 0) / 2 == (3, 1, 1)
    assert ZERO.unit == ZERO


def test_a_rotation_points_along_its_direction():
    direction = Vector(-3, 4, -12).unit
    assert Rotation.along(direction).direction == pytest.approx(direction, abs=1e-4)
    assert Rotation.along(Vector(1, 0, 0).turned(90)) == (0, 16384, 0)
