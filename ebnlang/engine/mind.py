"""One agent's mind, for any game loop."""

import struct
from collections.abc import Mapping
from itertools import compress
from typing import Any, overload

import numpy as np

from ebnlang.engine.errors import RefusalError
from ebnlang.engine.explain.cycle import Cycle, by_module_and_goal
from ebnlang.engine.explain.explainer import Explainer
from ebnlang.engine.explain.records import CycleExplanation, Explanation
from ebnlang.engine.inputs import Spellings, out_of_range
from ebnlang.engine.kernels import lone
from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.memory import new_state, new_work
from ebnlang.engine.kernels.selection import IDLE_LIMIT
from ebnlang.engine.kernels.tables import LANES, TABLES
from ebnlang.engine.layout import layout_of, slot_names
from ebnlang.engine.snapshot import NamedState, from_plain, to_plain
from ebnlang.link.network import Network
from ebnlang.source.names import fold


class Mind:
    """Selects modules, one cycle for each call of `step`. Two minds share nothing."""

    def __init__(self, network: Network) -> None:
        self._take_up(network)

    def _take_up(self, network: Network) -> None:
        arrays, slots = layout_of(network), slot_names(network)
        modules = len(network.modules)
        self._network = network
        self._names = tuple(module.name for module in network.modules)
        self._columns = -(-len(network.goals) // LANES)
        self._tables = Bundle(TABLES, arrays)
        self._state = new_state(self._tables, 1, self._columns)
        self._work = new_work(self._tables)
        lengths = dict.fromkeys(lone.LOG, modules)
        lengths |= {"values": len(slots), "before": self._columns * modules}
        lengths |= {"was_idle": len(self._tables["resources"])}
        self._log = Bundle.of_zeros(lone.LOG, **lengths)
        bundles = self._tables, self._state, self._work, self._log
        self._directories = tuple(bundle.directory for bundle in bundles)
        self._slots = Spellings("input", slots)
        self._nothing_given = dict.fromkeys(slots, lone.NOT_GIVEN)
        self._pack = struct.Struct(f"{len(slots)}d").pack_into
        self._values = self._log["values"].data
        self._selected = self._log["selected"].data
        self._stepped = False
        self._explainer: Explainer | None = None

    @property
    def network(self) -> Network:
        return self._network

    def step(self, inputs: Mapping[str, float]) -> tuple[str, ...]:
        """Run one cycle, and return the names of the selected modules in declaration order.

        An input that is left out makes nothing true. A bad name or value raises ValueError and
        changes nothing.
        """
        values = {**self._nothing_given, **inputs}
        try:
            # A name that is not a slot makes one value too many.
            self._pack(self._values, 0, *values.values())
        except (struct.error, OverflowError):
            values = self._nothing_given | self._respelt(inputs)
            self._pack(self._values, 0, *values.values())
        fault = lone.step(*self._directories)
        if fault != lone.STEPPED:
            raise RefusalError(out_of_range(*list(values.items())[fault]))
        self._stepped = True
        return tuple(compress(self._names, self._selected))

    def _respelt(self, inputs: Mapping[str, float]) -> dict[str, float]:
        values = {}
        for written, value in inputs.items():
            name = self._slots[written]
            if name in values:
                raise RefusalError(f"{name} is given twice, once as {written}")
            try:
                struct.pack("d", value)
            except (struct.error, OverflowError):
                raise RefusalError(f"{name} must be a number, not {value!r:.40}") from None
            values[name] = value
        return values

    @property
    def activation(self) -> dict[str, float]:
        """Each module's activation, summed over the goals."""
        return dict(zip(self._names, self._work["total"][:, 0].tolist(), strict=True))

    @overload
    def explain(self, module: str) -> Explanation: ...

    @overload
    def explain(self, module: None = None) -> CycleExplanation: ...

    def explain(self, module: str | None = None) -> Explanation | CycleExplanation:
        """Why a module ran in the last cycle or did not; with no name, every module at once."""
        if self._explainer is None:
            self._explainer = Explainer(self._network, self._tables)
        cycle = Cycle(self._state, self._work, self._log, self._stepped)
        if module is None:
            return self._explainer.explain_all(cycle)
        return self._explainer.explain(cycle, module)

    def reset(self) -> None:
        """Forget everything, as a new mind."""
        self._set_state(NamedState({}, {}, {}, []))

    def adopt(self, network: Network) -> None:
        """Go on with another network, keeping the state of whatever keeps its name."""
        state = self._named_state()
        self._take_up(network)
        self._set_state(state)

    def snapshot(self) -> dict[str, Any]:
        """The whole state, as plain, versioned data that JSON can hold."""
        return to_plain(self._named_state())

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        """Return to a snapshot. One that does not fit raises ValueError and changes nothing."""
        self._set_state(from_plain(snapshot, self._network))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._network,), self.snapshot()

    def __setstate__(self, snapshot: Mapping[str, Any]) -> None:
        self.restore(snapshot)

    def _resource_names(self) -> tuple[list[str], list[str]]:
        """The declared resources, and the modules that have a private one."""
        declared = [resource.name for resource in self._network.resources]
        return declared, [module.name for module in self._network.modules if not module.uses]

    def _named_state(self) -> NamedState:
        goals = [goal.name for goal in self._network.goals]
        shares = by_module_and_goal(
            self._state["activation"], len(self._names), len(goals)
        ).tolist()
        declared, private = self._resource_names()
        idle = self._state["idle"][:, 0].tolist()
        return NamedState(
            {
                name: dict(zip(goals, row, strict=True))
                for name, row in zip(self._names, shares, strict=True)
            },
            dict(zip(declared, idle[: len(declared)], strict=True)),
            dict(zip(private, idle[len(declared) :], strict=True)),
            list(compress(self._names, self._selected)),
        )

    def _set_state(self, state: NamedState) -> None:
        """Whatever `state` does not name starts from nothing."""

        def in_order(table: Mapping[str, Any], names: Any, otherwise: Any) -> list[Any]:
            folded = {fold(name): value for name, value in table.items()}
            return [folded.get(fold(name), otherwise) for name in names]

        goals = [goal.name for goal in self._network.goals]
        shares = np.zeros((len(self._names), self._columns * LANES))
        for index, row in enumerate(in_order(state.activation, self._names, None)):
            if row:
                shares[index, : len(goals)] = in_order(row, goals, 0.0)
        by_column = shares.reshape(-1, self._columns, LANES).swapaxes(0, 1)
        self._state["activation"][:] = by_column.reshape(-1, LANES)
        self._work["total"][:] = shares.cumsum(axis=1)[:, -1:]  # added in the kernel's order

        declared, private = self._resource_names()
        idle = in_order(state.idle, declared, 0) + in_order(state.private_idle, private, 0)
        self._state["idle"][:] = [[min(cycles, IDLE_LIMIT)] for cycles in idle]
        self._log["selected"][:] = in_order(dict.fromkeys(state.selected, 1), self._names, 0)
        self._state["held"][:] = self._log["selected"][:, None]
        self._log["since_run"][:] = self._log["period"][:] = 0
        self._stepped = False
