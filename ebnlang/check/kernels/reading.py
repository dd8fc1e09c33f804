"""Runs only the engine's sensing, and hands back the truths that a crowd's step throws away."""

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels.bundle import Directory
from ebnlang.engine.kernels.lanes import rows_from
from ebnlang.engine.kernels.state import open_state, open_tables, open_work
from ebnlang.engine.kernels.tables import LANES, STRENGTHS
from ebnlang.engine.kernels.truth import sense
from ebnlang.jit import Compiler

jit = Compiler("engine/kernels", "link/network.py", "check/kernels")


@jit(_nrt=False)
def read(
    tables_at: Directory,
    state_at: Directory,
    work_at: Directory,
    values: NDArray[np.float64],
    out: NDArray[np.float64],
) -> None:
    """A row of `out` gets each goal's strength, each goal's importance, then each mood's weight."""
    tables, state, work = open_tables(tables_at), open_state(state_at), open_work(work_at)
    goals = len(tables.goals)
    for first in range(0, len(values), LANES):
        count = min(LANES, len(values) - first)
        for lane in range(count):
            for slot in range(values.shape[1]):
                work.given[slot, lane] = values[first + lane, slot]
        sense(tables, work, rows_from(state.latched, first // LANES * len(tables.latches)))
        for lane in range(count):
            for goal in range(goals):
                out[first + lane, goal] = work.settings[STRENGTHS + goal, lane]
                out[first + lane, goals + goal] = work.importance[goal, lane]
            for mood in range(len(tables.moods)):
                out[first + lane, 2 * goals + mood] = work.mood_weight[mood, lane]
