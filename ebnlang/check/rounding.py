"""Finds round numbers, which make a finding easier to read."""

import math
from collections.abc import Iterator
from decimal import ROUND_DOWN, ROUND_UP, Decimal
from itertools import chain, count, takewhile


def complexity(value: float) -> tuple[int, float]:
    """Less for a rounder number: 0, 1, 10, 100, 5, 50, 3, 30, 25, 37, 12.5."""
    if value == 0:
        return 0, 0.0
    digits = Decimal(repr(float(value))).normalize().as_tuple().digits
    rank = 1 if digits == (1,) else 2 * len(digits) + (digits[-1] != 5)
    return rank, abs(math.log10(abs(value))) + 0.1 * (abs(value) < 1)


def rounder(value: float) -> list[float]:
    """Rounder numbers to try in place of this one, the roundest first."""
    exact = Decimal(repr(float(value)))
    found = {0.0, *(math.copysign(10.0**power, value) for power in range(4))}
    for power in range(exact.adjusted() + 1, int(exact.normalize().as_tuple().exponent) - 1, -1):
        for step in Decimal(10) ** power, Decimal(10) ** power / 2:
            ways = ROUND_DOWN, ROUND_UP
            found.update(float((exact / step).to_integral_value(way) * step) for way in ways)
    limit = 1.0 if abs(value) <= 1 else math.inf  # it may be a truth
    near = (each + 0.0 for each in found if math.isfinite(each) and abs(each) <= limit)
    return sorted(sorted(x for x in near if complexity(x) < complexity(value)), key=complexity)


def roundest(low: float, high: float) -> float:
    middle = low / 2 + high / 2
    return next((each for each in rounder(middle) if low <= each <= high), middle)


def round_count(least: int) -> int:
    """The first of 1, 2, 5, 10, 20... that is at least so many."""
    return next(each for each in _round_counts() if each >= least)


def smaller(value: float) -> list[float]:
    """Numbers from 0 up to this one: 0, 1, 2, 5, 10..., and then the rounder ones near to it."""
    counts = takewhile(lambda each: each < value, chain([0], _round_counts()))
    return [*map(float, counts), *(each for each in rounder(value) if each < value)]


def _round_counts() -> Iterator[int]:
    return (step * 10**power for power in count() for step in (1, 2, 5))
