"""One cycle of a crowd, a block of LANES agents at a time."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from ebnlang.engine.kernels.bundle import Directory
from ebnlang.engine.kernels.cooldown import bar_cooling, count_down, load_cooling
from ebnlang.engine.kernels.lanes import Rows, every_lane, rows_from
from ebnlang.engine.kernels.planned import plan_cycle
from ebnlang.engine.kernels.selection import (
    make_bids,
    open_resources,
    select_all,
    select_by_tree,
    select_in_rounds,
)
from ebnlang.engine.kernels.spread import spread
from ebnlang.engine.kernels.state import (
    Index,
    State,
    Tables,
    Work,
    entry,
    inlined,
    inner,
    open_plan,
    open_state,
    open_tables,
    open_work,
)
from ebnlang.engine.kernels.tables import LANES
from ebnlang.engine.kernels.trust import load_trust, recover_trust
from ebnlang.engine.kernels.truth import sense
from ebnlang.engine.kernels.weariness import note_runs

ALL_INSIDE = -1


def _fetch_and_add(_: Any, counter: Any, amount: Any) -> Any:
    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        place = context.make_array(counter)(context, builder, values[0]).data
        return builder.atomic_rmw("add", place, values[1], "acq_rel")

    return types.int64(counter, types.int64), lower


fetch_and_add = intrinsic(_fetch_and_add)


@entry
def first_outside(
    values: NDArray[np.float64], least: NDArray[np.float64], greatest: NDArray[np.float64]
) -> int:
    """The index of the first value that is not within the bounds, which repeat; or ALL_INSIDE."""
    start = 0
    while start < len(values):
        count = min(len(least), len(values) - start)
        inside = 0
        for index in range(count):  # no early exit, so that it vectorises
            value = values[np.uintp(start + index)]
            inside += (value >= least[index]) & (value <= greatest[index])
        for index in range(count if inside < count else 0):
            if not least[index] <= values[start + index] <= greatest[index]:
                return start + index
        start += count
    return ALL_INSIDE


@entry
def spin_until_next_step(steps: NDArray[np.int64], seen: int, spins: int) -> None:
    """Keep a thread awake until the count of steps has moved on, or for so many spins."""
    while spins > 0 and fetch_and_add(steps, 0) == seen:
        spins -= 1


@inner
def step_block(
    tables: Tables, state: State, block: Index, work: Work, plan_at: Directory | None
) -> Rows:
    """Returns the rows that say who was selected."""
    modules, goals = len(tables.modules), len(tables.goals)
    idle = rows_from(state.idle, block * len(tables.resources))
    held = rows_from(state.held, block * modules)
    learns = tables.options[0].learning > 0.0
    sense(tables, work, rows_from(state.latched, block * len(tables.latches)))
    open_resources(tables, work, idle)
    if learns:
        load_trust(tables, state, block, work)
    cools = len(tables.cooldowns) > 0
    if cools:
        load_cooling(tables, state, block, work)
    if plan_at is None:
        for index in range(modules):
            work.total[index] = 0.0
        for goal in range(goals):
            activation = rows_from(state.activation, (block * goals + goal) * modules)
            spread(tables, work, activation, every_lane(goal), goal * modules)
        make_bids(tables, work, held)
    else:
        plan_cycle(tables, state, block, work, open_plan(plan_at), False)
    if cools:
        bar_cooling(tables, work)
    if tables.options[0].plenty:
        select_all(tables, work, idle, held)
    elif not select_in_rounds(tables, work, idle, held):
        for lane in range(LANES):
            select_by_tree(tables, work, idle, held, lane)
    if plan_at is not None:
        note_runs(tables, state, block, work, open_plan(plan_at))
    if learns:
        recover_trust(tables, state, block)
    if cools:
        count_down(tables, state, block, work)
    return held


@inlined
def _copy_lane(source: Rows, agent: int, target: Rows, place: int, rows: int) -> None:
    source = rows_from(source, agent // LANES * rows)
    target = rows_from(target, place // LANES * rows)
    for row in range(rows):
        target[row, place % LANES] = source[row, agent % LANES]


@inner
def _copy_agent(tables: Tables, source: State, agent: int, target: State, place: int) -> None:
    modules, goals = len(tables.modules), len(tables.goals)
    _copy_lane(source.activation, agent, target.activation, place, modules * goals)
    _copy_lane(source.idle, agent, target.idle, place, len(tables.resources))
    _copy_lane(source.held, agent, target.held, place, modules)
    _copy_lane(source.latched, agent, target.latched, place, len(tables.latches))
    _copy_lane(source.cooling, agent, target.cooling, place, len(tables.cooldowns))
    if tables.options[0].learning > 0.0:
        _copy_lane(source.trust, agent, target.trust, place, modules)
        _copy_lane(source.failing, agent, target.failing, place, modules)
    if tables.options[0].planned:
        _copy_lane(source.weariness, agent, target.weariness, place, modules)
        _copy_lane(source.pursued, agent, target.pursued, place, modules)
        _copy_lane(source.nearest, agent, target.nearest, place, goals)
        _copy_lane(source.peak, agent, target.peak, place, goals)


@entry
def step(
    tables_at: Directory,
    state_at: Directory,
    work_at: Directory,
    plan_at: Directory | None,
    spare_at: Directory,
    values: NDArray[np.float64],
    agents: NDArray[np.intp],
    out: NDArray[np.uint8],
    taken: NDArray[np.int64],
    finished: NDArray[np.int64],
    share: int,
    spins: int,
) -> bool:
    """Step `share` rows at a time until none is left. Any number of threads may do so at once.

    `taken` and `finished` count rows for all of them. Returns whether every row is finished,
    having checked up to `spins` times. With no `agents`, row i is agent i. Otherwise each block
    of rows is gathered in `spare`, a state of one block.
    """
    tables, work = open_tables(tables_at), open_work(work_at)
    state, spare = open_state(state_at), open_state(spare_at)
    start = first = end = 0
    while True:
        if first == end or first >= len(values):
            fetch_and_add(finished, first - start)
            start = first = fetch_and_add(taken, share)
            end = first + share
        count = len(values) - first
        if count <= 0:
            break
        count = LANES if count > LANES else count
        for lane in range(count):
            for slot in range(values.shape[1]):
                work.given[slot, lane] = values[first + lane, slot]
        if len(agents) == 0:
            held = step_block(tables, state, first // LANES, work, plan_at)
        else:
            for lane in range(count):
                _copy_agent(tables, state, agents[first + lane], spare, lane)
            held = step_block(tables, spare, np.intp(0), work, plan_at)
            for lane in range(count):
                _copy_agent(tables, spare, lane, state, agents[first + lane])
        for lane in range(count):
            for index in range(len(tables.modules)):
                out[first + lane, index] = held[index, lane]
        first += LANES
    while spins > 0 and fetch_and_add(finished, 0) < len(values):
        spins -= 1
    return spins > 0
