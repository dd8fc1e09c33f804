"""A world that does just what the effects say, and nothing else.

Each effect of a selected module comes about in the same cycle, as often as its expectation says.
A literal is made wholly true by the least move of its input, and a change is added to its measure.
"""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ebnlang.check.budget import CALL
from ebnlang.check.inputs import Floats
from ebnlang.check.reader import WHOLLY
from ebnlang.check.search import Search
from ebnlang.check.trials import Flags
from ebnlang.engine.kernels.tables import MOSTLY
from ebnlang.link.network import Literal

# A run that is still getting somewhere after this many times its patience is left undecided.
LONGEST_RUN = 10

_EFFECT = np.dtype([("column", "i8"), *((f, "f8") for f in ("amount", "low", "high", "chance"))])


class End(IntEnum):
    UNDECIDED = 0
    REACHED = 1
    STALLED = 2
    EXCUSED = 3  # it was met from the start, or it is not wholly relevant


class Runs(NamedTuple):
    """How some runs ended. Each field but the last has a row for each run."""

    ends: NDArray[np.int8]
    values: Floats  # as the run left them
    readings: Floats
    looping: Flags  # by module too: it ran in the later half of the cycles with nothing new
    path: list[tuple[Floats, Flags]]  # of the first run: each cycle's inputs and selection


class World:
    def __init__(self, search: Search) -> None:
        self._search = search
        effects = [self._effects_of(number) for number in range(len(search.network.modules))]
        self._counts = np.array(list(map(len, effects)))
        self._firsts = np.cumsum(self._counts) - self._counts
        self._effects = np.array([effect for each in effects for effect in each], _EFFECT)
        # Beyond the numbers that the network names, more of a stock is nothing new.
        self._floor = np.array([each[0] for each in search.inputs.landmarks])
        self._ceiling = np.array([each[max(0, len(each) - 2)] for each in search.inputs.landmarks])

    def _effects_of(self, number: int) -> list[tuple[float, ...]]:
        module, columns = self._search.network.modules[number], self._search.inputs.columns
        rows: list[tuple[float, ...]] = [
            (columns[each.measure], each.amount, -math.inf, math.inf, each.expectation)
            for each in module.changes
        ]
        for each in module.effects:
            column = self._search.inputs.column(each.literal)
            rows.append((column, 0.0, *self._where_true(each.literal, column), each.expectation))
        return [row for row in rows if row[-1] > 0]

    def _where_true(self, literal: Literal, column: int) -> tuple[float, float]:
        bound = self._search.relations.links.amounts.bounds.get(literal)
        if bound is None:
            return (0.0, 0.0) if literal.negated else (1.0, 1.0)
        edge = bound.least
        if bound.strict:
            beyond = bound.sign * self._search.inputs.landmarks[column]
            edge = beyond[beyond > edge].min(initial=edge + max(1.0, abs(edge)))
        return (edge, math.inf) if bound.sign > 0 else (-math.inf, -edge)

    def run(self, starts: Floats, goal: int, patience: int, at_random: bool = False) -> Runs:
        """Until the goal is reached, or nothing new has come about for `patience` cycles.

        `at_random` puts chance in the mind's place, to learn whether there is a way at all.
        """
        search, trials, reader = self._search, self._search.trials, self._search.reader
        values, rows = starts.copy(), len(starts)
        state, latches = trials.new_state(rows), reader.new_state(rows)
        selected = np.zeros((1, rows, len(search.network.modules)), bool)
        extremes = np.stack([np.clip(values, self._floor, self._ceiling)] * 2)
        last_news, last_run = np.zeros(rows, int), np.full(selected.shape[1:], -patience)
        ends, path = np.zeros(rows, np.int8), []
        for cycle in range(LONGEST_RUN * patience):
            readings = trials.read(latches, values)
            is_met = readings[:, reader.met.start + goal] > MOSTLY
            is_over = cycle - last_news >= patience
            is_irrelevant = readings[:, reader.relevance.start + goal] < WHOLLY
            is_irrelevant |= readings[:, reader.importance.start + goal] <= 0
            if cycle == 0:
                ends[is_met | is_irrelevant] = End.EXCUSED
            ends[(ends == End.UNDECIDED) & is_met] = End.REACHED
            is_over &= ends == End.UNDECIDED
            ends[is_over] = np.where(is_irrelevant[is_over], End.EXCUSED, End.STALLED)
            if ends.all() or not search.budget.left:
                break
            if at_random:
                selected[0] = self._any_step(readings, goal)
            else:
                trials.step(state, values, selected)
            selected[0, ends != End.UNDECIDED] = False
            if not ends[0]:
                path.append((values[0].copy(), selected[0, 0].copy()))
            last_run[selected[0]] = cycle
            last_news[self._act(values, selected[0], extremes)] = cycle
        looping = last_run >= (last_news + patience // 2)[:, None]
        return Runs(ends, values, readings, looping, path)

    def _any_step(self, readings: Floats, goal: int) -> Flags:
        search = self._search
        is_able = readings[:, search.reader.executability] >= WHOLLY
        is_able &= search.relations.cones[goal]
        draws = search.rng.random(is_able.shape, np.float32) * is_able
        search.budget.spend(10 * draws.size)
        step: Flags = is_able & (draws == draws.max(axis=1, keepdims=True))
        return step

    @np.errstate(over="ignore")  # a stock may grow to infinity
    def _act(self, values: Floats, selected: Flags, extremes: Floats) -> NDArray[np.intp]:
        """Returns the rows in which an effect took an input somewhere new, or might have."""
        rows, modules = np.nonzero(selected)
        counts = self._counts[modules]
        places = np.repeat(self._firsts[modules] - np.cumsum(counts) + counts, counts)
        rows, effects = np.repeat(rows, counts), self._effects[places + np.arange(len(places))]
        cells = rows, effects["column"]
        moved = np.clip(values[cells] + effects["amount"], effects["low"], effects["high"])
        seen = np.clip(moved, self._floor[cells[1]], self._ceiling[cells[1]])
        is_new = (seen < extremes[0][cells]) | (seen > extremes[1][cells])
        happens = self._search.rng.random(len(rows)) < effects["chance"]
        cells, effects = (rows[happens], cells[1][happens]), effects[happens]
        np.add.at(values, cells, effects["amount"])
        np.maximum.at(values, cells, effects["low"])
        np.minimum.at(values, cells, effects["high"])
        np.minimum.at(extremes[0], cells, seen[happens])
        np.maximum.at(extremes[1], cells, seen[happens])
        self._search.budget.spend(60 * CALL + 300 * len(rows) + 4 * selected.size)
        news: NDArray[np.intp] = rows[is_new]
        return news
