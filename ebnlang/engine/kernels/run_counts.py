"""Planned spreading: how many runs of a change, such as `Wood += 1`, a literal is away.

    runs = the fewest steps that take the measure to where the literal is wholly true; at least 1,
           and 1 if the measure is not given
    miss = runs · (effort − ln ex) − effort

That `miss` takes the place of −ln ex for the effect, so a further run adds its cost and its risk.
For what a step would undo, the same count says whether one run is enough to undo it.
"""

from typing import Any

from ebnlang.engine.kernels.lanes import Lanes, every_lane, floor, maximum, minimum, where
from ebnlang.engine.kernels.state import Plan, Tables, Work, inlined, inner
from ebnlang.engine.kernels.tables import NO_SLOT
from ebnlang.link.network import EPSILON

MOST_RUNS = 1e12  # so that an infinite measure leaves a way that is only very long


@inner
def count_runs(tables: Tables, work: Work, plan: Plan) -> None:
    """Fill in `runs` and `miss`, once the efforts are known."""
    for index in range(len(tables.counts)):
        count = tables.counts[index]
        steps = (count.least - count.sign * work.given[count.slot]) / count.amount
        # Within ε of a whole number is that number: 0.3 is three steps of 0.1.
        runs = floor(steps + (EPSILON if count.strict else -EPSILON)) + 1.0
        runs = plan.runs[index] = minimum(maximum(runs, 1.0), MOST_RUNS)
        further = (runs - 1.0) * (plan.effort[count.step] + count.miss)
        plan.miss[index] = count.miss + where(runs > 1.0, further, 0.0)


@inlined
def miss_of(plan: Plan, outcome: Any) -> Lanes:
    return every_lane(outcome.miss) if outcome.count == NO_SLOT else plan.miss[outcome.count]


@inlined
def likelihood_of(work: Work, plan: Plan, undoing: Any) -> Lanes:
    """That one run makes a true literal false."""
    likelihood = undoing.expectation * work.truth[undoing.literal]
    if undoing.count != NO_SLOT:
        likelihood = where(plan.runs[undoing.count] > 1.0, 0.0, likelihood)
    return likelihood
