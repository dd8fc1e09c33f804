"""Spreads activation along predecessor and conflict links: the thesis's section 2.1.2, figure 2.3.

A[m, g] is the activation that module m owes to goal g. Each link into m offers a term, where ex is
the expectation of m's effect times the trust in m, and p the literal that the source needs:

    from goal g, predecessor       γ · u[g] · ex                        formula 1
    from goal g, conflict         −δ · u[g] · ex                        formula 2
    from module s, predecessor     γ · T(A[s, g]) · ex · (1 − τ(p))     formula 3
    from module s, conflict       −δ · T(A[s, g]) · ex · τ(p)           formula 4

    term    = the one of greatest magnitude; inhibition wins a tie      formula 5
    A[m, g] ← β · A[m, g] + term                                        formula 6, for each goal
    T(x)    = 1 / (1 + e^(κ(μ − x))), by default                        formula 7

Every term reads the last cycle's A. So `transfer` first works out T for every module, and the
maximum of T in every pool; `spread` then updates A in place, looking once at each effect.
"""

from typing import Any

import numpy as np

from ebnlang.engine.kernels.lanes import (
    Lanes,
    Rows,
    every_lane,
    magnitude,
    maximum,
    minimum,
    multiply_add,
    where,
)
from ebnlang.engine.kernels.numerics import sigmoid
from ebnlang.engine.kernels.short_range import short_range
from ebnlang.engine.kernels.state import Index, Tables, Work, inlined, inner
from ebnlang.engine.kernels.tables import ACTIVATION_LIMIT, BETA, DELTA, GAMMA, INHIBITED, REACHED
from ebnlang.link.network import EPSILON

# Inertia would let an activation fade into subnormal numbers, which are slow on many processors.
NEGLIGIBLE = 1e-280


@inlined
def _is_at_least(work: Work, pair: Index, reach: int) -> bool:
    """Whether a goal can ever do that much to a module. If it can do nothing, their row stays 0."""
    return len(work.reached) == 0 or bool(work.reached[np.uintp(pair)] >= reach)


@inlined
def _fill_pools(tables: Tables, sources: Rows) -> None:
    first_pool = len(tables.modules) + 1
    for index in range(len(tables.pools)):
        pool = tables.pools[index]
        strongest = every_lane(0.0)
        for member in short_range(pool.first_member, pool.end_member):
            strongest = maximum(strongest, sources[tables.members[member]])
        sources[first_pool + index] = strongest


@inner
def transfer(tables: Tables, work: Work, activation: Rows, first_pair: Index) -> None:
    """Work out what each source sends."""
    options = tables.options[0]
    gain, midpoint = options.gain, options.midpoint
    if options.identity:
        for index in range(len(tables.modules)):
            sends = _is_at_least(work, first_pair + index, REACHED)
            own = activation[index] if sends else every_lane(0.0)
            work.highest[index] = own
            work.lowest[index] = 0.0 - own
        _fill_pools(tables, work.lowest)
    else:
        # Taken from the same approximation, so that `anchored` gives exactly 0 for 0.
        at_rest = sigmoid(every_lane(0.0), gain, midpoint)
        leak = at_rest if options.anchored else every_lane(0.0)
        scale = 1.0 / (1.0 - leak)
        for index in range(len(tables.modules)):
            sent = at_rest
            if _is_at_least(work, first_pair + index, REACHED):
                sent = sigmoid(activation[index], gain, midpoint)
            # What is negative here counts as 0, since every maximum taken of it starts from 0.
            work.highest[index] = (sent - leak) * scale
    _fill_pools(tables, work.highest)


@inlined
def _strongest_links(tables: Tables, work: Work, module: Any, sources: Rows) -> tuple[Lanes, Lanes]:
    """The greatest predecessor and conflict terms from other modules, before γ and δ."""
    predecessor = conflict = every_lane(0.0)
    for index in short_range(module.first_effect, module.end_effect):
        effect = tables.effects[index]
        # 1 - τ(p) for those that need the effect is τ(p) for those that need its opposite.
        weight = work.truth[effect.opposite] * effect.expectation
        predecessor = maximum(predecessor, weight * sources[effect.needing])
        conflict = maximum(conflict, weight * sources[effect.opposing])
    return predecessor, conflict


@inlined
def _advance(
    tables: Tables,
    work: Work,
    activation: Rows,
    goal_of_lane: Lanes,
    index: Index,
    gamma: Lanes,
    delta: Lanes,
    beta: Lanes,
) -> None:
    options = tables.options[0]
    module = tables.modules[index]
    predecessor, conflict = _strongest_links(tables, work, module, work.highest)
    for number in short_range(module.first_goal_link, module.end_goal_link):
        link = tables.goal_links[number]
        importance = where(goal_of_lane == link.goal, work.importance[link.goal], 0.0)
        predecessor = maximum(predecessor, importance * link.predecessor)
        conflict = maximum(conflict, importance * link.conflict)
    excitation = gamma * predecessor
    inhibition = delta * conflict
    if options.identity:  # a negative source turns its links around
        predecessor, conflict = _strongest_links(tables, work, module, work.lowest)
        excitation = maximum(excitation, delta * conflict)
        inhibition = maximum(inhibition, gamma * predecessor)
    if options.learning > 0.0:
        excitation, inhibition = excitation * work.trust[index], inhibition * work.trust[index]
    term = where(excitation > inhibition + EPSILON, excitation, 0.0 - inhibition)
    value = multiply_add(beta, activation[index], term)
    value = minimum(maximum(value, -ACTIVATION_LIMIT), ACTIVATION_LIMIT)
    value = where(magnitude(value) > NEGLIGIBLE, value, 0.0)
    activation[index] = value
    work.total[index] = work.total[index] + value


@inner
def spread(
    tables: Tables, work: Work, activation: Rows, goal_of_lane: Lanes, first_pair: Index
) -> None:
    """Advance one column of activations, and add it to the modules' totals."""
    transfer(tables, work, activation, first_pair)
    gamma, delta, beta = work.settings[GAMMA], work.settings[DELTA], work.settings[BETA]
    for index in range(len(tables.modules)):
        if _is_at_least(work, first_pair + index, INHIBITED):
            _advance(tables, work, activation, goal_of_lane, index, gamma, delta, beta)
