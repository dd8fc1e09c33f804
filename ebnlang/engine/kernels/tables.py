"""The rows of the flat arrays that hold a network, and the constants of the cycle.

A field pair `first_x`, `end_x` is a range of another table. Literal 2p is proposition p, and
2p + 1 its negation. Nothing here imports numba.
"""

import math
from typing import Any

import numpy as np

# Raise this with any change to the tables, so that arrays stored by an older release are rebuilt.
TABLES_VERSION = 4

# A loop under `Transfer identity` would otherwise grow to infinity.
ACTIVATION_LIMIT = 1e6
# How many numbers are worked on at once: one cache line, and one or two vector registers.
LANES = 8
# Where the values that a mood may set are kept. The goals' strengths follow them.
GAMMA, DELTA, BETA, THETA, DECAY, STRENGTHS = range(6)
# In place of a slot, or of a row of `counts`, where there is none.
NO_SLOT = -1
# What a goal can ever do to a module. Under `anchored`, one that is only inhibited sends nothing.
UNREACHED, INHIBITED, REACHED = range(3)
# Cycles are counted in 32 bits, which last over a year at 60 cycles a second.
CYCLES_LIMIT = 2**31 - 1
# Under `planned`, each unit of cost keeps this much of a way's worth: 34 of them halve it.
DISCOUNT = 0.98
COST_UNIT = -math.log(DISCOUNT)
# Above this, a truth is more true than false.
MOSTLY = 0.5


def blocks_for(count: int) -> int:
    """How many rows of lanes hold so many agents, or so many goals."""
    return -(-count // LANES)


def _row(**fields: str) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


TABLES: dict[str, np.dtype[Any]] = {
    # One row: what no mood can change.
    "options": _row(
        gain="f8",
        midpoint="f8",
        commitment="f8",
        learning="f8",
        identity="?",
        anchored="?",
        minimum="?",
        reactive="?",
        by_priority="?",
        plenty="?",  # every module could run at once
        planned="?",
        one_at_a_time="?",  # no two modules could run at once
    ),
    "settings": np.dtype("f8"),
    # A slot is a value that the host may give: the inputs, then the sensed propositions.
    "slots": _row(least="f8", greatest="f8"),
    "propositions": _row(slot="i4", measure="i4", false_at="f8", true_at="f8"),
    # These three give some propositions another truth than their row above does. A comparison holds
    # where sign · measure is above `least`, or equal to it unless `strict`.
    "comparisons": _row(sign="f8", least="f8", proposition="u4", slot="u4", strict="?"),
    "curves": _row(proposition="u4", slot="u4", first_point="u4", end_point="u4"),
    "points": _row(value="f8", truth="f8"),  # the ends too, the lowest value first
    "latches": _row(proposition="u4", slot="u4"),
    "strengths": _row(setting="u4", slot="u4"),  # those that a measure gives
    "cooldowns": _row(module="u4", cycles="u4"),  # only of the modules that have one
    "literals": np.dtype("u4"),
    "alternatives": _row(first_literal="u4", end_literal="u4"),
    "goals": _row(first_alternative="u4", end_alternative="u4"),
    "moods": _row(first_alternative="u4", end_alternative="u4", first_change="u4", end_change="u4"),
    "changes": _row(setting="u4", value="f8"),
    "modules": _row(
        first_literal="u4",
        end_literal="u4",
        first_effect="u4",
        end_effect="u4",
        first_goal_link="u4",
        end_goal_link="u4",
        claim="u4",
        rank="u4",
    ),
    # A source is a module, then one that always sends 0, then a pool: the maximum of its
    # members, which are earlier sources. engine/lowering.py makes them.
    "pools": _row(first_member="u4", end_member="u4"),
    "members": np.dtype("u4"),
    # `needing` and `opposing` are the sources that need the effect's literal and its opposite.
    "effects": _row(expectation="f8", opposite="u4", needing="u4", opposing="u4"),
    # The effect's expectation stands under the kind of link that it makes; the other is 0.
    "goal_links": _row(predecessor="f8", conflict="f8", goal="u4"),
    # The declared resources, then a private one for each module that uses none.
    "resources": _row(amount="f8", measure="i4", first_user="u4", end_user="u4"),
    # A resource's users, the most demanding first.
    "users": _row(amount="f8", rank="u4"),
    # A claim is a list of uses, shared by all the modules that have that list.
    "claims": _row(first_use="u4", end_use="u4"),
    "uses": _row(amount="f8", resource="u4"),
    # The modules in the order in which they win ties.
    "ranking": _row(module="u4", claim="u4"),
    # The rest are for `planned`, which has no pools or effects. Its steps are the modules, in the
    # order of engine/sweep_order.py.
    "stretches": _row(first_step="u4", end_step="u4", loops="?"),
    "steps": _row(
        cost="f8",
        measure="i4",
        module="u4",
        first_need="u4",
        end_need="u4",
        first_outcome="u4",
        end_outcome="u4",
        first_undoing="u4",
        end_undoing="u4",
        harms="?",  # it has a conflict link from a goal
    ),
    # A precondition. It is at risk if any step undoes it, and used up if its own step does.
    "needs": _row(literal="u4", at_risk="?", used_up="?"),
    # An effect that a goal or a step needs. `miss` is the distance of its expectation.
    "outcomes": _row(miss="f8", literal="u4", count="i4", likeliest="?"),
    # The opposite of an effect, where a step needs that.
    "undoings": _row(expectation="f8", literal="u4", count="i4", used_up="?"),
    # For an outcome or undoing that follows from a change: the bound that its steps have to reach.
    "counts": _row(slot="u4", sign="f8", least="f8", strict="?", amount="f8", miss="f8", step="u4"),
    "cooldown_steps": _row(step="u4"),  # by cooldown
    "aims": _row(literal="u4", watched="?"),  # by goal: its condition, and whether that is read
    "wanted": _row(literal="u4", makeable="?"),  # every literal that a goal or a step needs
}
