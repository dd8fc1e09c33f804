"""Planned spreading: each module gets the worth of the best whole way to a goal that it lies on.

A way's chance is a product, so the kernels add distances: the distance of a chance x is −ln x.

    effort[m]  = (cost + weariness) · −ln 0.98 − ln trust
    risk[m]    = −ln(1 − the greatest δ · u · ex · trust by which m harms a goal),
                 and infinite if m needs more of a resource than there is;
                 each cycle of cooldown that m has left adds a unit of cost

Forward, once for all goals, from what is true:

    made[p]    = min over m that bring p about of  effort[m] + risk[m] − ln ex + lack[m]
    doubt[p]   = −ln τ(p); or −ln(1 − 8(1 − τ(p))⁴), if τ(p) > ½ and some module brings p about
    gap[p]     = min(doubt[p], made[p])
    lack[m]    = Σ gap over m's preconditions

Backward, for each goal, from its condition, whose `want` is 0:

    rest[m]    = effort[m] + min over m's effects p of  want[p] − ln ex
    want[p]    = min over s that need p of  rest[s] + toll[s, p]
    toll[s, p] = risk[s] + τ(p)⁸ / (1 − τ(p)⁸) + Σ gap over s's other preconditions
    A[m, g]    = γ · u[g] · e^−rest[m] − δ · u[g] · ex · trust, where m's effect ex harms g

These are the additive heuristic of classical planning, as inside and outside scores. Each pass
visits the steps in the order of the links, and repeats only the stretches that hold a loop. Such a
minimum does not depend on the order of visits, so a crowd's lanes do not affect one another.
"""

import math

import numpy as np

from ebnlang.engine.kernels.lanes import (
    Lanes,
    Rows,
    any_lane,
    every_lane,
    magnitude,
    maximum,
    minimum,
    where,
)
from ebnlang.engine.kernels.numerics import chance_at, distance_of
from ebnlang.engine.kernels.run_counts import count_runs, miss_of
from ebnlang.engine.kernels.short_range import short_range
from ebnlang.engine.kernels.state import Index, Plan, Tables, Work, inlined, inner
from ebnlang.engine.kernels.tables import COST_UNIT, DELTA, GAMMA, MOSTLY, NO_SLOT
from ebnlang.link.network import EPSILON
from ebnlang.syntax.fields import COST

# The most that all the other goals add to the strongest. It is no more than the default
# Commitment, or a step that serves two goals would interrupt a step that one of them needs first.
OTHER_GOALS = 0.01
# In place of a lane, where every lane is an agent.
EVERY_LANE = -1

_UNGIVEN_COST = COST.default  # numba cannot read an attribute of COST


@inlined
def _cost(tables: Tables, work: Work, index: Index) -> Lanes:
    step = tables.steps[index]
    cost = every_lane(step.cost)
    if step.measure != NO_SLOT:
        given = work.given[step.measure]
        cost = where(given >= -math.inf, maximum(given, 0.0), _UNGIVEN_COST)
    return cost


@inner
def weigh(tables: Tables, work: Work, plan: Plan) -> None:
    """The distances that this cycle's inputs give to each literal and each step by itself."""
    for wanted in tables.wanted:
        literal, truth = wanted.literal, work.truth[wanted.literal]
        # Plain −ln τ would count a truth of 0.7 as 18 units of cost, so that making a literal
        # mostly true would seem no progress.
        short = (2.0 - 2.0 * truth) * (2.0 - 2.0 * truth)
        firm = where(truth > MOSTLY, 1.0 - 0.5 * short * short, truth) if wanted.makeable else truth
        plan.gap[literal] = plan.doubt[literal] = where(firm > EPSILON, distance_of(firm), math.inf)
        plan.made[literal] = math.inf
        # A fade of 1 − τ would make a half-done step look worse than a rival that has not begun.
        square = truth * truth
        eighth = (square * square) * (square * square)
        plan.fade[literal] = where(truth < 1.0 - EPSILON, eighth / (1.0 - eighth), math.inf)

    learns = tables.options[0].learning > 0.0
    for index in range(len(tables.steps)):
        step = tables.steps[index]
        effort = (_cost(tables, work, index) + plan.weariness[index]) * COST_UNIT
        trust = work.trust[step.module]
        if learns and any_lane(trust < 1.0):
            effort = effort + distance_of(trust)
        plan.effort[index] = effort
        module, risk = tables.modules[step.module], every_lane(0.0)
        if step.harms:
            for number in short_range(module.first_goal_link, module.end_goal_link):
                link = tables.goal_links[number]
                risk = maximum(risk, work.importance[link.goal] * link.conflict)
            risk = distance_of(1.0 - work.settings[DELTA] * risk * trust)
        plan.risk[index] = where(work.ceiling[module.claim] > 0.0, risk, math.inf)
    for index in range(len(tables.cooldown_steps)):
        waiting = tables.cooldown_steps[index].step
        plan.risk[waiting] = plan.risk[waiting] + work.cooling[index] * COST_UNIT
    if len(tables.counts):
        count_runs(tables, work, plan)


