"""Planned spreading: which step goes first. The steps of one way are all worth the same.

A step is *delayed*, in units of cost, for each true literal that it would undo and that another
step s needs. The delay is the greatest over s, less how much longer s's way is than its own:

    0.25 / (1 + lack[s] / 4)    so a step that could run soon counts for most
    a tenth of that             if s would use the literal up too: one of them has to go first
    10 more                     if nothing could bring it back, and s is on its goal's best way

A second backward pass, from all goals at once, hands each delay on to the steps that lead to it.
A step is also delayed by 0.1 if what it makes could be undone while the step that needs it still
lacks something else. Weariness and lost trust make its whole way longer, so a small part of each
delays the step itself too.

    bid = activation · readiness · 0.98^delay

Readiness is the executability, but a precondition that is more true than false counts as e^−gap,
as it does in the other steps' ways. Otherwise a way would look worst just as its last step is due.

The numbers were chosen by playing the tasks of `benchmarks/tasks`.
"""

import math

from ebnlang.engine.kernels.lanes import Lanes, Rows, any_lane, every_lane, maximum, minimum, where
from ebnlang.engine.kernels.numerics import LEAST_CHANCE, chance_at, distance_of
from ebnlang.engine.kernels.run_counts import likelihood_of
from ebnlang.engine.kernels.selection import OUT
from ebnlang.engine.kernels.short_range import short_range
from ebnlang.engine.kernels.state import Index, Plan, Tables, Work, inlined, inner
from ebnlang.engine.kernels.tables import COST_UNIT, MOSTLY
from ebnlang.engine.kernels.ways import least_want, look_back
from ebnlang.link.network import EPSILON

# The head of this file gives the formulas that these belong to.
UNDOING = 0.25 * COST_UNIT
SOON = 4.0 * COST_UNIT
USED_UP = 0.1
FOR_GOOD = 10.0 * COST_UNIT
PREMATURE = 0.1 * COST_UNIT
WEARY = 0.05 * COST_UNIT
DISTRUSTED = 0.005
# Efforts count this much in the second pass, so that of equal steps the nearest to the goal wins.
# A patrol then finishes with one stop before it turns to the next.
EFFORT_WEIGHT = 1.0001
MOST_DELAY = 100.0 * COST_UNIT  # or the bids of the longest ways would round to nothing
# A way that is no more than this behind the best counts as the best. It covers the fade.
ON_THE_WAY = 0.25 * COST_UNIT
# Far below ε: it orders equal bids by rank, so that of two equals only one waits for the other.
RANK_STEP = 1e-12


@inlined
def _offer(plan: Plan, literal: int, value: Lanes) -> None:
    """Keep the two greatest, so that a step can leave its own out."""
    top = plan.top[literal]
    plan.top[literal] = maximum(value, top)
    plan.runner_up[literal] = maximum(minimum(top, value), plan.runner_up[literal])


@inlined
def _length(plan: Plan, index: Index) -> Lanes:
    """Of the best whole way through a step, to any goal."""
    return plan.pull[index] + plan.risk[index] + plan.lack[index]


@inlined
def _for_good(plan: Plan, literal: int) -> Lanes:
    """The further delay for undoing a literal that nothing could bring back."""
    return where(plan.made[literal] < math.inf, 0.0, FOR_GOOD)


@inner
def find_delays(tables: Tables, work: Work, plan: Plan) -> None:
    """Fill in `delayed`: each step's effort, with the delays for what it would itself undo."""
    for wanted in tables.wanted:
        plan.top[wanted.literal] = plan.runner_up[wanted.literal] = -math.inf
    for index in range(len(tables.steps)):
        step = tables.steps[index]
        length, delay = _length(plan, index), UNDOING * SOON / (SOON + plan.lack[index])
        own = plan.offer[index] = USED_UP * delay - length
        for number in short_range(step.first_need, step.end_need):
            need = tables.needs[number]
            if need.used_up:
                _offer(plan, need.literal, own)
            elif need.at_risk:
                more = where(plan.lag[index] < ON_THE_WAY, _for_good(plan, need.literal), 0.0)
                _offer(plan, need.literal, delay + more - length)

    for index in range(len(tables.steps)):
        step = tables.steps[index]
        length, effort = _length(plan, index), plan.effort[index] * EFFORT_WEIGHT
        for number in short_range(step.first_undoing, step.end_undoing):
            undoing = tables.undoings[number]
            delay = maximum(_others(plan, index, undoing.literal, undoing.used_up) + length, 0.0)
            delay = minimum(delay, UNDOING + _for_good(plan, undoing.literal))
            effort = effort + delay * likelihood_of(work, plan, undoing)
        plan.delayed[index] = effort


@inlined
def _others(plan: Plan, index: Index, literal: int, has_offered: bool) -> Lanes:
    """The greatest offer for a literal that is not this step's own."""
    top = plan.top[literal]
    return where(plan.offer[index] >= top, plan.runner_up[literal], top) if has_offered else top


@inlined
def _want_every_goal(tables: Tables, work: Work, plan: Plan) -> None:
    for wanted in tables.wanted:
        plan.late_want[wanted.literal] = math.inf
    for goal in range(len(tables.goals)):
        plan.late_want[tables.aims[goal].literal] = distance_of(work.importance[goal])


