"""One cycle of a Mind. Its vector lanes are goals, where those of a crowd are agents."""

import math
from typing import Any

import numpy as np

from ebnlang.engine.kernels.bundle import Directory, Fields, RowsOf, opener
from ebnlang.engine.kernels.cooldown import bar_cooling, count_down, load_cooling
from ebnlang.engine.kernels.lanes import maximum, rows_from
from ebnlang.engine.kernels.planned import goals_from, plan_cycle
from ebnlang.engine.kernels.selection import make_bids, open_resources, select_all, select_by_tree
from ebnlang.engine.kernels.spread import spread, transfer
from ebnlang.engine.kernels.state import (
    State,
    Tables,
    Work,
    entry,
    inner,
    jit,
    open_mind_plan,
    open_state,
    open_tables,
    open_work,
)
from ebnlang.engine.kernels.tables import LANES, THETA
from ebnlang.engine.kernels.trust import load_trust, recover_trust
from ebnlang.engine.kernels.truth import sense
from ebnlang.engine.kernels.ways import look_back_from
from ebnlang.engine.kernels.weariness import note_runs
from ebnlang.link.network import EPSILON

# What passes between a Mind and its kernel, and what explanations need beyond the work arrays.
LOG: Fields = {
    "values": np.dtype("f8"),  # in the order in which they were given
    "slots": np.dtype("u4"),  # where each of those belongs
    "was_idle": np.dtype("i4"),  # by resource
    "selected": np.dtype("u1"),  # by module, as are the rest
    "winners": np.dtype("u4"),  # begins with the selected modules, in order
    "was_selected": np.dtype("u1"),
    "before": RowsOf("f8"),  # the activations as the cycle found them
    "sent": RowsOf("f8"),  # those, after the transfer function; see `recompute_sent`
    "rests": RowsOf("f8"),  # under `planned`, each module's `rest`; see `recompute_rests`
    "since_run": np.dtype("i8"),  # 0 once anything but the threshold has stopped it
    "period": np.dtype("i8"),  # `since_run` when it last ran, if only decay let it
}
open_log = opener("Log", LOG)
Log = Any  # in annotations


@inner
def _record(tables: Tables, state: State, work: Work, log: Log) -> int:
    """Log the selection, copy it from lane 0 to the others, and return how many were selected."""
    winners = 0
    for index in range(len(tables.modules)):
        selected = state.held[index, 0]
        state.held[index] = selected
        log.selected[index] = selected
        value = work.executability[index, 0]
        if not tables.options[0].reactive:
            value *= work.total[index, 0]
        threshold = work.threshold[tables.modules[index].claim, 0]
        held = log.was_selected[index] and tables.options[0].commitment > 0.0
        if selected:
            log.winners[winners] = index
            winners += 1
            weak = value <= work.settings[THETA, 0] + EPSILON
            log.period[index] = log.since_run[index] if weak else 0
            log.since_run[index] = 1
        elif log.since_run[index] > 0 and not held and EPSILON < value <= threshold + EPSILON:
            log.since_run[index] += 1
        else:
            log.period[index] = log.since_run[index] = 0
    for index in range(len(tables.resources)):
        state.idle[index] = state.idle[index, 0]
    return winners


@inner
def _spread_locally(tables: Tables, state: State, work: Work, log: Log) -> None:
    modules, goals = len(tables.modules), len(tables.goals)
    columns = (goals + LANES - 1) // LANES
    for row in range(columns * modules):
        log.before[row] = state.activation[row]
    for column in range(columns):
        activation = rows_from(state.activation, column * modules)
        spread(tables, work, activation, work.lane_numbers[0] + column * LANES, 0)
    for index in range(modules):
        # Added in a crowd's order, so that both round alike.
        total = 0.0
        for goal in range(goals):
            total += state.activation[goal // LANES * modules + index, goal % LANES]
        work.total[index] = total


# A cycle is shorter than the wait to get the interpreter's lock back from another thread.
@jit(_nrt=False, nogil=False)
def step(
    tables_at: Directory,
    state_at: Directory,
    work_at: Directory,
    plan_at: Directory | None,
    log_at: Directory,
    count: int,
) -> int:
    """Take `count` values, and return how many modules were selected.

    If value i is out of range, this returns ~i, which is negative, and changes nothing.
    """
    tables, state = open_tables(tables_at), open_state(state_at)
    work, log = open_work(work_at), open_log(log_at)
    for index in range(count):
        bounds = tables.slots[log.slots[index]]
        if not bounds.least <= log.values[index] <= bounds.greatest:
            return ~index
    for slot in range(len(tables.slots)):
        work.given[slot] = math.nan
    for index in range(count):
        work.given[log.slots[index]] = log.values[index]
    sense(tables, work, state.latched)

    for index in range(len(tables.resources)):
        log.was_idle[index] = state.idle[index, 0]
    for index in range(len(tables.modules)):
        log.was_selected[index] = state.held[index, 0]
    open_resources(tables, work, state.idle)
    block, learns = np.intp(0), tables.options[0].learning > 0.0
    if learns:
        load_trust(tables, state, block, work)
    cools = len(tables.cooldowns) > 0
    if cools:
        load_cooling(tables, state, block, work)
    if plan_at is None:
        _spread_locally(tables, state, work, log)
        make_bids(tables, work, state.held)
    else:
        plan_cycle(tables, state, block, work, open_mind_plan(plan_at), True)
    if cools:
        bar_cooling(tables, work)
    if tables.options[0].plenty:
        select_all(tables, work, state.idle, state.held)
    else:
        select_by_tree(tables, work, state.idle, state.held, 0)
    winners = _record(tables, state, work, log)
    if plan_at is not None:
        note_runs(tables, state, block, work, open_mind_plan(plan_at))
    if learns:
        recover_trust(tables, state, block)
    if cools:
        count_down(tables, state, block, work)
    return winners


@entry
def recompute_sent(tables_at: Directory, work_at: Directory, log_at: Directory) -> None:
    """Fill in `sent`, which only an explanation needs."""
    tables, work, log = open_tables(tables_at), open_work(work_at), open_log(log_at)
    modules = len(tables.modules)
    least = -math.inf if tables.options[0].identity else 0.0
    for column in range((len(tables.goals) + LANES - 1) // LANES):
        transfer(tables, work, rows_from(log.before, column * modules), 0)
        for index in range(modules):
            log.sent[column * modules + index] = maximum(work.highest[index], least)


@entry
def recompute_rests(
    tables_at: Directory, work_at: Directory, plan_at: Directory, log_at: Directory
) -> None:
    """Under `planned`, fill in `rests`, which only an explanation needs."""
    tables, work = open_tables(tables_at), open_work(work_at)
    plan, log = open_mind_plan(plan_at), open_log(log_at)
    modules = len(tables.modules)
    for first in range(0, len(tables.goals), LANES):
        end, goal_of_lane = goals_from(tables, work, first, True)
        look_back_from(tables, plan, first, end, goal_of_lane)
        for index in range(modules):
            log.rests[first // LANES * modules + tables.steps[index].module] = plan.rest[index]