@inlined
def _turns_after(sweeps: int) -> bool:
    """Every eighth sweep goes the other way, since a corridor can be walked in both."""
    return sweeps % 8 in (7, 0)


@inlined
def _forward(tables: Tables, plan: Plan, index: Index) -> Lanes:
    """Returns the most by which a gap fell."""
    step = tables.steps[index]
    through = plan.effort[index] + plan.risk[index]
    for need in short_range(step.first_need, step.end_need):
        through = through + plan.gap[tables.needs[need].literal]
    fall = every_lane(0.0)
    for number in short_range(step.first_outcome, step.end_outcome):
        outcome = tables.outcomes[number]
        made, gap = through + miss_of(plan, outcome), plan.gap[outcome.literal]
        plan.gap[outcome.literal] = minimum(made, gap)
        fall = maximum(gap - made, fall)
    return fall


@inner
def look_forward(tables: Tables, work: Work, plan: Plan) -> None:
    """Fill in `gap`, and then `lack`, `made` and `toll`."""
    for number in range(len(tables.stretches)):
        stretch = tables.stretches[number]
        first, last = np.intp(stretch.first_step), np.intp(stretch.end_step) - 1
        turn, sweeps = 1, 0
        while True:
            fall = every_lane(0.0)
            for index in range(first, last + turn, turn):
                fall = maximum(_forward(tables, plan, np.uint32(index)), fall)
            if not (stretch.loops and any_lane(fall > 0.0)):
                break
            sweeps += 1
            if _turns_after(sweeps):
                first, last, turn = last, first, -turn

    for index in range(len(tables.steps)):
        step = tables.steps[index]
        # Sums from both ends, since a gap may be infinite and so cannot be taken off again.
        before = every_lane(0.0)
        for need in short_range(step.first_need, step.end_need):
            literal = tables.needs[need].literal
            plan.toll[need] = before + plan.fade[literal]
            before = before + plan.gap[literal]
        plan.lack[index] = before
        through = plan.effort[index] + plan.risk[index] + before
        for number in short_range(step.first_outcome, step.end_outcome):
            outcome = tables.outcomes[number]
            made = through + miss_of(plan, outcome)
            plan.made[outcome.literal] = minimum(made, plan.made[outcome.literal])
        after = plan.risk[index]
        for number in short_range(step.first_need, step.end_need):
            need = np.uint32(step.end_need - 1 - (number - step.first_need))
            plan.toll[need] = plan.toll[need] + after
            after = after + plan.gap[tables.needs[need].literal]


@inlined
def least_want(tables: Tables, plan: Plan, want: Rows, index: Index) -> Lanes:
    """The distance from a step's effects to the goal."""
    step = tables.steps[index]
    least = every_lane(math.inf)
    for number in short_range(step.first_outcome, step.end_outcome):
        outcome = tables.outcomes[number]
        least = minimum(want[outcome.literal] + miss_of(plan, outcome), least)
    return least


@inner
def look_back(tables: Tables, plan: Plan, effort: Rows, wants: Rows, rests: Rows) -> None:
    """Fill in the wants and rests, from the wants that the caller has given the goals."""
    for number in range(len(tables.stretches) - 1, -1, -1):
        stretch = tables.stretches[number]
        first, last, turn = np.intp(stretch.end_step) - 1, np.intp(stretch.first_step), -1
        sweeps = 0
        while True:
            fall = every_lane(0.0)
            for place in range(first, last + turn, turn):
                index = np.uint32(place)
                step = tables.steps[index]
                rest = rests[index] = effort[index] + least_want(tables, plan, wants, index)
                for need in short_range(step.first_need, step.end_need):
                    literal = tables.needs[need].literal
                    offer, want = rest + plan.toll[need], wants[literal]
                    wants[literal] = minimum(offer, want)
                    fall = maximum(want - offer, fall)
            if not (stretch.loops and any_lane(fall > 0.0)):
                break
            sweeps += 1
            if _turns_after(sweeps):
                first, last, turn = last, first, -turn


