"""The numbers of a mind's last cycle, read out of the kernel's arrays."""

from typing import Any

from ebnlang.engine.kernels.step_mind import recall_sent
from ebnlang.engine.mind_arrays import MindArrays


class Cycle:
    """Lists, by the index of each module, literal, goal, mood, resource or claim."""

    def __init__(self, arrays: MindArrays, has_run: bool) -> None:
        work, log = arrays.work, arrays.log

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
        self.before = arrays.by_module_and_goal(log["before"])
        recall_sent(arrays.tables.directory, work.directory, log.directory)
        self.sent = arrays.by_module_and_goal(log["sent"])
        self.after = arrays.by_module_and_goal(arrays.state["activation"])
