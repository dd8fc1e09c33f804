"""The arrays of one mind, and how its state and its last cycle are read out of them."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.state import LONE_PLAN, STATE, new_plan, new_state, new_work
from ebnlang.engine.kernels.step_mind import LOG, recall_rests, recall_sent
from ebnlang.engine.kernels.tables import LANES, TABLES
from ebnlang.engine.lowering import tables_of
from ebnlang.engine.state_names import Layout, Rows
from ebnlang.link.network import Network


class MindArrays:
    def __init__(self, network: Network) -> None:
        self.tables = Bundle(TABLES, tables_of(network))
        self.modules = tuple(module.name for module in network.modules)
        self._network, self._goals = network, len(network.goals)
        self._columns = -(-self._goals // LANES)
        self.state = new_state(self.tables, 1, self._columns)
        self.work = new_work(self.tables)
        self.plan = new_plan(self.tables, LONE_PLAN)
        lengths = dict.fromkeys(LOG, len(self.modules))
        lengths |= dict.fromkeys(["values", "slots"], len(self.tables["slots"]))
        lengths |= dict.fromkeys(["before", "sent", "rests"], self._columns * len(self.modules))
        self.log = Bundle.of_zeros(LOG, **lengths | {"was_idle": len(self.tables["resources"])})
        bundles = self.tables, self.state, self.work, self.plan, self.log
        self.directories: tuple[Any, ...] = tuple(
            bundle.directory if bundle else None for bundle in bundles
        )

    @cached_property
    def layout(self) -> Layout:
        return Layout(self._network)

    def by_module_and_goal(self, rows: NDArray[np.float64]) -> list[list[float]]:
        """Rows whose lanes are goals, as a plain table."""
        table: list[list[float]] = self._by_goal_and_module(rows).T.tolist()
        return table

    def _by_goal_and_module(self, rows: NDArray[np.float64]) -> NDArray[np.float64]:
        by_lane = rows.reshape(self._columns, -1, LANES).swapaxes(1, 2)
        return by_lane.reshape(-1, len(self.modules))[: self._goals]

    def read(self) -> Rows:
        """The arrays that the network uses, in the form of one agent of a crowd."""
        state = {name: self.state[name][:, 0] for name in STATE if len(self.state[name])}
        return state | {"activation": self._by_goal_and_module(self.state["activation"]).ravel()}

    def write(self, state: Rows) -> None:
        for name in STATE:
            if name != "activation" and len(self.state[name]):
                self.state[name].T[:] = state[name]
        shares = np.zeros((self._columns * LANES, len(self.modules)))
        shares[: self._goals] = state["activation"].reshape(self._goals, -1)
        by_column = shares.reshape(self._columns, LANES, -1).swapaxes(1, 2)
        self.state["activation"][:] = by_column.reshape(-1, LANES)
        self.work["total"].T[:] = shares.cumsum(axis=0)[-1]  # added in the kernel's order
        self.log["selected"][:] = state["held"]
        self.log["since_run"][:] = self.log["period"][:] = 0


class Cycle:
    """The numbers of the last cycle, as lists by the index of each module, goal and so on."""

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
        self.cooling = first_lane("cooling")
        self.trust = first_lane("trust")
        if not has_run and len(arrays.state["trust"]):
            self.trust = arrays.state["trust"][:, 0].tolist()
        self.before = arrays.by_module_and_goal(log["before"])
        if arrays.plan is None:
            recall_sent(arrays.tables.directory, work.directory, log.directory)
            self.sent = arrays.by_module_and_goal(log["sent"])
        elif has_run:
            plan = arrays.plan
            recall_rests(arrays.tables.directory, work.directory, plan.directory, log.directory)
            self.rests = arrays.by_module_and_goal(log["rests"])
            # By the names of kernels/state.py.
            self.plan: dict[str, list[float]] = {n: plan[n][:, 0].tolist() for n in LONE_PLAN}
        self.after = arrays.by_module_and_goal(arrays.state["activation"])
