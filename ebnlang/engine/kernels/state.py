"""What the kernels remember between cycles, what they work in, and how they are compiled."""

from typing import Any

import numpy as np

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

_FLOATS = RowsOf("f8")

# A crowd has a lane for each agent. A lone mind has a lane for each goal in `activation`, and the
# same value in every lane elsewhere. So both run the same code, and get the same bits.
STATE: Fields = {
    "activation": _FLOATS,  # by block, column and module; a column is one goal, or LANES of them
    "idle": RowsOf("i4"),  # by block and resource
    "held": RowsOf("i1"),  # by block and module: selected in the last cycle
}

WORK: Fields = {
    "given": _FLOATS,  # by slot; NaN where nothing was given
    "truth": _FLOATS,  # by literal
    "mood_weight": _FLOATS,  # by mood
    "settings": _FLOATS,  # after moods
    "importance": _FLOATS,  # by goal
    "lane_numbers": _FLOATS,  # one row: 0, 1, 2...
    "highest": _FLOATS,  # by source: the greatest T(A)
    "lowest": _FLOATS,  # by source: the greatest -T(A), which only `identity` needs
    "total": _FLOATS,  # by module: its activation
    "executability": _FLOATS,  # by module
    "left": _FLOATS,  # by resource
    "threshold": _FLOATS,  # by claim
    "ceiling": _FLOATS,  # by claim: OUT once it no longer fits
    "bid": _FLOATS,  # by rank: what arbitration compares, or OUT
    "tree": np.dtype("f8"),
    "next_user": np.dtype("u4"),  # by resource
    "turn": np.dtype("u4"),  # by selected module: how many were selected before it
}

open_tables = opener("Tables", TABLES)
open_state = opener("State", STATE)
open_work = opener("Work", WORK)


def new_state(tables: Bundle, blocks: int, columns: int) -> Bundle:
    modules = len(tables["modules"])
    return Bundle.of_zeros(
        STATE,
        activation=blocks * columns * modules,
        idle=blocks * len(tables["resources"]),
        held=blocks * modules,
    )


def new_work(tables: Bundle) -> Bundle:
    modules, resources, claims = (len(tables[name]) for name in ("modules", "resources", "claims"))
    sources = modules + 1 + len(tables["pools"])
    work = Bundle.of_zeros(
        WORK,
        given=len(tables["slots"]),
        truth=2 * len(tables["propositions"]),
        mood_weight=len(tables["moods"]),
        settings=len(tables["settings"]),
        importance=len(tables["goals"]),
        lane_numbers=1,
        highest=sources,
        lowest=sources if tables["rules"]["identity"][0] else 0,
        total=modules,
        executability=modules,
        left=resources,
        threshold=claims,
        ceiling=claims,
        bid=modules,
        tree=2 << (modules - 1).bit_length(),
        next_user=resources,
        turn=modules,
    )
    work["given"][:] = np.nan
    work["lane_numbers"][0] = range(LANES)
    return work
