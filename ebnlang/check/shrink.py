"""Makes a history as simple as it can be while it still shows what it showed."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from ebnlang.check.inputs import Floats
from ebnlang.check.rounding import complexity, rounder, smaller
from ebnlang.check.search import Search
from ebnlang.check.trials import Flags, History, Lengths, Play

# Given values by phase, history and input: whether each history shows it.
Test = Callable[[Floats, Lengths], Flags]

MOST_ROUNDS = 3
MOST_CHUNKS = 64  # tried in one play


def trying(search: Search, shows: Callable[[Play], Flags]) -> Test:
    return lambda values, lengths: search.trials.which(shows, values, lengths)


def simplest(search: Search, hits: Iterable[History], test: Test, steady: bool = False) -> History:
    """Shrink each, and keep the best. A `steady` last phase keeps its length."""
    with search.budget.for_a_finding():
        shrunk = [_Shrinker(search, hit, test, steady).shrink() for hit in hits]
        search.was_hurried |= not search.budget.left
    return min(shrunk, key=lambda history: _size(search, history))


def _size(search: Search, history: History) -> tuple[int, ...]:
    given = search.replayer.newly_given(history)
    numbers = given[~np.isnan(given)]
    digits = sum(complexity(number)[0] for number in numbers.tolist())
    return len(numbers), len(history.lengths), sum(history.lengths), digits


class _Shrinker:
    """Works on what each phase gives anew, as a Scenario does: NaN leaves an input as it was."""

    def __init__(self, search: Search, history: History, test: Test, steady: bool) -> None:
        self._search, self._test, self._steady = search, test, steady
        self._take(history)

    def _take(self, history: History) -> None:
        self._given, self._lengths = self._search.replayer.newly_given(history), history.lengths

    @property
    def _history(self) -> History:
        return History(self._filled(self._given[:, None])[:, 0], self._lengths)

    def _filled(self, given: Floats) -> Floats:
        values, before = given.copy(), self._search.inputs.ungiven
        for phase in values:
            before = phase[:] = np.where(np.isnan(phase), before, phase)
        return values

    def _holds(self, candidates: list[Floats]) -> Flags:
        return self._test(self._filled(np.stack(candidates, axis=1)), self._lengths)

    def _holds_for(self, history: History) -> bool:
        return bool(self._test(history.values[:, None], history.lengths)[0])

    def shrink(self) -> History:
        for _ in range(MOST_ROUNDS):
            before = _size(self._search, self._history)
            self._drop_phases()
            self._drop_inputs()
            self._shorten()
            self._round()
            self._take(self._history)
            if _size(self._search, self._history) == before:
                break
        return self._history

    def _drop_phases(self) -> None:
        for phase in reversed(range(len(self._lengths) - self._steady)):
            values, lengths = self._history
            fewer = History(np.delete(values, phase, 0), lengths[:phase] + lengths[phase + 1 :])
            if fewer.lengths and self._holds_for(fewer):
                self._take(fewer)

    def _shorten(self) -> None:
        for phase in reversed(range(len(self._lengths) - self._steady)):
            self._lengths = self._shortest(phase)

    def _shortest(self, phase: int) -> Lengths:
        values, lengths = self._history

        def lasting(cycles: int) -> Lengths:
            return (*lengths[:phase], cycles, *lengths[phase + 1 :])

        def is_enough(cycles: int) -> bool:
            return self._holds_for(History(values, lasting(cycles)))

        if lengths[phase] == 1 or is_enough(1):
            return lasting(1)
        return lasting(bisect_left(range(lengths[phase]), True, lo=2, key=is_enough))

    def _drop_inputs(self) -> None:
        """Those at their defaults all at once; then whole inputs; then what one phase gives."""
        cells = np.arange(self._given.size).reshape(self._given.shape)
        is_quiet = (self._given == self._search.inputs.defaults) | np.isnan(self._given)
        self._drop([cells[:, is_quiet.all(axis=0)].ravel()])
        self._drop(list(cells.T[~np.isnan(self._given).all(axis=0)]))
        if len(self._lengths) > 1:
            self._drop(list(cells[~np.isnan(self._given)][:, None]))
            self._bring_forward()

    def _without(self, cells: list[NDArray[np.intp]]) -> Floats:
        given = self._given.copy()
        given.flat[np.concatenate(cells)] = np.nan
        return given

    def _drop(self, items: list[NDArray[np.intp]]) -> None:
        """Delta debugging, with many candidates to a play. A chunk that cannot go is split."""
        chunks = [items] if items else []
        while chunks and self._search.budget.left:
            tried, chunks = chunks[:MOST_CHUNKS], chunks[MOST_CHUNKS:]
            spare = []
            for chunk, can_go in zip(tried, self._holds([*map(self._without, tried)]), strict=True):
                if can_go:
                    spare.append(chunk)
                elif len(chunk) > 1:
                    size = -(-len(chunk) // 4)
                    chunks += [chunk[at : at + size] for at in range(0, len(chunk), size)]
            if spare:
                # Each could go alone. As many go together as can, and the rest are tried again.
                together = list(map(self._without, accumulate(spare)))
                gone = max([0, *np.flatnonzero(self._holds(together)).tolist()])
                self._given, chunks = together[gone], spare[gone + 1 :] + chunks

    def _bring_forward(self) -> None:
        """An input that is given twice may as well have its later value from the start."""
        for column in np.flatnonzero((~np.isnan(self._given)).sum(axis=0) > 1):
            given = self._given.copy()
            given[:, column], given[0, column] = np.nan, self._history.values[-1, column]
            if self._holds([given])[0]:
                self._given = given

    def _round(self) -> None:
        for cell in np.flatnonzero(~np.isnan(self._given)):
            value = float(self._given.flat[cell])
            inputs, column = self._search.inputs, cell % self._given.shape[1]
            # A great cost explains any loss. The least that will do shows whether a game has it.
            numbers = smaller(value) if inputs.is_cost[column] and value > 0 else rounder(value)
            # Whether a truth may be 0 was tried when it was left out.
            if (inputs.is_truth[column] and value == 1.0) or not numbers:
                continue
            candidates = [self._given.copy() for _ in numbers]
            for candidate, number in zip(candidates, numbers, strict=True):
                candidate.flat[cell] = number
            if (holds := self._holds(candidates)).any():
                self._given = candidates[holds.argmax()]