@inner
def hand_on_delays(tables: Tables, work: Work, plan: Plan) -> None:
    """Leave in `late_want` the distance of each literal from the goals, with every delay."""
    _want_every_goal(tables, work, plan)
    look_back(tables, plan, plan.delayed, plan.late_want, plan.late_rest)
    # Being premature is not handed on, so it takes one more visit to each step.
    _want_every_goal(tables, work, plan)
    for index in range(len(tables.steps)):
        step = tables.steps[index]
        missing = every_lane(0.0)
        for need in short_range(step.first_need, step.end_need):
            missing = missing + _is_missing(work, tables.needs[need].literal)
        for need in short_range(step.first_need, step.end_need):
            literal = tables.needs[need].literal
            early = PREMATURE if tables.needs[need].at_risk else 0.0
            delay = where(missing > _is_missing(work, literal), early, 0.0)
            offer = plan.late_rest[index] + plan.toll[need] + delay
            plan.late_want[literal] = minimum(offer, plan.late_want[literal])


@inlined
def _is_missing(work: Work, literal: int) -> Lanes:
    return where(work.truth[literal] > MOSTLY, 0.0, 1.0)


@inner
def make_planned_bids(tables: Tables, work: Work, plan: Plan, held: Rows) -> None:
    """As `make_bids`. A long way is worth less than ε, so comparisons here are relative."""
    options = tables.options[0]
    for index in range(len(tables.steps)):
        step = tables.steps[index]
        module = tables.modules[step.module]
        executability, unready = every_lane(1.0), every_lane(0.0)
        for need in short_range(step.first_need, step.end_need):
            literal = tables.needs[need].literal
            truth = work.truth[literal]
            gap = where(truth > MOSTLY, plan.gap[literal], plan.doubt[literal])
            if options.minimum:
                executability, unready = minimum(executability, truth), maximum(unready, gap)
            else:
                executability, unready = executability * truth, unready + gap
        onward = least_want(tables, plan, plan.late_want, index)
        delay = plan.delayed[index] + onward - plan.pull[index]
        delay = maximum(delay, 0.0) + WEARY * plan.weariness[index]
        if options.learning > 0.0 and any_lane(work.trust[step.module] < 1.0):
            delay = delay + DISTRUSTED * distance_of(work.trust[step.module])
        delay = plan.delay[index] = minimum(delay, MOST_DELAY)

        activation = work.total[step.module]
        holding = held[step.module] if options.commitment > 0.0 else every_lane(0.0)
        threshold = where(holding > 0.0, 0.0, work.threshold[module.claim])
        threshold = where(threshold > EPSILON, threshold + EPSILON, 0.0)
        value = where(executability > EPSILON, activation * executability, 0.0)
        if options.by_priority:
            bid = 1.0 + holding
        else:
            bid = activation * chance_at(delay + unready) * (1.0 + options.commitment * holding)
        bid = where(value > threshold, maximum(bid, LEAST_CHANCE), OUT)
        work.bid[module.rank] = plan.bid[index] = bid
        work.executability[step.module] = executability
        held[step.module] = 0.0
    for index in range(len(tables.cooldown_steps)):
        waiting = tables.cooldown_steps[index].step
        plan.bid[waiting] = where(work.cooling[index] > 0.0, OUT, plan.bid[waiting])


@inner
def hold_back(tables: Tables, work: Work, plan: Plan) -> None:
    """Where modules can run at once, a lower bid is not enough to make a step wait.

    So a step is withdrawn if it is likely to undo what another step on a goal's best way needs,
    while some step for that goal bids higher. The highest bid of all never waits.
    """
    for index in range(len(tables.steps)):
        module = tables.modules[tables.steps[index].module]
        bid = minimum(plan.bid[index], work.ceiling[module.claim])
        plan.standing[index] = maximum(bid, 0.0) * (1.0 - RANK_STEP * module.rank)
        plan.offer[index] = 0.0
    for goal in range(len(tables.goals)):
        lead = every_lane(0.0)
        for index in range(len(tables.steps)):
            lead = maximum(where(plan.goal[index] == goal, plan.standing[index], 0.0), lead)
        for index in range(len(tables.steps)):
            plan.offer[index] = where(plan.goal[index] == goal, lead, plan.offer[index])

    for wanted in tables.wanted:
        plan.top[wanted.literal] = plan.runner_up[wanted.literal] = 0.0
    for index in range(len(tables.steps)):
        step = tables.steps[index]
        lead = plan.offer[index] = where(plan.lag[index] < ON_THE_WAY, plan.offer[index], 0.0)
        for number in short_range(step.first_need, step.end_need):
            if tables.needs[number].at_risk:
                _offer(plan, tables.needs[number].literal, lead)

    for index in range(len(tables.steps)):
        step = tables.steps[index]
        ahead = every_lane(0.0)
        for number in short_range(step.first_undoing, step.end_undoing):
            undoing = tables.undoings[number]
            likely = likelihood_of(work, plan, undoing) > MOSTLY
            lead = _others(plan, index, undoing.literal, undoing.used_up)
            ahead = maximum(where(likely, lead, 0.0), ahead)
        waits = plan.waits[index] = where(ahead > plan.standing[index], 1.0, 0.0)
        rank = tables.modules[step.module].rank
        work.bid[rank] = where(waits > 0.0, OUT, work.bid[rank])
