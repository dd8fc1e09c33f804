"""The numbers of a mind's last cycle, read out of the kernel's arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.tables import LANES


def by_module_and_goal(rows: NDArray[np.float64], modules: int, goals: int) -> NDArray[np.float64]:
    """A lone mind's activations, whose lanes are goals, as a plain table."""
    return rows.reshape(-1, modules, LANES).swapaxes(0, 1).reshape(modules, -1)[:, :goals]


class Cycle:
    """Lists, by the index of each module, literal, goal, mood, resource or claim."""

    def __init__(self, state: Bundle, work: Bundle, log: Bundle, has_run: bool) -> None:
        def first_lane(name: str) -> list[float]:
            values: list[float] = work[name][:, 0].tolist()
            return values

        def logged(name: str) -> list[Any]:
            values: list[Any] = log[name].tolist()
            return values

        self.has_run = has_run  # if not, only the activations mean anything
        self.given = first_lane("given")
        self.truth = first_lane("truth")
        self.moods = first_lane("mood_weight")
        self.settings = first_lane("settings")
        self.importance = first_lane("importance")
        self.activation = first_lane("total")
        self.executability = first_lane("executability")
        self.threshold = first_lane("threshold")
        self.turn: list[int] = work["turn"].tolist()
        self.selected, self.was_selected = logged("selected"), logged("was_selected")
        self.was_idle = logged("was_idle")
        self.period, self.since_run = logged("period"), logged("since_run")
        shape = len(self.activation), len(self.importance)
        self.before: list[list[float]] = by_module_and_goal(log["before"], *shape).tolist()
        self.after: list[list[float]] = by_module_and_goal(state["activation"], *shape).tolist()
