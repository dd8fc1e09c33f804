"""A cycle under `Spreading planned`, from truths to bids, for a mind or a block of agents."""

import numpy as np

from ebnlang.engine.kernels.lanes import any_lane, every_lane, rows_from
from ebnlang.engine.kernels.ordering import (
    find_delays,
    hand_on_delays,
    hold_back,
    make_planned_bids,
)
from ebnlang.engine.kernels.selection import make_bids
from ebnlang.engine.kernels.state import Plan, State, Tables, Work, inner
from ebnlang.engine.kernels.tables import LANES
from ebnlang.engine.kernels.ways import (
    EVERY_LANE,
    add_goal,
    clear_totals,
    combine_goals,
    look_back_from,
    look_forward,
    scale_shares,
    weigh,
)
from ebnlang.engine.kernels.weariness import note_progress


@inner
def look_back_for_column(tables: Tables, work: Work, plan: Plan, first: int) -> None:
    """For a lone mind, whose lanes are the goals from `first` on."""
    end = first + LANES if first + LANES < len(tables.goals) else len(tables.goals)
    look_back_from(tables, plan, first, end, work.lane_numbers[0] + first)


@inner
def plan_cycle(
    tables: Tables, state: State, block: int | np.intp, work: Work, plan: Plan, is_lone: bool
) -> None:
    modules, goals = len(tables.modules), len(tables.goals)
    idle = rows_from(state.idle, block * len(tables.resources))
    held = rows_from(state.held, block * modules)
    weariness = rows_from(state.weariness, block * modules)
    for index in range(modules):
        plan.was_held[index] = held[index]
        plan.weariness[index] = weariness[index]
    weigh(tables, work, plan, weariness)
    look_forward(tables, work, plan)

    clear_totals(tables, plan)
    for goal in range(goals):
        column, lane = (goal // LANES, goal % LANES) if is_lone else (goal, EVERY_LANE)
        shares = rows_from(state.activation, (block * goals + column) * modules)
        if lane == 0:
            look_back_for_column(tables, work, plan, goal)
        if any_lane(work.importance[goal] > 0.0):
            if not is_lone:
                look_back_from(tables, plan, goal, goal + 1, every_lane(goal))
            add_goal(tables, work, plan, goal, shares, lane)
        elif is_lone:
            for index in range(modules):
                shares[index, lane] = 0.0
        else:
            for index in range(modules):
                shares[index] = 0.0
    combine_goals(tables, work, plan)
    for goal in range(goals if goals > 1 else 0):
        column, lane = (goal // LANES, goal % LANES) if is_lone else (goal, EVERY_LANE)
        shares = rows_from(state.activation, (block * goals + column) * modules)
        if any_lane(work.importance[goal] > 0.0):
            scale_shares(tables, work, plan, goal, shares, lane)

    if tables.rules[0].reactive:
        make_bids(tables, work, idle, held)
    else:
        find_delays(tables, work, plan)
        hand_on_delays(tables, work, plan)
        make_planned_bids(tables, work, plan, idle, held, weariness)
        if not tables.rules[0].one_at_a_time:
            hold_back(tables, work, plan)
    note_progress(tables, state, block, work, plan)
