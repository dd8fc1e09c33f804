"""One agent's mind, for any game loop."""

import struct
from collections.abc import Mapping
from typing import Any, overload

import numpy as np

from ebnlang.engine.errors import (
    RefusalError,
    Spellings,
    checked_outcomes,
    not_a_number,
    out_of_range,
)
from ebnlang.engine.explain.explainer import Explainer
from ebnlang.engine.explain.records import CycleExplanation, Explanation
from ebnlang.engine.kernels import step_mind, trust
from ebnlang.engine.kernels.tables import LANES
from ebnlang.engine.lowering import numbered
from ebnlang.engine.mind_arrays import Cycle, MindArrays
from ebnlang.engine.snapshot import NamedState, from_plain, to_plain
from ebnlang.link.network import Network

# A lone mind keeps the same state in every lane.
_EVERY_LANE = np.arange(LANES)
_OUTCOMES = {worked: np.full(LANES, worked) for worked in (False, True)}


class Mind:
    """Selects modules, one cycle for each call of `step`. Two minds share nothing."""

    __module__ = "ebnlang"  # so that a pickle names only what is public

    def __init__(self, network: Network) -> None:
        self._use(network, MindArrays(network))

    def _use(self, network: Network, arrays: MindArrays) -> None:
        self._network = network
        self._arrays = arrays
        self._name_of = [*arrays.modules].__getitem__
        self._values = arrays.log["values"].data
        self._winners = arrays.log["winners"].data
        self._slots = numbered(network.givable)
        self._spellings = Spellings("input", self._slots)
        self._modules = Spellings("module", arrays.modules)
        self._heeds_outcomes = network.parameters.learning > 0 or network.parameters.is_planned
        self._stepped = False
        self._explainer: Explainer | None = None
        self._expect([])

    @property
    def network(self) -> Network:
        return self._network

    def step(self, inputs: Mapping[str, float]) -> tuple[str, ...]:
        """Run one cycle, and return the names of the selected modules in declaration order.

        An input that is left out makes nothing true. A bad name or value raises ValueError and
        changes nothing.
        """
        names = [*inputs]
        if names != self._expected:
            self._expect(names)
        try:
            self._pack(self._values, 0, *inputs.values())
        except (struct.error, OverflowError):
            raise RefusalError(not_a_number(inputs)) from None
        count = step_mind.step(*self._arguments)
        if count < 0:
            raise RefusalError(out_of_range(names[~count], self._values[~count]))
        self._stepped = True
        return tuple(map(self._name_of, self._winners[:count]))

    def _expect(self, names: list[str]) -> None:
        """Work out where these values go. Most games give the same names in every cycle."""
        try:
            slots = [self._slots[name] for name in names]
        except KeyError:
            slots = [self._slots[name] for name in self._spellings.each_once(names)]
        arrays = self._arrays
        arrays.log["slots"][: len(slots)] = slots
        self._pack = struct.Struct(f"{len(slots)}d").pack_into
        # The arguments are bare addresses, so what they point to is kept alive beside them.
        self._arguments, self._pointed_to = (*arrays.directories, len(slots)), arrays
        self._expected = names

    def report(self, module: str, worked: bool) -> None:
        """Give the outcome of a run. With `Learning` above 0, it moves the trust in that module."""
        index = self._modules.number(module)
        if not isinstance(worked, bool):
            worked = bool(checked_outcomes(worked, 1)[0])
        if self._heeds_outcomes:
            tables, state = self._arrays.tables.directory, self._arrays.state.directory
            trust.report(tables, state, _EVERY_LANE, index, _OUTCOMES[worked])

    @property
    def activation(self) -> dict[str, float]:
        """Each module's activation, summed over the goals."""
        totals = self._arrays.work["total"][:, 0].tolist()
        return dict(zip(self._arrays.modules, totals, strict=True))

    @overload
    def explain(self, module: str) -> Explanation: ...

    @overload
    def explain(self, module: None = None) -> CycleExplanation: ...

    def explain(self, module: str | None = None) -> Explanation | CycleExplanation:
        """Why a module ran in the last cycle or did not; with no name, every module at once."""
        if self._explainer is None:
            self._explainer = Explainer(self._network, self._arrays.tables)
        cycle = Cycle(self._arrays, self._stepped)
        if module is None:
            return self._explainer.explain_all(cycle)
        return self._explainer.explain(cycle, module)

    def reset(self) -> None:
        """Forget everything, as a new mind."""
        self._set_state(NamedState({}, {}, {}, []))

    def adopt(self, network: Network) -> None:
        """Go on with another network, keeping the state of whatever keeps its name."""
        arrays = MindArrays(network)
        arrays.set_state(self._arrays.named_state())
        self._use(network, arrays)

    def snapshot(self) -> dict[str, Any]:
        """The whole state, as plain, versioned data that JSON can hold."""
        return to_plain(self._arrays.named_state())

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        """Return to a snapshot. One that does not fit raises ValueError and changes nothing."""
        self._set_state(from_plain(snapshot, self._network))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._network,), self.snapshot()

    def __setstate__(self, snapshot: Mapping[str, Any]) -> None:
        self.restore(snapshot)

    def _set_state(self, state: NamedState) -> None:
        self._arrays.set_state(state)
        self._stepped = False
