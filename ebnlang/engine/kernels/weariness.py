"""Planned spreading: how an agent gets out of a circle.

A run that brings about its module's likeliest effects, and takes its goal no nearer than that goal
has been, adds 2 and half its cost to the module's weariness. The goal's modules are forgiven when
it comes to a new nearest, and each loses a thousandth of its weariness in every cycle.

A goal that comes back, as thirst does, is no circle. So its nearest is forgotten when it has been
relieved: when its pressure, u · (1 − ¾ τ(condition)), falls below half of its peak.

A module's `pursued` is 1 + the goal that its last run began for, and 0 once that has come nearer.
"""

import math

from ebnlang.engine.kernels.lanes import (
    Lanes,
    any_lane,
    every_lane,
    magnitude,
    maximum,
    minimum,
    rows_from,
    where,
)
from ebnlang.engine.kernels.short_range import short_range
from ebnlang.engine.kernels.state import Index, Plan, State, Tables, Work, inlined, inner
from ebnlang.engine.kernels.tables import COST_UNIT, MOSTLY

WASTED_RUN = 2.0
WASTED_SHARE = 0.5
KEPT = 0.999
FORGIVEN = 1e-3
# Less than this is not progress, so that noise in a truth does not forgive a circle.
NEARER = 0.25 * COST_UNIT
RELIEF = 0.5
# Weariness stops growing as soon as another way wins, and would soon fade enough to interrupt it.
# So while that way is tried, what is above MILD counts this many times more: up to 1,100 cycles.
WHILE_TRYING = 2.0
MILD = 6.0
MOST_CHARGED = 1e6  # so that weariness stays finite


@inlined
def _effects_truth(tables: Tables, work: Work, index: Index) -> Lanes:
    """The least truth among a step's likeliest effects."""
    step, least = tables.steps[index], every_lane(1.0)
    for number in short_range(step.first_outcome, step.end_outcome):
        if tables.outcomes[number].likeliest:
            least = minimum(work.truth[tables.outcomes[number].literal], least)
    return least


@inner
def load_weariness(tables: Tables, state: State, block: Index, work: Work, plan: Plan) -> None:
    """Fill in `was_held`, and how much of each step's weariness counts in this cycle."""
    first, goals = block * len(tables.modules), len(tables.goals)
    for goal in range(goals):
        plan.trying[goal] = 0.0
    for index in range(len(tables.steps)):
        row = first + tables.steps[index].module
        held = plan.was_held[index] = state.held[row]
        plan.weariness[index] = state.weariness[row]
        if any_lane(held > 0.0):
            fresh = where(state.weariness[row] > 0.0, 0.0, held * state.pursued[row])
            for goal in range(goals):
                plan.trying[goal] = where(fresh == goal + 1, WHILE_TRYING, plan.trying[goal])
    for index in range(len(tables.steps)):
        weariness = plan.weariness[index]
        if any_lane(weariness > 0.0):
            pursued = state.pursued[first + tables.steps[index].module]
            deep = maximum(weariness - MILD, 0.0)
            for goal in range(goals):
                weariness = weariness + where(pursued == goal + 1, deep * plan.trying[goal], 0.0)
            # While its effects still hold, weariness would only turn the agent from the next step.
            plan.weariness[index] = where(
                _effects_truth(tables, work, index) > MOSTLY, 0.0, weariness
            )


@inner
def note_progress(tables: Tables, state: State, block: Index, work: Work, plan: Plan) -> None:
    """Forgive the modules of each goal that has come to a new nearest, or has been relieved."""
    modules, goals = len(tables.modules), len(tables.goals)
    weariness = rows_from(state.weariness, block * modules)
    pursued = rows_from(state.pursued, block * modules)
    for goal in range(goals):
        row, literal = block * goals + goal, tables.aims[goal].literal
        importance, peak = work.importance[goal], state.peak[row]
        pressure = importance * (1.0 - 0.75 * work.truth[literal])
        relieved = RELIEF * peak > pressure
        state.peak[row] = where(relieved, pressure, maximum(pressure, peak))
        distance = where(importance > 0.0, plan.made[literal], math.inf)
        progress = where(relieved, 1.0, where(state.nearest[row] > distance + NEARER, 1.0, 0.0))
        state.nearest[row] = where(progress > 0.0, distance, state.nearest[row])
        if any_lane(progress > 0.0):
            forgiven = where(progress > 0.0, goal + 1, -1.0)
            for index in range(modules):
                weariness[index] = where(pursued[index] == forgiven, 0.0, weariness[index])
                pursued[index] = where(pursued[index] == forgiven, 0.0, pursued[index])


@inner
def note_runs(tables: Tables, state: State, block: Index, work: Work, plan: Plan) -> None:
    """After selection: charge each run that has ended with its goal no nearer; note new ones."""
    for index in range(len(tables.steps)):
        step = tables.steps[index]
        row = block * len(tables.modules) + step.module
        change, pursued = state.held[row] - plan.was_held[index], state.pursued[row]
        weariness = state.weariness[row] * KEPT
        weariness = where(weariness > FORGIVEN, weariness, 0.0)
        if any_lane(magnitude(change) > 0.0):
            done = _effects_truth(tables, work, index)
            # A measured cost is left out: by now it tells of the next run.
            charge = minimum(WASTED_RUN + WASTED_SHARE * step.cost, MOST_CHARGED)
            charge = where(done > MOSTLY, where(pursued > 0.0, charge, 0.0), 0.0)
            weariness = weariness + where(change < 0.0, charge, 0.0)
            state.pursued[row] = where(change > 0.0, plan.goal[index] + 1.0, pursued)
        state.weariness[row] = weariness
