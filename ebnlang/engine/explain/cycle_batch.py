"""Keeps a mind's cycles, so that they can be explained afterwards, and a repeat only once."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.explain.batch_links import BatchLinks
from ebnlang.engine.explain.explainer import Explainer
from ebnlang.engine.explain.fingerprints import fingerprints
from ebnlang.engine.explain.local_shares import LocalWiring
from ebnlang.engine.explain.records import CycleExplanation, Explanation
from ebnlang.engine.kernels.tables import STRENGTHS
from ebnlang.engine.mind import Mind
from ebnlang.engine.mind_arrays import CycleNumbers
from ebnlang.link.graph import links_of
from ebnlang.link.network import Network

_MOST_NUMBERS = 500_000  # in any one array, while fingerprints are made


def room_for(network: Network) -> int:
    """How many cycles a batch of this network should hold. It may be none."""
    if network.parameters.is_planned:
        return 0
    modules = len(network.modules)
    return _MOST_NUMBERS // ((len(links_of(network)) + modules) * len(network.goals) + modules**2)


class CycleBatch:
    """The mind must keep its network for as long as cycles are kept."""

    def __init__(self, mind: Mind, room: int) -> None:
        self._arrays = mind._arrays
        self._explainer = Explainer(mind.network, self._arrays.tables)
        views = self._arrays.cycle_views
        self._kept = {
            name: np.empty((room, *view.shape), view.dtype) for name, view in views.items()
        }
        self._copies = [*zip(self._kept.values(), views.values(), strict=True)]
        self._count = 0

    def keep(self) -> None:
        """The cycle that the mind has just made."""
        self._arrays.recompute()
        for kept, view in self._copies:
            kept[self._count] = view
        self._count += 1

    def close(self) -> list[list[int]]:
        """The fingerprints, by cycle and module. From now on, the cycles can be explained."""
        self._numbers = self._arrays.by_module_and_goal(
            {name: kept[: self._count] for name, kept in self._kept.items()}
        )
        assert isinstance(self._explainer.wiring, LocalWiring)
        self._links = BatchLinks(self._explainer.wiring, self._numbers)
        found: list[list[int]] = fingerprints(self._explainer, self._numbers, self._links).tolist()
        return found

    def perceptions(self) -> tuple[NDArray[Any], ...]:
        """By cycle: the truths, importances, strengths and moods, as in a CycleExplanation."""
        numbers, read = self._numbers, len(self._explainer.network.read_propositions)
        truths, strengths = numbers["truth"][:, : 2 * read : 2], numbers["settings"][:, STRENGTHS:]
        return truths, numbers["importance"], strengths, numbers["moods"]

    def explainer_of(self, cycle: int) -> Callable[[int], Explanation]:
        """It takes a module's index."""
        return self._explainer.for_cycle(self._cycle(cycle), self._links.of_cycle(cycle)).explain

    def explain_all(self, cycle: int) -> CycleExplanation:
        return self._explainer.explain_all(self._cycle(cycle), self._links.of_cycle(cycle))

    def _cycle(self, cycle: int) -> CycleNumbers:
        return CycleNumbers({name: each[cycle] for name, each in self._numbers.items()})
