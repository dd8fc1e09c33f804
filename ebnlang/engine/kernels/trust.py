"""Learning in play: the thesis's section 5.5.2. Trust scales all of a module's expectations.

    trust ← trust + λ · (outcome − trust)       when an outcome, 1 or 0, is reported
    trust ← trust + (1 − trust) · 4 / (600 + t)  in each cycle in which the module is not selected

t counts the cycles since the first of its failures in a row. So a module that keeps failing is
tried again at ever longer intervals, and cannot for ever interrupt a slow rival that would work.
"""

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels.bundle import Directory
from ebnlang.engine.kernels.cooldown import cooldown_of
from ebnlang.engine.kernels.lanes import any_lane, minimum, rows_from, where
from ebnlang.engine.kernels.state import (
    Index,
    State,
    Tables,
    Work,
    entry,
    inner,
    open_state,
    open_tables,
)
from ebnlang.engine.kernels.tables import CYCLES_LIMIT, LANES

RECOVERY = 4.0
RECOVERY_CYCLES = 600.0
# Above this, trust is whole again and the failures are forgotten.
RECOVERED = 0.999
# Above 0, so that a goal's only way is still tried.
LEAST_TRUST = 1e-12


@inner
def load_trust(tables: Tables, state: State, block: Index, work: Work) -> None:
    trust = rows_from(state.trust, block * len(tables.modules))
    for index in range(len(tables.modules)):
        work.trust[index] = trust[index]


@inner
def recover_trust(tables: Tables, state: State, block: Index) -> None:
    first = block * len(tables.modules)
    for row in range(first, first + len(tables.modules)):
        trust, failing = state.trust[row], state.failing[row]
        if any_lane(trust < 1.0) or any_lane(failing > 0.0):
            risen = trust + (1.0 - trust) * RECOVERY / (RECOVERY_CYCLES + failing)
            trust = where(state.held[row] > 0.0, trust, risen)
            failing = where(failing > 0.0, minimum(failing + 1.0, CYCLES_LIMIT), 0.0)
            state.trust[row] = where(trust > RECOVERED, 1.0, trust)
            state.failing[row] = where(trust > RECOVERED, 0.0, failing)


@entry
def report(
    tables_at: Directory,
    state_at: Directory,
    agents: NDArray[np.intp],
    index: int,
    outcomes: NDArray[np.bool_],
) -> None:
    """Each of these agents has had that outcome from a run of module `index`."""
    tables, state = open_tables(tables_at), open_state(state_at)
    options, module = tables.options[0], tables.modules[index]
    cooldown = cooldown_of(tables, index)
    for place in range(len(agents)):
        block, lane, worked = agents[place] // LANES, agents[place] % LANES, outcomes[place]
        row = block * len(tables.modules) + index
        if cooldown >= 0:
            cycles = tables.cooldowns[cooldown].cycles
            state.cooling[block * len(tables.cooldowns) + cooldown, lane] = cycles
        if options.learning > 0.0:
            trust = state.trust[row, lane]
            trust += options.learning * (worked - trust)
            state.trust[row, lane] = trust if trust > LEAST_TRUST else LEAST_TRUST
            if worked:
                state.failing[row, lane] = 0
            else:
                state.failing[row, lane] += state.failing[row, lane] == 0
                state.held[row, lane] = 0  # or Commitment would keep it in against a better rival
        if options.planned and worked:
            # Where a goal's condition is not read, this is the only sign that it has been met.
            for number in range(module.first_goal_link, module.end_goal_link):
                link = tables.goal_links[number]
                if link.predecessor > 0.0 and not tables.aims[link.goal].watched:
                    state.nearest[block * len(tables.goals) + link.goal, lane] = np.inf
