"""The arrays of one mind, and how its state and its last cycle are read out of them."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.state import MIND_PLAN, STATE, new_plan, new_state, new_work
from ebnlang.engine.kernels.step_mind import LOG, recompute_rests, recompute_sent
from ebnlang.engine.kernels.tables import LANES, TABLES, blocks_for
from ebnlang.engine.lowering import tables_of
from ebnlang.engine.state_names import Layout, StateArrays
from ebnlang.link.network import Network

# What one cycle, or a batch of them, left behind: by the names of CycleNumbers' attributes.
Numbers = dict[str, NDArray[Any]]

_IN_THE_FIRST_LANE = (
    *("given", "truth", "settings", "importance"),
    *("executability", "threshold", "cooling", "trust"),
)
_LOGGED = ("selected", "was_selected", "was_idle", "period", "since_run", "before")
_BY_GOAL = ("before", "after", "sent", "rests")


class MindArrays:
    def __init__(self, network: Network) -> None:
        self.tables = Bundle(TABLES, tables_of(network))
        self.modules = tuple(module.name for module in network.modules)
        self._network, self._goals = network, len(network.goals)
        self._columns = blocks_for(self._goals)
        self.state = new_state(self.tables, 1, self._columns)
        self.work = new_work(self.tables)
        self.plan = new_plan(self.tables, MIND_PLAN)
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

    @cached_property
    def cycle_views(self) -> Numbers:
        """Where a cycle leaves its numbers, by the names that a CycleNumbers gives them."""
        names = {name: name for name in _IN_THE_FIRST_LANE}
        names |= {"moods": "mood_weight", "activation": "total"}
        views = {name: self.work[source][:, 0] for name, source in names.items()}
        views |= {name: self.log[name] for name in (*_LOGGED, "rests" if self.plan else "sent")}
        return views | {"turn": self.work["turn"], "after": self.state["activation"]}

    def recompute(self) -> None:
        """Work out what only an explanation needs."""
        tables, _, work, plan, log = self.directories
        if self.plan:
            recompute_rests(tables, work, plan, log)
        else:
            recompute_sent(tables, work, log)

    def last_cycle(self, has_run: bool) -> "CycleNumbers":
        if has_run:
            self.recompute()
        cycle = CycleNumbers(self.by_module_and_goal(self.cycle_views), has_run)
        if not has_run and len(self.state["trust"]):
            cycle.trust = self.state["trust"][:, 0].tolist()
        if has_run and self.plan:
            cycle.plan = {name: self.plan[name][:, 0].tolist() for name in MIND_PLAN}
        return cycle

    def by_module_and_goal(self, numbers: Numbers) -> Numbers:
        """With plain tables in place of the rows whose lanes are goals, in one cycle or many."""
        tables = (name for name in _BY_GOAL if name in numbers)
        return numbers | {n: self._by_goal_and_module(numbers[n]).swapaxes(-1, -2) for n in tables}

    def _by_goal_and_module(self, rows: NDArray[np.float64]) -> NDArray[np.float64]:
        cycles, modules = rows.shape[:-2], len(self.modules)
        by_lane = rows.reshape(*cycles, self._columns, modules, LANES).swapaxes(-1, -2)
        return by_lane.reshape(*cycles, self._columns * LANES, modules)[..., : self._goals, :]

    def read(self) -> StateArrays:
        """The arrays that the network uses, in the form of one agent of a crowd."""
        state = {name: self.state[name][:, 0] for name in STATE if len(self.state[name])}
        return state | {"activation": self._by_goal_and_module(self.state["activation"]).ravel()}

    def write(self, state: StateArrays) -> None:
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


class CycleNumbers:
    """The numbers of the last cycle, as lists by the index of each module, goal and so on."""

    given: list[float]
    truth: list[float]
    moods: list[float]
    settings: list[float]
    importance: list[float]
    activation: list[float]
    executability: list[float]
    threshold: list[float]
    cooling: list[float]
    trust: list[float]
    turn: list[int]
    selected: list[int]
    was_selected: list[int]
    was_idle: list[int]
    period: list[int]
    since_run: list[int]
    # By module and goal.
    before: list[list[float]]
    after: list[list[float]]
    sent: list[list[float]]  # under `local`
    rests: list[list[float]]  # under `planned`, as is the next
    plan: dict[str, list[float]]  # by the names of kernels/state.py

    def __init__(self, numbers: Numbers, has_run: bool = True) -> None:
        self.has_run = has_run  # if not, only the activations mean anything
        for name, values in numbers.items():
            setattr(self, name, values.tolist())
