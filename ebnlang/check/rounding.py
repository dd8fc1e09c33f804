"""Round numbers, which a person takes in at a glance."""

from collections.abc import Iterator
from decimal import ROUND_DOWN, ROUND_UP, Decimal
from itertools import count


def rounder(value: float) -> list[float]:
    """Numbers near this one and rounder than it, the roundest first."""
    found = []
    for each in _roundings(value):
        if each == value:
            break
        found.append(each)
    return list(dict.fromkeys(found))


def roundest(low: float, high: float) -> float:
    middle = low / 2 + high / 2
    return next((each for each in rounder(middle) if low <= each <= high), middle)


def round_count(least: int) -> int:
    """The first of 1, 2, 5, 10, 20... that is at least so many."""
    counts = (step * 10**power for power in count() for step in (1, 2, 5))
    return int(next(each for each in counts if each >= least))


def _roundings(value: float) -> Iterator[float]:
    yield from (0.0, 1.0 if value > 0 else -1.0)
    exact = Decimal(repr(float(value)))
    for power in count(exact.adjusted() + 1, -1):
        for step in Decimal(10) ** power, Decimal(10) ** power / 2:
            for way in ROUND_DOWN, ROUND_UP:
                if abs(near := float((exact / step).to_integral_value(way) * step)) < float("inf"):
                    yield near
