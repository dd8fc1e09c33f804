"""The strongest links of a batch of cycles, all at once.

`local_shares.py` finds the same for one cycle. It is the quicker for that, and for a large network:
this lists every link, and their number can be the square of the modules'.
"""

import numpy as np

from ebnlang.engine.explain.local_shares import THE_GOAL, LocalWiring, StrongestLink
from ebnlang.engine.kernels.tables import DELTA, GAMMA
from ebnlang.engine.mind_arrays import Numbers
from ebnlang.link.graph import CONFLICT
from ebnlang.link.network import EPSILON


class BatchLinks:
    """`numbers` and `sources` go by cycle, module and goal.

    A link's number tells its sign too, and is 0 for no link. A source is a module, or THE_GOAL.
    """

    def __init__(self, wiring: LocalWiring, cycles: Numbers) -> None:
        sent, settings = cycles["sent"], cycles["settings"]
        goals = np.arange(sent.shape[2])
        self.numbers = np.zeros(sent.shape, np.int64)
        links: list[StrongestLink | None] = [None]
        for module, inlets in enumerate(wiring.inlets):
            first, terms = len(links), [np.zeros(sent[:, :1].shape)]
            for inlet in inlets:
                influence = -settings[:, DELTA] if inlet.kind == CONFLICT else settings[:, GAMMA]
                weight = (influence * inlet.expectation)[:, None, None]
                sources = [needer for needer in inlet.needers if needer != module]
                if inlet.goal is not None:
                    terms.append(weight * (cycles["importance"] * (goals == inlet.goal))[:, None])
                if sources:
                    demand = cycles["truth"][:, inlet.demand, None, None]
                    terms.append(weight * demand * sent[:, sources])
                for source in [THE_GOAL] * (inlet.goal is not None) + sources:
                    links += [(-1.0, source, inlet), (1.0, source, inlet)]
            offers = np.concatenate(terms, axis=1)
            excites = offers.max(axis=1) > EPSILON - offers.min(axis=1)
            best = np.where(excites, offers.argmax(axis=1), offers.argmin(axis=1))
            self.numbers[:, module] = np.where(best, first + 2 * (best - 1) + excites, 0)
        self.sources = np.take([link[1] if link else THE_GOAL for link in links], self.numbers)
        self._table = np.fromiter(links, object)

    def of_cycle(self, cycle: int) -> list[list[StrongestLink | None]]:
        """By module and goal. Each has only the sign of its term."""
        found: list[list[StrongestLink | None]] = self._table[self.numbers[cycle]].tolist()
        return found
