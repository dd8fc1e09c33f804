"""The arrays of one mind, and how its state and its last cycle are read out of them."""

import math
from collections.abc import Iterable, Mapping
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.state import FRESH, LONE_PLAN, new_plan, new_state, new_work
from ebnlang.engine.kernels.step_mind import LOG, recall_rests, recall_sent
from ebnlang.engine.kernels.tables import CYCLES_LIMIT, LANES, TABLES
from ebnlang.engine.lowering import tables_of
from ebnlang.engine.snapshot import NamedState
from ebnlang.link.network import Network
from ebnlang.source.names import fold


class MindArrays:
    def __init__(self, network: Network) -> None:
        self.tables = Bundle(TABLES, tables_of(network))
        self.modules = tuple(module.name for module in network.modules)
        self._goals = [goal.name for goal in network.goals]
        self._resources = [resource.name for resource in network.resources]
        self._with_private_resource = [each.name for each in network.modules if not each.uses]
        self._columns = -(-len(self._goals) // LANES)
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

    def by_module_and_goal(self, rows: NDArray[np.float64]) -> list[list[float]]:
        """Rows whose lanes are goals, as a plain table."""
        wide = rows.reshape(self._columns, -1, LANES).swapaxes(0, 1).reshape(len(self.modules), -1)
        table: list[list[float]] = wide[:, : len(self._goals)].tolist()
        return table

    def named_state(self) -> NamedState:
        shares = zip(self.modules, self.by_module_and_goal(self.state["activation"]), strict=True)
        idle, declared = self.state["idle"][:, 0].tolist(), len(self._resources)
        failing, pursued = (self._by_name(each, self.modules) for each in ("failing", "pursued"))
        nearest = self._by_name("nearest", self._goals)
        return NamedState(
            {name: dict(zip(self._goals, row, strict=True)) for name, row in shares},
            dict(zip(self._resources, idle[:declared], strict=True)),
            dict(zip(self._with_private_resource, idle[declared:], strict=True)),
            list(compress(self.modules, self.state["held"][:, 0])),
            self._by_name("trust", self.modules),
            {name: cycles for name, cycles in failing.items() if cycles},
            self._by_name("weariness", self.modules),
            {name: self._goals[number - 1] for name, number in pursued.items() if number},
            {name: distance for name, distance in nearest.items() if distance < math.inf},
            self._by_name("peak", self._goals),
        )

    def _by_name(self, array: str, names: Iterable[str]) -> dict[str, Any]:
        """Empty if this network has no use for that array."""
        return dict(zip(names, self.state[array][:, 0].tolist(), strict=False))

    def set_state(self, state: NamedState) -> None:
        """Whatever `state` does not name starts from nothing."""
        shares = np.zeros((len(self.modules), self._columns * LANES))
        for index, row in enumerate(_in_order(state.activation, self.modules)):
            if row:
                shares[index, : len(self._goals)] = _in_order(row, self._goals)
        by_column = shares.reshape(-1, self._columns, LANES).swapaxes(0, 1)
        self.state["activation"][:] = by_column.reshape(-1, LANES)
        self.work["total"][:] = shares.cumsum(axis=1)[:, -1:]  # added in the kernel's order

        idle = _in_order(state.idle, self._resources)
        idle += _in_order(state.private_idle, self._with_private_resource)
        self.state["idle"][:] = [[min(cycles, CYCLES_LIMIT)] for cycles in idle]
        self.log["selected"][:] = _in_order(dict.fromkeys(state.selected, 1), self.modules)
        self.state["held"][:] = self.log["selected"][:, None]
        self.log["since_run"][:] = self.log["period"][:] = 0

        goals = {fold(name): number for number, name in enumerate(self._goals, 1)}
        for array, table, names in (
            ("trust", state.trust, self.modules),
            ("failing", {m: min(n, CYCLES_LIMIT) for m, n in state.failing.items()}, self.modules),
            ("weariness", state.weariness, self.modules),
            ("pursued", {m: goals.get(fold(g), 0) for m, g in state.pursued.items()}, self.modules),
            ("nearest", state.nearest, self._goals),
            ("peak", state.peak, self._goals),
        ):
            if len(self.state[array]):
                self.state[array].T[:] = _in_order(table, names, FRESH.get(array, 0))


def _in_order(table: Mapping[str, Any], names: Iterable[str], default: float = 0) -> list[Any]:
    folded = {fold(name): value for name, value in table.items()}
    return [folded.get(fold(name), default) for name in names]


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
