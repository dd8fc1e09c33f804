"""How each type of value is written and read. A reader raises ValueError for a bad one."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.gamebots.lines import plain

LARGEST_NUMBER = 2.0**31  # Unreal's integers have 32 bits
SMALLEST_NUMBER = 1e-45  # zero to Unreal too, and dividing by much less overflows
FARTHEST_COORDINATE = 1e7  # twenty times the edge of Unreal's largest world


class Value(NamedTuple):
    write: Callable[[Any], str]
    read: Callable[[str], Any]  # gives None for a value that says "nothing"


def read_number(text: str, largest: float = LARGEST_NUMBER) -> float:
    number = float(text)
    if not -largest <= number <= largest:  # true of NaN too
        raise ValueError(text)
    return number if abs(number) > SMALLEST_NUMBER else 0.0


def read_integer(text: str) -> int:
    return round(read_number(text))


def read_vector(text: str) -> Vector:
    x, y, z = text.replace(",", " ").split()
    far = FARTHEST_COORDINATE
    return Vector(read_number(x, far), read_number(y, far), read_number(z, far))


def read_rotation(text: str) -> Rotation:
    pitch, yaw, roll = text.replace(",", " ").split()
    return Rotation(read_integer(pitch), read_integer(yaw), read_integer(roll))


def read_truth(text: str) -> bool:
    return text.strip().lower() in ("true", "1")


def read_reference(text: str) -> str | None:
    """The id of an object that may be missing."""
    return None if text.strip().lower() in ("", "none") else plain(text)


def or_nothing(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """The same reader, for which an empty value and Unreal's `None` are not mistakes."""

    def read_if_given(text: str) -> Any:
        try:
            return read(text)
        except ValueError:
            if read_reference(text) is None:
                return None
            raise

    return read_if_given


def _write_exactly(numbers: Iterable[float]) -> str:
    return ",".join([repr(float(number)) for number in numbers])


def number_with(decimals: int) -> Value:
    return Value(f"%.{decimals}f".__mod__, or_nothing(read_number))


def vector_with(decimals: int) -> Value:
    return Value(",".join([f"%.{decimals}f"] * 3).__mod__, or_nothing(read_vector))


def text_up_to(longest: int) -> Value:
    return Value(lambda text: plain(text[:longest]), plain)


TEXT = Value(plain, plain)
REFERENCE = Value(plain, read_reference)
TRUTH = Value(lambda truth: "True" if truth else "False", read_truth)
BIT = Value("%d".__mod__, read_truth)
INTEGER = Value("%d".__mod__, or_nothing(read_integer))
ROTATION = Value("%d,%d,%d".__mod__, or_nothing(read_rotation))
EXACT_NUMBER = Value(lambda number: _write_exactly([number]), or_nothing(read_number))
EXACT_VECTOR = Value(_write_exactly, or_nothing(read_vector))
