"""The last steps of a cycle: steps 2 to 6 of the thesis's section 2.1.2, and the thresholds' decay.

    e[m]         = ∧ of τ over m's preconditions                    executability
    h[m]         = e[m] · Σ A[m, g]; under `reactive`, e[m] alone   execution value
    threshold[r] = max(0, θ − Δ · idle[r])
    idle[r]      ← 0 if a selected module used r, else idle[r] + 1

A module is eligible if h is above the highest threshold of its resources (above 0, if Commitment
holds it) and enough of each is left. The highest bid takes its resources, then the next, until none
is eligible. `select_all`, `select_in_rounds` and `select_by_tree` give that same result, each at
least cost in its own case.
"""

import math

import numpy as np

from ebnlang.engine.kernels.lanes import Lanes, Rows, any_lane, every_lane, maximum, minimum, where
from ebnlang.engine.kernels.short_range import short_range
from ebnlang.engine.kernels.state import Index, Tables, Work, inlined, inner
from ebnlang.engine.kernels.tables import CYCLES_LIMIT, DECAY, NO_SLOT, THETA
from ebnlang.engine.kernels.truth import conjunction
from ebnlang.link.network import EPSILON, fits

# The bid of a module that is not eligible. Every other bid is above 0.
OUT = -1.0
# In place of the bid of a module that has been selected in a round.
TAKEN = -2.0
# Each round reads every module, so after this many the tree is the cheaper way to go on.
ROUND_LIMIT = 40
# Once one module in this many is to be withdrawn, it is quicker to build the tree again.
REBUILD_SHARE = 8

_fits = inlined(fits)


@inner
def open_resources(tables: Tables, work: Work, idle: Rows) -> None:
    """Find each resource's supply and each claim's threshold, and count this cycle as idle."""
    for index in range(len(tables.resources)):
        resource = tables.resources[index]
        if resource.measure == NO_SLOT:
            work.left[index] = resource.amount
        else:
            work.left[index] = maximum(work.given[resource.measure], 0.0)
    for index in range(len(tables.claims)):
        claim = tables.claims[index]
        least_idle = every_lane(math.inf)
        for use in short_range(claim.first_use, claim.end_use):
            least_idle = minimum(least_idle, idle[tables.uses[use].resource])
        threshold = work.settings[THETA] - work.settings[DECAY] * least_idle
        work.threshold[index] = maximum(threshold, 0.0)
    for index in range(len(tables.resources)):
        idle[index] = minimum(idle[index] + 1.0, CYCLES_LIMIT)


@inner
def make_bids(tables: Tables, work: Work, held: Rows) -> None:
    """Decide who passes its threshold and what it bids; clear `held` for the new selection."""
    options = tables.options[0]
    for index in range(len(tables.modules)):
        module = tables.modules[index]
        executability = conjunction(tables, work, module.first_literal, module.end_literal)
        value = executability if options.reactive else work.total[index] * executability
        holding = held[index] if options.commitment > 0.0 else every_lane(0.0)
        threshold = where(holding > 0.0, 0.0, work.threshold[module.claim])
        # Under `priority` all who are held tie, as do all who are not, and the ranking decides.
        bid = 1.0 + holding if options.by_priority else value * (1.0 + options.commitment * holding)
        work.bid[module.rank] = where(value > threshold + EPSILON, bid, OUT)
        work.executability[index] = executability
        held[index] = 0.0


@inlined
def _least_tying(tables: Tables, best: Lanes | float) -> Lanes | float:
    """Under `planned` a bid may be far below ε, so ties are relative."""
    return best * (1.0 - EPSILON) if tables.options[0].planned else best - EPSILON


@inner
def select_all(tables: Tables, work: Work, idle: Rows, held: Rows) -> None:
    """Where no resource can run short, order does not matter: all that pass are selected."""
    for index in range(len(tables.modules)):
        module = tables.modules[index]
        claim, passes = tables.claims[module.claim], work.bid[module.rank] > 0.0
        held[index] = where(passes, 1.0, 0.0)
        for use in short_range(claim.first_use, claim.end_use):
            resource = tables.uses[use].resource
            idle[resource] = where(passes, 0.0, idle[resource])


