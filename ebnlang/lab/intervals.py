"""Means with their 95% intervals."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Any, NamedTuple

UPPER_QUANTILE = 0.975
JSON_DECIMALS = 6  # past these, machines may differ


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:+.2f} ({self.low:+.2f} to {self.high:+.2f})"

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.low > 0 or self.high < 0

    def to_json(self, name: str = "difference") -> dict[str, Any]:
        mean, low, high = (round(number, JSON_DECIMALS) + 0.0 for number in self)  # + 0.0: no -0.0
        return {name: mean, "ci95": [low, high]}


def estimate(groups: Sequence[Sequence[float]]) -> Estimate:
    """Student's interval for the mean of all values, where only the groups are independent.

    The two matches of a round share a seed, so counting them apart would misjudge the spread.
    """
    from scipy.special import stdtrit

    values = [value for group in groups for value in group]
    mean = math.fsum(values) / len(values)
    if len(groups) == 1:  # one group has no spread but that within it
        groups = [[value] for value in values]
    count = len(groups)
    if count == 1:
        return Estimate(mean, -math.inf, math.inf)
    squares = math.fsum((math.fsum(group) - mean * len(group)) ** 2 for group in groups)
    error = math.sqrt(squares * count / (count - 1)) / len(values)
    margin = float(stdtrit(count - 1, UPPER_QUANTILE)) * error
    return Estimate(mean, mean - margin, mean + margin)


def estimate_share(values: Sequence[float]) -> Estimate:
    """Wilson's interval. Values between 0 and 1 vary less than coins do, so it errs wide."""
    count, z = len(values), NormalDist().inv_cdf(UPPER_QUANTILE)
    mean = math.fsum(values) / count
    centre = (count * mean + z * z / 2) / (count + z * z)
    margin = z * math.sqrt(count * mean * (1 - mean) + z * z / 4) / (count + z * z)
    return Estimate(mean, max(0.0, centre - margin), min(1.0, centre + margin))
