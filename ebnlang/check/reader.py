"""The truths by which a selection is judged, as the engine itself works them out."""

from dataclasses import replace

import numpy as np

from ebnlang.check.inputs import Floats, Inputs
from ebnlang.check.kernels.reading import read
from ebnlang.check.relations import Relations
from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.state import new_state, new_work
from ebnlang.engine.kernels.tables import TABLES, blocks_for
from ebnlang.engine.lowering import lower
from ebnlang.link.network import EPSILON, Condition, Module, Mood

WHOLLY = 1.0 - EPSILON


class Reader:
    """Senses with a copy of the network that has an idle mood for each condition of interest.

    The attributes are the columns of a reading.
    """

    def __init__(self, relations: Relations, inputs: Inputs) -> None:
        network = relations.network
        groups: list[list[Condition]] = [
            [goal.context for goal in network.goals],
            [((goal.condition,),) for goal in network.goals],
            [(needs,) for needs in relations.needs],
            [rule.when for rule in network.rules],
        ]
        probe = replace(
            network,
            modules=(Module("", ""),),
            sensors=tuple(inputs.sensors.values()),
            moods=(*network.moods, *(Mood("", when) for group in groups for when in group)),
            parameters=replace(network.parameters, spreading="local"),
        )
        self._tables = Bundle(TABLES, lower(probe))
        self._work = new_work(self._tables)
        self._fits = relations.fits
        goals = len(network.goals)
        sizes = [goals, goals, len(network.moods), *map(len, groups)]
        ends = np.cumsum([0, *sizes]).tolist()
        columns = list(map(slice, ends, ends[1:]))
        self.strength, self.importance, _, self.relevance, self.met = columns[:5]
        self.executability, self.when = columns[5:]
        self.width: int = ends[-1]

    def new_state(self, rows: int) -> Bundle:
        """The latches of so many fresh agents."""
        return new_state(self._tables, blocks_for(rows), 0)

    def read(self, state: Bundle, values: Floats) -> Floats:
        out = np.empty((len(values), self.width))
        read(self._tables.directory, state.directory, self._work.directory, values, out)
        out[:, self.executability] *= self._fits
        return out
