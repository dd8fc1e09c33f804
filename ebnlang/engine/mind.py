"""One agent's mind, for any game loop."""

import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import compress
from typing import Any, Literal, Protocol, overload

import numpy as np

from ebnlang.engine.errors import RefusalError, checked_outcomes, not_a_number, out_of_range
from ebnlang.engine.explain.explainer import Explainer
from ebnlang.engine.explain.records import CycleExplanation, Explanation
from ebnlang.engine.kernels import step_mind, trust
from ebnlang.engine.kernels.tables import LANES
from ebnlang.engine.lowering import numbered
from ebnlang.engine.mind_arrays import MindArrays
from ebnlang.engine.snapshot import from_plain, to_plain
from ebnlang.engine.spellings import Spellings
from ebnlang.engine.state_names import Carrier, StateArrays
from ebnlang.link.network import Network
from ebnlang.source.names import term_key

# A lone mind keeps the same state in every lane.
_EVERY_LANE = np.arange(LANES)
_OUTCOMES = {worked: np.full(LANES, worked) for worked in (False, True)}
_MOVED_BY_OUTCOMES = ("trust", "nearest", "cooling")


class Listener(Protocol):
    """Is told of all that changes a mind. `observe` attaches one."""

    observer: object

    def before_step(self, stepper: Any) -> None: ...
    def stepped(self, inputs: dict[str, float], selected: Sequence[str]) -> None: ...
    def acted(self, states: dict[str, str], time: float) -> None: ...
    def reported(self, module: str, worked: bool) -> None: ...
    def state_replaced(self, is_reset: bool) -> None: ...


class Mind:
    """Selects modules, one cycle for each call of `step`. Two minds share nothing.

    With `unknown="ignore"`, a name that is no input of the network is skipped, and is no error.
    """

    __module__ = "ebnlang"  # so that a pickle names only what is public

    def __init__(self, network: Network, *, unknown: Literal["error", "ignore"] = "error") -> None:
        self._ignores_unknown = _is_ignore(unknown)
        self._excused: set[str] = set()  # the keys of unknown names that are always skipped
        self._listener: Listener | None = None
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
        self._heeds_outcomes = any(len(arrays.state[each]) for each in _MOVED_BY_OUTCOMES)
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
        if listener := self._listener:
            listener.before_step(self)
        names = [*inputs]
        if names != self._expected:
            self._expect(names)
        try:
            self._pack(self._values, 0, *inputs.values())
        except (struct.error, OverflowError):
            taken = {name: value for name, value in inputs.items() if name in self._taken}
            raise RefusalError(not_a_number(taken)) from None
        count = step_mind.step(*self._arguments)
        if count < 0:
            raise RefusalError(out_of_range(self._taken[~count], self._values[~count]))
        self._stepped = True
        selected = tuple(map(self._name_of, self._winners[:count]))
        if listener:
            listener.stepped(dict(zip(self._spelt, self._values, strict=False)), selected)
        return selected

    def _expect(self, names: list[str]) -> None:
        """Work out where these values go. Most games give the same names in every cycle."""
        is_known = [*map(self._takes, names)] if self._ignores_unknown or self._excused else []
        taken = names if all(is_known) else [*compress(names, is_known)]
        try:
            slots = [self._slots[name] for name in taken]
            self._spelt = taken
        except KeyError:
            self._spelt = self._spellings.each_once(taken)
            slots = [self._slots[name] for name in self._spelt]
        arrays = self._arrays
        arrays.log["slots"][: len(slots)] = slots
        pack = struct.Struct(f"{len(slots)}d").pack_into
        self._pack = pack if taken is names else _packing_only(is_known, pack)
        # The arguments are bare addresses, so what they point to is kept alive beside them.
        self._arguments, self._pointed_to = (*arrays.directories, len(slots)), arrays
        self._expected, self._taken = names, taken

    def _takes(self, name: object) -> bool:
        if name in self._spellings:
            return True
        return not (
            self._ignores_unknown or (isinstance(name, str) and term_key(name) in self._excused)
        )

    def _excuse(self, names: Iterable[str]) -> None:
        self._excused.update(map(term_key, names))

    def report(self, module: str, worked: bool) -> None:
        """Give the outcome of a run. It moves the trust in that module, and starts any cooldown."""
        index = self._modules.number(module)
        if not isinstance(worked, bool):
            worked = bool(checked_outcomes(worked, 1)[0])
        if self._heeds_outcomes:
            tables, state = self._arrays.tables.directory, self._arrays.state.directory
            trust.report(tables, state, _EVERY_LANE, index, _OUTCOMES[worked])
        if self._listener:
            self._listener.reported(self._name_of(index), worked)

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
        cycle = self._arrays.last_cycle(self._stepped)
        if module is None:
            return self._explainer.explain_all(cycle)
        return self._explainer.explain(cycle, module)

    def reset(self) -> None:
        """Forget everything, as a new mind."""
        self._set_state(self._arrays.layout.fresh(), is_reset=True)

    def adopt(self, network: Network) -> None:
        """Go on with another network, keeping the state of whatever keeps its name."""
        arrays = MindArrays(network)
        state = arrays.layout.fresh()
        Carrier(self._arrays.layout, arrays.layout).carry(self._arrays.read(), state)
        arrays.write(state)
        self._use(network, arrays)
        if self._listener:
            self._listener.state_replaced(is_reset=False)

    def snapshot(self) -> dict[str, Any]:
        """The whole state, as plain, versioned data that JSON can hold."""
        return to_plain(self._arrays.read(), self._arrays.layout)

    def restore(self, snapshot: Mapping[str, Any]) -> None:
        """Return to a snapshot. One that does not fit raises ValueError and changes nothing."""
        self._set_state(from_plain(snapshot, self._arrays.layout))

    def __reduce__(self) -> tuple[Any, ...]:
        stored = self.snapshot()
        if self._ignores_unknown:
            stored = stored | {"unknown": "ignore"}
        return type(self), (self._network,), stored

    def __setstate__(self, stored: Mapping[str, Any]) -> None:
        self._ignores_unknown = _is_ignore(stored.get("unknown", "error"))
        self.restore(stored)

    def _set_state(self, state: StateArrays, is_reset: bool = False) -> None:
        self._arrays.write(state)
        self._stepped = False
        if self._listener:
            self._listener.state_replaced(is_reset)


def _is_ignore(unknown: object) -> bool:
    if not isinstance(unknown, str) or unknown not in ("error", "ignore"):
        raise RefusalError(f'unknown must be "error" or "ignore", not {unknown!r}')
    return unknown == "ignore"


def _packing_only(wanted: list[bool], pack: Callable[..., None]) -> Callable[..., None]:
    """Values are skipped in here, so that a step with none to skip does no more work."""
    return lambda buffer, offset, *values: pack(buffer, offset, *compress(values, wanted))