@inner
def look_back_from(tables: Tables, plan: Plan, first: int, end: int, goal_of_lane: Lanes) -> None:
    """`look_back` for a range of goals, each in the lanes that `goal_of_lane` gives it."""
    for wanted in tables.wanted:
        plan.want[wanted.literal] = math.inf
    for goal in range(first, end):
        plan.want[tables.aims[goal].literal] = where(goal_of_lane == goal, 0.0, math.inf)
    look_back(tables, plan, plan.effort, plan.want, plan.rest)


@inner
def clear_totals(tables: Tables, plan: Plan) -> None:
    for index in range(len(tables.steps)):
        plan.most_gain[index] = plan.all_gain[index] = plan.goal[index] = 0.0
        plan.pull[index] = plan.lag[index] = math.inf
        if tables.steps[index].harms:
            plan.most_harm[index] = plan.all_harm[index] = plan.harmed[index] = 0.0


@inlined
def _read(rows: Rows, row: Index, lane: int) -> Lanes:
    return rows[row] if lane == EVERY_LANE else every_lane(rows[row, lane])


@inner
def share_out(
    tables: Tables, work: Work, plan: Plan, first: int, end: int, goal_of_lane: Lanes, shares: Rows
) -> None:
    """Turn `rest` into shares, for the same range of goals as `look_back_from`."""
    importance = every_lane(0.0)
    for goal in range(first, end):
        importance = where(goal_of_lane == goal, work.importance[goal], importance)
    excitation, inhibition = work.settings[GAMMA] * importance, work.settings[DELTA] * importance
    for index in range(len(tables.steps)):
        step = tables.steps[index]
        share = excitation * chance_at(plan.rest[index])
        if step.harms:
            module = tables.modules[step.module]
            for number in short_range(module.first_goal_link, module.end_goal_link):
                link = tables.goal_links[number]
                harm = inhibition * (link.conflict * work.trust[step.module])
                share = share - where(goal_of_lane == link.goal, harm, 0.0)
        shares[step.module] = share


@inner
def add_goal(tables: Tables, work: Work, plan: Plan, goal: int, shares: Rows, lane: int) -> None:
    """Add a goal's shares to the totals. A lone mind names the lane that has them."""
    start, shortest = distance_of(work.importance[goal]), plan.made[tables.aims[goal].literal]
    for index in range(len(tables.steps)):
        step = tables.steps[index]
        rest, share = _read(plan.rest, index, lane), _read(shares, step.module, lane)
        if step.harms:
            harm = maximum(0.0 - share, 0.0)
            worst = harm > plan.most_harm[index] * (1.0 + EPSILON)
            plan.most_harm[index] = where(worst, harm, plan.most_harm[index])
            plan.harmed[index] = where(worst, goal, plan.harmed[index])
            plan.all_harm[index] = plan.all_harm[index] + harm
        gain = maximum(share, 0.0)
        best = gain > plan.most_gain[index] * (1.0 + EPSILON)
        plan.most_gain[index] = where(best, gain, plan.most_gain[index])
        plan.goal[index] = where(best, goal, plan.goal[index])
        plan.all_gain[index] = plan.all_gain[index] + gain
        lag = rest + plan.risk[index] + plan.lack[index] - shortest
        plan.lag[index] = where(best, lag, plan.lag[index])
        plan.pull[index] = minimum(start + rest, plan.pull[index])


@inner
def combine_goals(tables: Tables, work: Work, plan: Plan) -> None:
    """The strongest goal counts in full, and all the others by one small factor. So do harms."""
    for index in range(len(tables.steps)):
        step = tables.steps[index]
        most, total = plan.most_gain[index], plan.all_gain[index]
        factor = plan.gain_factor[index] = maximum(OTHER_GOALS * most / total, 0.0)
        activation = gain = most + factor * (total - most)
        if step.harms:
            most, total = plan.most_harm[index], plan.all_harm[index]
            factor = plan.harm_factor[index] = maximum(OTHER_GOALS * most / total, 0.0)
            activation = gain - (most + factor * (total - most))
            activation = where(magnitude(activation) > EPSILON * gain, activation, 0.0)
        work.total[step.module] = activation


@inner
def scale_shares(tables: Tables, plan: Plan, goal_of_lane: Lanes, shares: Rows) -> None:
    """Leave each share as `combine_goals` counted it, so that they sum to the activation."""
    for index in range(len(tables.steps)):
        module = tables.steps[index].module
        factor = where(plan.goal[index] == goal_of_lane, 1.0, plan.gain_factor[index])
        if tables.steps[index].harms:
            of_harm = where(plan.harmed[index] == goal_of_lane, 1.0, plan.harm_factor[index])
            factor = where(shares[module] > 0.0, factor, of_harm)
        shares[module] = shares[module] * factor
