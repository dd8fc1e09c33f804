"""Planned spreading: how an agent gets out of a circle.

A run that brings about its module's likeliest effects, and takes its goal no nearer than that goal
has been, makes the module cost 2 more. The goal's modules are forgiven when it comes to a new
nearest, and each loses a thousandth of its weariness in every cycle.

A goal that comes back, as thirst does, is no circle. So its nearest is forgotten when it has been
relieved: when its pressure, u · (1 − τ(condition) / 2), falls below two thirds of its peak.
"""

import math

import numpy as np

from ebnlang.engine.kernels.lanes import (
    any_lane,
    magnitude,
    maximum,
    rows_from,
    where,
)
from ebnlang.engine.kernels.state import Plan, State, Tables, Work, inner
from ebnlang.engine.kernels.tables import COST_UNIT, MOSTLY
from ebnlang.engine.kernels.ways import work_done

WASTED_RUN = 2.0
KEPT = 0.999
FORGIVEN = 1e-3
# Less than this is not progress, so that noise in a truth does not forgive a circle.
NEARER = 0.25 * COST_UNIT
RELIEF = 2.0 / 3.0


@inner
def note_progress(
    tables: Tables, state: State, block: int | np.intp, work: Work, plan: Plan
) -> None:
    modules, goals = len(tables.modules), len(tables.goals)
    weariness = rows_from(state.weariness, block * modules)
    pursued = rows_from(state.pursued, block * modules)
    for goal in range(goals):
        row, literal = block * goals + goal, tables.aims[goal].literal
        importance, peak = work.importance[goal], state.peak[row]
        pressure = importance * (1.0 - 0.5 * work.truth[literal])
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
def note_runs(tables: Tables, state: State, block: int | np.intp, work: Work, plan: Plan) -> None:
    """After selection. A run under way has lost its `pursued` if its goal has come nearer."""
    for index in range(len(tables.steps)):
        step = tables.steps[index]
        row = block * len(tables.modules) + step.module
        change, pursued = state.held[row] - plan.was_held[step.module], state.pursued[row]
        weariness = state.weariness[row] * KEPT
        weariness = where(weariness > FORGIVEN, weariness, 0.0)
        if any_lane(magnitude(change) > 0.0):
            done = work_done(tables, work, index)
            charge = where(done > MOSTLY, where(pursued > 0.0, WASTED_RUN, 0.0), 0.0)
            weariness = weariness + where(change < 0.0, charge, 0.0)
            state.pursued[row] = where(change > 0.0, plan.goal[index] + 1.0, pursued)
        state.weariness[row] = weariness
