"""A cycle under `Spreading planned`, from truths to bids, for a mind or a block of agents."""

from ebnlang.engine.kernels.lanes import Lanes, Rows, any_lane, every_lane, rows_from
from ebnlang.engine.kernels.ordering import (
    find_delays,
    hand_on_delays,
    hold_back,
    make_planned_bids,
)
from ebnlang.engine.kernels.selection import find_ceilings, make_bids
from ebnlang.engine.kernels.state import Index, Plan, State, Tables, Work, inlined, inner
from ebnlang.engine.kernels.tables import LANES
from ebnlang.engine.kernels.ways import (
    EVERY_LANE,
    add_goal,
    clear_totals,
    combine_goals,
    look_back_from,
    look_forward,
    scale_shares,
    share_out,
    weigh,
)
from ebnlang.engine.kernels.weariness import load_weariness, note_progress


@inlined
def goals_from(tables: Tables, work: Work, first: int, is_mind: bool) -> tuple[int, Lanes]:
    """The end of a column of goals, and the goal in each lane. A crowd's column has one goal."""
    if not is_mind:
        return first + 1, every_lane(first)
    end = first + LANES if first + LANES < len(tables.goals) else len(tables.goals)
    return end, work.lane_numbers[0] + first


@inlined
def _spread(tables: Tables, work: Work, plan: Plan, activation: Rows, is_mind: bool) -> None:
    modules, goals, width = len(tables.modules), len(tables.goals), LANES if is_mind else 1
    clear_totals(tables, plan)
    for first in range(0, goals, width):
        end, goal_of_lane = goals_from(tables, work, first, is_mind)
        shares = rows_from(activation, first // width * modules)
        if is_mind or any_lane(work.importance[first] > 0.0):
            look_back_from(tables, plan, first, end, goal_of_lane)
        share_out(tables, work, plan, first, end, goal_of_lane, shares)
        for goal in range(first, end):
            if any_lane(work.importance[goal] > 0.0):
                add_goal(tables, work, plan, goal, shares, goal - first if is_mind else EVERY_LANE)
    combine_goals(tables, work, plan)
    for first in range(0, goals if goals > 1 else 0, width):
        shares = rows_from(activation, first // width * modules)
        scale_shares(tables, plan, goals_from(tables, work, first, is_mind)[1], shares)


@inner
def plan_cycle(
    tables: Tables, state: State, block: Index, work: Work, plan: Plan, is_mind: bool
) -> None:
    modules, goals = len(tables.modules), len(tables.goals)
    held = rows_from(state.held, block * modules)
    find_ceilings(tables, work)
    load_weariness(tables, state, block, work, plan)
    weigh(tables, work, plan)
    look_forward(tables, work, plan)
    _spread(tables, work, plan, rows_from(state.activation, block * goals * modules), is_mind)
    if tables.options[0].reactive:
        make_bids(tables, work, held)
    else:
        find_delays(tables, work, plan)
        hand_on_delays(tables, work, plan)
        make_planned_bids(tables, work, plan, held)
        if not tables.options[0].one_at_a_time:
            hold_back(tables, work, plan)
    note_progress(tables, state, block, work, plan)
