"""Cooldowns. A module is not executable while its count of cycles is above 0.

    cooling ← N             when its outcome is reported, or in the cycle that first passes it over
    cooling ← cooling − 1   after each cycle in which it was above 0

Only the modules that have a cooldown have a row, so a network without one pays nothing.
"""

from ebnlang.engine.kernels.lanes import minimum, where
from ebnlang.engine.kernels.selection import OUT
from ebnlang.engine.kernels.state import Index, State, Tables, Work, inlined, inner


@inner
def recall_cooling(tables: Tables, state: State, block: Index, work: Work) -> None:
    """Before the bids, which clear `held`."""
    for index in range(len(tables.coolers)):
        cooler = tables.coolers[index]
        # A reload may have made the cooldown shorter.
        left = state.cooling[block * len(tables.coolers) + index]
        work.cooling[index] = minimum(left, cooler.cycles)
        work.was_running[index] = state.held[block * len(tables.modules) + cooler.module]


@inner
def bar_cooling(tables: Tables, work: Work) -> None:
    """After the bids."""
    for index in range(len(tables.coolers)):
        module, cooling = tables.coolers[index].module, work.cooling[index] > 0.0
        rank = tables.modules[module].rank
        work.executability[module] = where(cooling, 0.0, work.executability[module])
        work.bid[rank] = where(cooling, OUT, work.bid[rank])


@inner
def count_down(tables: Tables, state: State, block: Index, work: Work) -> None:
    """After selection."""
    for index in range(len(tables.coolers)):
        cooler, cooling = tables.coolers[index], work.cooling[index]
        ended = work.was_running[index] > state.held[block * len(tables.modules) + cooler.module]
        left = where(cooling > 0.0, cooling - 1.0, where(ended, cooler.cycles, 0.0))
        state.cooling[block * len(tables.coolers) + index] = left


@inlined
def cooler_of(tables: Tables, module: int) -> int:
    """Its row of `coolers`, or -1."""
    found = -1
    for index in range(len(tables.coolers)):
        found = index if tables.coolers[index].module == module else found
    return found
