"""CMA-ES, a generation at a time. The same seed and results give the same search.

A state file knows a candidate by its numbers, so a resumed search must propose the same ones.
The seeding and the arithmetic here are therefore fixed, down to the last bit: with many
dimensions the covariance has equal eigenvalues, and any rounding gives it other eigenvectors.
"""

import math
from collections.abc import Sequence
from copy import deepcopy
from statistics import fmean

import numpy as np
from cmaes import CMA

from ebnlang.lab.search_space import Point

# Fixed, so that results do not depend on how many workers there are.
POPULATION = 12


class CmaSearch:
    """Searches the unit cube from its middle, which is the network as it stands."""

    def __init__(self, dimensions: Sequence[str], seed: int) -> None:
        self._dimensions = sorted(dimensions)
        self._seeds = np.random.RandomState(seed % 2**32)
        self._points: list[Point] = []
        count = len(dimensions)
        self._cma = CMA(
            mean=np.full(count, 0.5),
            sigma=1 / 6,  # the bounds are three deviations away
            bounds=np.tile([0.0, 1.0], (count, 1)),
            n_max_resampling=10 * count,
            population_size=POPULATION,
        )
        self._before_asking = deepcopy(self._cma)  # asking rounds the covariance

    def ask(self) -> list[Point]:
        """The candidates of the next generation."""
        first = 1 + self._cma.generation * POPULATION
        self._points = [self._sample(number) for number in range(first, first + POPULATION)]
        return self._points

    def tell(self, fitness: Sequence[float]) -> tuple[Point, Point]:
        """Takes each candidate's fitness. Gives the best, and the mean of the better half."""
        ranked = sorted(zip(self._points, fitness, strict=True), key=lambda pair: -pair[1])
        self._cma = self._before_asking
        self._cma.tell([((np.array([*point.values()]) + 1) / 2, -fit) for point, fit in ranked])
        self._before_asking = deepcopy(self._cma)
        better = [point for point, _ in ranked[: POPULATION // 2]]
        return better[0], {name: fmean(each[name] for each in better) for name in self._dimensions}

    def _sample(self, number: int) -> Point:
        if self._cma.generation < 2:
            self._seeds.randint(1, 2**31 - 2)  # unused, but existing state files count on the draw
        self._cma.reseed_rng(self._seeds.randint(1, 2**16) + number)
        offsets = np.minimum(2 * self._cma.ask() - 1, math.nextafter(1, 0))
        return dict(zip(self._dimensions, offsets.tolist(), strict=True))
