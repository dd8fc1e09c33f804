"""One cycle of a lone mind, whose lanes are its goals."""

import numpy as np

from ebnlang.engine.kernels.bundle import Directory, Fields, RowsOf, opener
from ebnlang.engine.kernels.lanes import rows_from
from ebnlang.engine.kernels.memory import (
    State,
    Tables,
    Work,
    inner,
    jit,
    open_state,
    open_tables,
    open_work,
)
from ebnlang.engine.kernels.selection import make_bids, select_by_tree
from ebnlang.engine.kernels.spread import spread
from ebnlang.engine.kernels.tables import EPSILON, LANES
from ebnlang.engine.kernels.truth import sense

# A NaN that no arithmetic makes, so that a value left out differs from a NaN that was given.
NOT_GIVEN_BITS = 0x7FF8_0000_0000_0EB1
NOT_GIVEN = float(np.int64(NOT_GIVEN_BITS).view(np.float64))
# What `step` returns when every value was in range.
STEPPED = -1

# What passes between a Mind and its kernel, and what explanations need beyond the work arrays.
LOG: Fields = {
    "values": np.dtype("f8"),  # by slot
    "was_idle": np.dtype("i4"),  # by resource
    "selected": np.dtype("u1"),  # by module, as are the rest
    "was_selected": np.dtype("u1"),
    "before": RowsOf("f8"),  # the activations as the cycle found them
    "since_run": np.dtype("i8"),  # 0 once anything but the threshold has stopped it
    "period": np.dtype("i8"),  # `since_run` when it last ran
}
open_log = opener("Log", LOG)


@inner
def _record(tables: Tables, state: State, work: Work, log: Work) -> None:
    for index in range(len(tables.modules)):
        selected = state.held[index, 0]
        state.held[index] = selected
        log.was_selected[index] = log.selected[index]
        log.selected[index] = selected
        value = work.executability[index, 0]
        if not tables.rules[0].reactive:
            value *= work.total[index, 0]
        threshold = work.threshold[tables.modules[index].claim, 0]
        if selected:
            log.period[index] = log.since_run[index]
            log.since_run[index] = 1
        elif log.since_run[index] > 0 and EPSILON < value <= threshold + EPSILON:
            log.since_run[index] += 1
        else:
            log.period[index] = log.since_run[index] = 0
    for index in range(len(tables.resources)):
        state.idle[index] = state.idle[index, 0]


# A cycle is shorter than the wait to get the interpreter's lock back from another thread.
@jit(_nrt=False, nogil=False)
def step(tables_at: Directory, state_at: Directory, work_at: Directory, log_at: Directory) -> int:
    """Returns STEPPED, or else the slot of a value that is out of range, with nothing changed."""
    tables, state = open_tables(tables_at), open_state(state_at)
    work, log = open_work(work_at), open_log(log_at)
    for slot in range(len(tables.slots)):
        value, bounds = np.float64(log.values[slot]), tables.slots[slot]
        if not bounds.least <= value <= bounds.greatest and value.view(np.int64) != NOT_GIVEN_BITS:
            return slot
    for slot in range(len(tables.slots)):
        work.given[slot] = log.values[slot]
    sense(tables, work)

    modules, goals = len(tables.modules), len(tables.goals)
    columns = (goals + LANES - 1) // LANES
    for row in range(columns * modules):
        log.before[row] = state.activation[row]
    for column in range(columns):
        activation = rows_from(state.activation, column * modules)
        spread(tables, work, activation, work.lane_numbers[0] + column * LANES)
    for index in range(modules):
        # Added in a crowd's order, so that both round alike.
        total = 0.0
        for goal in range(goals):
            total += state.activation[goal // LANES * modules + index, goal % LANES]
        work.total[index] = total

    for index in range(len(tables.resources)):
        log.was_idle[index] = state.idle[index, 0]
    make_bids(tables, work, state.idle, state.held)
    select_by_tree(tables, work, state.idle, state.held, 0)
    _record(tables, state, work, log)
    return STEPPED
