"""Cooldowns. A module is not executable while its count of cycles is above 0.

    cooling ← N             when its outcome is reported, or in the cycle that first passes it over
    cooling ← cooling − 1   after each cycle in which it was above 0

Only the modules that have a cooldown have a row, so a network without one pays nothing.
"""

from ebnlang.engine.kernels.lanes import minimum, where
from ebnlang.engine.kernels.selection import OUT
from ebnlang.engine.kernels.state import Index, State, Tables, Work, inlined, inner


@inner
def load_cooling(tables: Tables, state: State, block: Index, work: Work) -> None:
    """Before the bids, which clear `held`."""
    for index in range(len(tables.cooldowns)):
        cooldown = tables.cooldowns[index]
        # A reload may have made the cooldown shorter.
        left = state.cooling[block * len(tables.cooldowns) + index]
        work.cooling[index] = minimum(left, cooldown.cycles)
        work.was_running[index] = state.held[block * len(tables.modules) + cooldown.module]


@inner
def bar_cooling(tables: Tables, work: Work) -> None:
    """After the bids: withdraw those of the modules that are cooling down."""
    for index in range(len(tables.cooldowns)):
        module, cooling = tables.cooldowns[index].module, work.cooling[index] > 0.0
        rank = tables.modules[module].rank
        work.executability[module] = where(cooling, 0.0, work.executability[module])
        work.bid[rank] = where(cooling, OUT, work.bid[rank])


@inner
def count_down(tables: Tables, state: State, block: Index, work: Work) -> None:
    """After selection: take a cycle off each cooldown, and start those of runs that have ended."""
    for index in range(len(tables.cooldowns)):
        cooldown, cooling = tables.cooldowns[index], work.cooling[index]
        is_running = state.held[block * len(tables.modules) + cooldown.module]
        ended = work.was_running[index] > is_running
        left = where(cooling > 0.0, cooling - 1.0, where(ended, cooldown.cycles, 0.0))
        state.cooling[block * len(tables.cooldowns) + index] = left


@inlined
def cooldown_of(tables: Tables, module: int) -> int:
    """Its row of `cooldowns`, or -1."""
    found = -1
    for index in range(len(tables.cooldowns)):
        found = index if tables.cooldowns[index].module == module else found
    return found
