"""Plays many histories at once, each from a fresh mind, as the agents of a crowd."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ebnlang.check.budget import CALL, Budget
from ebnlang.check.inputs import Floats, Inputs
from ebnlang.check.reader import Reader
from ebnlang.check.relations import Relations
from ebnlang.engine import machine
from ebnlang.engine.crowd_arrays import CrowdArrays
from ebnlang.engine.crowd_threads import Stepper
from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.state import new_state
from ebnlang.engine.kernels.tables import LANES, UNREACHED, blocks_for

Flags = NDArray[np.bool_]
# The cycles of each phase of a history. Inputs are steady within a phase.
Lengths = tuple[int, ...]

BYTES_AT_ONCE = 2**25
MOST_AT_ONCE = 4_096


def ever(flags: Flags) -> Flags:
    """Whether each holds in any cycle."""
    found: Flags = np.logical_or.reduce(flags)
    return found


class History(NamedTuple):
    values: Floats  # by phase and input; NaN until an input is first given
    lengths: Lengths

    def lasting(self, cycles: int) -> "History":
        """With a last phase of that length."""
        return History(self.values, (*self.lengths[:-1], cycles))

    def until(self, flags: Flags) -> "History":
        """Cut short after the first cycle whose flag is set."""
        ends = np.minimum(np.cumsum([0, *self.lengths]), flags.argmax() + 1)
        lengths = tuple(filter(None, np.diff(ends).tolist()))
        return History(self.values[: len(lengths)], lengths)


class Play(NamedTuple):
    """What came of some histories of the same lengths."""

    lengths: Lengths
    values: Floats  # by phase, history and input
    readings: Floats  # by phase, history and the Reader's column
    selected: Flags  # by cycle, history and module
    bids: Floats  # by history and module: about its execution value in the last cycle
    activation: Floats  # by block, goal, module and lane, in the last cycle
    agents: NDArray[np.intp]  # by history: its place in that

    def only(self, rows: slice) -> "Play":
        by_history = self.values[:, rows], self.readings[:, rows], self.selected[:, rows]
        return Play(self.lengths, *by_history, self.bids[rows], self.activation, self.agents[rows])

    def history(self, row: int) -> History:
        return History(self.values[:, row].copy(), self.lengths)

    def shares(self, row: int) -> Floats:
        """By goal and module."""
        block, lane = divmod(int(self.agents[row]), LANES)
        return self.activation[block, :, :, lane]

    @property
    def settled(self) -> Flags:
        """The selections in the second half of the last phase."""
        return self.selected[-self.lengths[-1] // 2 :]


class Trials:
    def __init__(self, relations: Relations, inputs: Inputs, budget: Budget) -> None:
        self._relations, self._budget = relations, budget
        network = relations.network
        self._modules, self._goals = len(network.modules), len(network.goals)
        self.reader = Reader(relations, inputs)
        arrays = CrowdArrays(network, 0)
        self._tables = arrays.tables
        self._stepper = Stepper(arrays.tables, arrays.reached, machine.cores())
        self._cycle_work = _cycle_work(arrays)
        self._row_bytes = 8 * (self._goals * self._modules + 4 * len(inputs.names))
        self._row_bytes += 8 * 4 * self.reader.width
        self.histories = self.cycles = 0
        self.ran = np.zeros(self._modules, bool)  # in any cycle so far

    def capacity(self, cycles: int) -> int:
        """How many histories to play at once: what fits in memory, and in the budget."""
        rows = BYTES_AT_ONCE // (self._row_bytes + cycles * self._modules)
        rows = min(rows, self.affordable(cycles), MOST_AT_ONCE)
        return max(1, rows // LANES) * LANES

    def affordable(self, cycles: int) -> int:
        return int(self._budget.left / ((cycles + 2) * self._cycle_work))

    def new_state(self, rows: int) -> Bundle:
        self.histories += rows
        return new_state(self._tables, blocks_for(rows), self._goals)

    def read(self, latches: Bundle, values: Floats) -> Floats:
        self._budget.spend(4 * CALL + len(values) * 5 * (values.shape[1] + self.reader.width))
        return self.reader.read(latches, values)

    def step(self, state: Bundle, values: Floats, selected: Flags) -> None:
        """One cycle for each row of `selected`."""
        for cycle in selected:
            self._stepper.run(state, values, cycle)
        self.ran |= ever(ever(selected))
        self.cycles += len(selected) * len(values)
        lanes = blocks_for(len(values)) * LANES
        self._budget.spend(len(selected) * (5 * CALL + lanes * self._cycle_work))

    def play(self, values: Floats, lengths: Lengths) -> Play:
        values, rows = np.ascontiguousarray(values), values.shape[1]
        state, latches = self.new_state(rows), self.reader.new_state(rows)
        selected = np.empty((sum(lengths), rows, self._modules), bool)
        phases = np.split(selected, np.cumsum(lengths[:-1]))
        for given, phase in zip(values, phases, strict=True):
            self.step(state, given, phase)
        readings = np.stack([self.read(latches, given) for given in values])
        activation = state["activation"].reshape(-1, self._goals, self._modules, LANES)
        bids = readings[-1][:, self.reader.executability]
        if self._relations.network.parameters.arbitration != "reactive":
            bids = bids * self._totals(activation)[:rows]
        self._budget.spend(100 * CALL + 2 * rows * self._cycle_work)
        return Play(lengths, values, readings, selected, bids, activation, np.arange(rows))

    def play_one(self, history: History) -> Play:
        return self.play(history.values[:, None], history.lengths)

    def _totals(self, activation: Floats) -> Floats:
        if self._relations.network.parameters.is_planned:
            totals = activation.max(axis=1, initial=0.0) + activation.min(axis=1, initial=0.0)
        else:
            totals = activation.sum(axis=1)
        by_agent: Floats = totals.swapaxes(1, 2).reshape(-1, self._modules)
        return by_agent

    def which(self, shows: Callable[[Play], Flags], values: Floats, lengths: Lengths) -> Flags:
        """Whether each history shows something. None does, once the budget is spent."""
        found = np.zeros(values.shape[1], bool)
        size = self.capacity(sum(lengths))
        for rows in (slice(first, first + size) for first in range(0, len(found), size)):
            if self._budget.left:
                found[rows] = shows(self.play(values[:, rows], lengths))
        return found


def _cycle_work(arrays: CrowdArrays) -> float:
    """Of one agent's cycle. The factors were fitted to `python -m benchmarks.check`."""
    tables = arrays.tables
    modules, goals = len(tables["modules"]), len(tables["goals"])
    pairs = modules * goals if arrays.reached is None else (arrays.reached != UNREACHED).sum()
    links = sum(len(tables[name]) for name in ("effects", "members", "needs", "outcomes"))
    each_goal = (1 + links / modules) * pairs
    once = 3 * modules + len(tables["literals"]) + 2 * len(tables["slots"])
    planned = 10 * (len(tables["steps"]) + links) * bool(len(tables["steps"]))
    return float(20 + 0.7 * each_goal + 2 * once + planned)