@inner
def select_in_rounds(tables: Tables, work: Work, idle: Rows, held: Rows) -> bool:
    """Select one module a round in every lane at once. Returns whether that finished the job.

    No branch here depends on one lane, since the processor could not predict it.
    """
    count = len(tables.ranking)
    winner = every_lane(OUT)
    for rounds in range(ROUND_LIMIT + 1):
        find_ceilings(tables, work)
        best = every_lane(OUT)
        for rank in range(count):
            bid = minimum(work.bid[rank], work.ceiling[tables.ranking[rank].claim])
            bid = where(winner == rank, TAKEN, bid)
            work.bid[rank] = bid
            best = maximum(best, bid)
        if rounds == ROUND_LIMIT or not any_lane(best > 0.0):
            break
        tying = maximum(_least_tying(tables, best), 0.0)
        winner = claim = every_lane(OUT)
        for rank in range(count - 1, -1, -1):
            ties = work.bid[rank] >= tying
            winner = where(ties, rank, winner)
            claim = where(ties, tables.ranking[rank].claim, claim)
        _grant(tables, work, idle, claim)
    for rank in range(count):
        held[tables.ranking[rank].module] = where(work.bid[rank] == TAKEN, 1.0, 0.0)
    return not any_lane(best > 0.0)


@inlined
def find_ceilings(tables: Tables, work: Work) -> None:
    """The most that each claim may bid: infinity, or OUT if it does not fit in what is left."""
    for index in range(len(tables.claims)):
        claim = tables.claims[index]
        ceiling = every_lane(math.inf)
        for number in short_range(claim.first_use, claim.end_use):
            use = tables.uses[number]
            ceiling = where(_fits(use.amount, work.left[use.resource]), ceiling, OUT)
        work.ceiling[index] = ceiling


@inlined
def _grant(tables: Tables, work: Work, idle: Rows, winning_claim: Lanes) -> None:
    for index in range(len(tables.claims)):
        claim, won = tables.claims[index], winning_claim == index
        for number in short_range(claim.first_use, claim.end_use):
            use = tables.uses[number]
            work.left[use.resource] = work.left[use.resource] - where(won, use.amount, 0.0)
            idle[use.resource] = where(won, 0.0, idle[use.resource])


@inlined
def _build_tree(work: Work) -> None:
    tree = work.tree
    for node in range(len(tree) // 2 - 1, 0, -1):
        first, second = tree[np.uintp(2 * node)], tree[np.uintp(2 * node + 1)]
        tree[np.uintp(node)] = first if first > second else second


@inlined
def _withdraw(work: Work, rank: int) -> None:
    tree = work.tree
    node = len(tree) // 2 + rank
    best = OUT
    while node > 0 and tree[node] != best:
        tree[node] = best
        if tree[node ^ 1] > best:
            best = tree[node ^ 1]
        node >>= 1


@inner
def _withdraw_unfitting(tables: Tables, work: Work, resource: Index, lane: int) -> None:
    first = end = np.intp(work.next_user[resource])
    while end < tables.resources[resource].end_user:
        if _fits(tables.users[end].amount, work.left[resource, lane]):
            break
        end += 1
    work.next_user[resource] = end
    leaves = len(work.tree) // 2
    if (end - first) * REBUILD_SHARE < leaves:
        for index in range(first, end):
            _withdraw(work, tables.users[index].rank)
    else:
        for index in range(first, end):
            work.tree[leaves + tables.users[index].rank] = OUT
        _build_tree(work)


@inner
def select_by_tree(tables: Tables, work: Work, idle: Rows, held: Rows, lane: int) -> None:
    """Select in one lane, in n log n however many modules run at once.

    The leaves are the bids by rank and each node is the greatest below it, so the winner is the
    leftmost leaf that ties with the root.
    """
    tree = work.tree
    leaves = len(tree) // 2
    for rank in range(leaves):
        tree[leaves + rank] = work.bid[rank, lane] if rank < len(tables.ranking) else OUT
    _build_tree(work)
    for resource in range(len(tables.resources)):
        work.next_user[resource] = tables.resources[resource].first_user
        _withdraw_unfitting(tables, work, resource, lane)

    turn = 0
    while tree[1] > 0.0:
        tying = _least_tying(tables, tree[1])
        node = 1
        while node < leaves:
            node = 2 * node + (tree[2 * node] < tying)
        rank = node - leaves
        winner = tables.ranking[rank]
        held[winner.module, lane] = 1
        work.turn[winner.module] = turn
        turn += 1
        _withdraw(work, rank)
        claim = tables.claims[winner.claim]
        for index in short_range(claim.first_use, claim.end_use):
            use = tables.uses[index]
            work.left[use.resource, lane] -= use.amount
            idle[use.resource, lane] = 0
            _withdraw_unfitting(tables, work, np.intp(use.resource), lane)
