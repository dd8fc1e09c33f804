"""What the kernels remember between cycles, what they work in, and how they are compiled."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels.bundle import Bundle, Fields, RowsOf, opener
from ebnlang.engine.kernels.tables import LANES, TABLES
from ebnlang.jit import Compiler

jit = Compiler("engine/kernels", "link/network.py")
# No kernel allocates, so none needs numba's reference counts.
entry = jit(_nrt=False)
# Only kernels call these, so they need neither a wrapper for Python nor a cache of their own.
_INNER = {"_nrt": False, "cache": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
inner = jit(**_INNER)
inlined = jit(**_INNER, forceinline=True)

# In annotations: an opened bundle.
Tables = Any
State = Any
Work = Any
Plan = Any
# A row's number, in whichever type of integer a kernel has it.
Index = Any

_FLOATS = RowsOf("f8")

# A crowd has a lane for each agent. A lone mind has a lane for each goal in `activation`, and the
# same value in every lane elsewhere. So both run the same code, and get the same bits.
STATE: Fields = {
    "activation": _FLOATS,  # by block, column and module; a column is one goal, or LANES of them
    "idle": RowsOf("i4"),  # by block and resource
    "held": RowsOf("i1"),  # by block and module: selected in the last cycle
    "latched": RowsOf("i1"),  # by block and latch
    "cooling": RowsOf("i4"),  # by block and cooldown: the cycles that are left
    # With Learning, by block and module.
    "trust": _FLOATS,
    "failing": RowsOf("i4"),  # the cycles since the first of its failures in a row, or 0
    # Under `planned`, by block and module, and then by block and goal.
    "weariness": _FLOATS,
    "pursued": RowsOf("i2"),  # 1 + the goal of its last run; 0 once that has come nearer
    "nearest": _FLOATS,
    "peak": _FLOATS,
}
# What a new agent has, where that is not 0.
FRESH = {"trust": 1.0, "nearest": np.inf}

WORK: Fields = {
    "given": _FLOATS,  # by slot; NaN where nothing was given
    "truth": _FLOATS,  # by literal
    "mood_weight": _FLOATS,  # by mood
    "settings": _FLOATS,  # after moods
    "importance": _FLOATS,  # by goal
    "trust": _FLOATS,  # by module, as the cycle found it
    "cooling": _FLOATS,  # by cooldown, as the cycle found it
    "was_running": _FLOATS,  # by cooldown
    "lane_numbers": _FLOATS,  # one row: 0, 1, 2...
    "highest": _FLOATS,  # by source: the greatest T(A)
    "lowest": _FLOATS,  # by source: the greatest -T(A), which only `identity` needs
    "total": _FLOATS,  # by module: its activation
    "executability": _FLOATS,  # by module
    "left": _FLOATS,  # by resource
    "threshold": _FLOATS,  # by claim
    "ceiling": _FLOATS,  # by claim: OUT once it no longer fits
    "bid": _FLOATS,  # by rank: what arbitration compares, or OUT
    "reached": np.dtype("u1"),  # by goal and module, as engine/pairs.py gives it; empty for all
    "tree": np.dtype("f8"),
    "next_user": np.dtype("u4"),  # by resource
    "turn": np.dtype("u4"),  # by selected module: how many were selected before it
}

# What `planned` works in besides. The heads of ways.py, ordering.py and run_counts.py define these.
_BY_LITERAL = ("doubt", "fade", "gap", "made", "late_want", "top", "runner_up")
_BY_STEP = (
    *("weariness", "effort", "risk", "lack", "late_rest"),
    *("most_gain", "all_gain", "gain_factor", "goal"),  # over its positive shares
    *("most_harm", "all_harm", "harm_factor", "harmed"),  # and its negative ones
    "pull",  # the least of rest − ln u, over the goals
    "lag",  # how much longer its way is than the best, to the goal that gives it most
    "offer",  # the step's own entry among those of which `top` and `runner_up` keep the greatest
    *("delayed", "delay", "bid", "standing", "waits"),
    "was_held",
)
_BY_COUNT = ("runs", "miss")
# `toll` is by need, and `trying` by goal.
_BY_AGENT = (*_BY_LITERAL, *_BY_STEP, *_BY_COUNT, "toll", "trying")
PLAN: Fields = dict.fromkeys([*_BY_AGENT, "want", "rest"], _FLOATS)
# A lone mind needs lanes only for its goals. With narrow rows, a large network stays in the cache.
MIND_PLAN: Fields = {**PLAN, **dict.fromkeys(_BY_AGENT, RowsOf("f8", width=1))}

open_tables = opener("Tables", TABLES)
open_state = opener("State", STATE)
open_work = opener("Work", WORK)
open_plan = opener("Plan", PLAN)
open_mind_plan = opener("MindPlan", MIND_PLAN)


def new_state(tables: Bundle, blocks: int, columns: int) -> Bundle:
    """`blocks` of LANES fresh agents, each with so many `columns` of activations."""
    modules, learns = len(tables["modules"]), tables["options"]["learning"][0] > 0.0
    state = Bundle.of_zeros(
        STATE,
        activation=blocks * columns * modules,
        idle=blocks * len(tables["resources"]),
        held=blocks * modules,
        latched=blocks * len(tables["latches"]),
        cooling=blocks * len(tables["cooldowns"]),
        **dict.fromkeys(["trust", "failing"], blocks * modules if learns else 0),
        **dict.fromkeys(["weariness", "pursued"], blocks * len(tables["steps"])),
        **dict.fromkeys(["nearest", "peak"], blocks * len(tables["aims"])),
    )
    for name, value in FRESH.items():
        state[name][:] = value
    return state


def new_plan(tables: Bundle, fields: Fields) -> Bundle | None:
    """None under `local`. numba then compiles a kernel without the branches that would use it."""
    if not tables["options"]["planned"][0]:
        return None
    lengths = dict.fromkeys([*_BY_LITERAL, "want"], 2 * len(tables["propositions"]))
    lengths |= dict.fromkeys([*_BY_STEP, "rest"], len(tables["steps"]))
    lengths |= dict.fromkeys(_BY_COUNT, len(tables["counts"]))
    return Bundle.of_zeros(fields, **lengths, toll=len(tables["needs"]), trying=len(tables["aims"]))


def new_work(tables: Bundle, reached: NDArray[np.uint8] | None = None) -> Bundle:
    """`reached` is shared and not copied, since a crowd may add to it."""
    modules, resources, claims = (len(tables[name]) for name in ("modules", "resources", "claims"))
    sources = modules + 1 + len(tables["pools"])
    work = Bundle.of_zeros(
        WORK,
        given=len(tables["slots"]),
        truth=2 * len(tables["propositions"]),
        mood_weight=len(tables["moods"]),
        settings=len(tables["settings"]),
        importance=len(tables["goals"]),
        trust=modules,
        **dict.fromkeys(["cooling", "was_running"], len(tables["cooldowns"])),
        lane_numbers=1,
        highest=sources,
        lowest=sources if tables["options"]["identity"][0] else 0,
        total=modules,
        executability=modules,
        left=resources,
        threshold=claims,
        ceiling=claims,
        bid=modules,
        reached=0,
        tree=2 << (modules - 1).bit_length(),
        next_user=resources,
        turn=modules,
    )
    work["given"][:] = np.nan
    work["trust"][:] = 1.0
    work["lane_numbers"][0] = range(LANES)
    if reached is None:
        return work
    return Bundle(WORK, {name: work[name] for name in WORK} | {"reached": reached.reshape(-1)})
