"""Spots a module that runs one cycle in several, because each run resets its own threshold."""

from collections.abc import Iterable

from ebnlang.engine.explain.cycle import Cycle
from ebnlang.engine.explain.records import Share
from ebnlang.engine.kernels.tables import BETA, DECAY, EPSILON, THETA

# A module that has missed this many of its usual turns is no longer stuttering, but stopped.
MISSED_TURNS = 2


def seen_period(cycle: Cycle, module: int) -> int | None:
    """The cycles between its last two runs, if only the threshold kept them apart."""
    period: int = cycle.period[module]
    return period if period > 1 and cycle.since_run[module] <= MISSED_TURNS * period else None


def foreseen_period(
    cycle: Cycle, module: int, shares: Iterable[Share], reactive: bool
) -> int | None:
    """The period that these inputs will give a module that has run once and now waits.

    A scenario fails at the first cycle that is missed, before any period can have been seen.
    """
    inertia, threshold, decay = (cycle.settings[each] for each in (BETA, THETA, DECAY))
    if not cycle.since_run[module] or decay < EPSILON or (inertia >= 1 and not reactive):
        return None
    settled = 1.0 if reactive else sum(share.term for share in shares) / (1 - inertia)
    fading = not reactive and settled < cycle.activation[module] - EPSILON
    shortfall = threshold + EPSILON - settled * cycle.executability[module]
    return None if fading or shortfall < 0 else int(shortfall / decay) + 2
