"""Many agents with one network, stepped together."""

import operator
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ebnlang.engine import machine
from ebnlang.engine.crowd_arrays import CrowdArrays, by_agent
from ebnlang.engine.crowd_threads import Stepper
from ebnlang.engine.errors import BadValueError, RefusalError, checked_outcomes, out_of_range
from ebnlang.engine.kernels import step_crowd, trust
from ebnlang.engine.mind import Mind
from ebnlang.engine.snapshot import from_plain, to_plain
from ebnlang.engine.spellings import Spellings
from ebnlang.engine.state_names import VERSION, version_of
from ebnlang.link.network import Network
from ebnlang.source.wording import too_new

# Values are checked this many rows at a time, since one may be too short for vectors to pay.
ROWS_CHECKED_AT_ONCE = 32

MOST_THREADS = 256

PICKLE_FORMAT = "ebnlang-crowd"


class Crowd:
    """`size` agents, each of which selects just as a Mind would.

    A step uses up to `threads` threads (by default, one for each core), with the same results for
    any number.
    """

    __module__ = "ebnlang"  # so that a pickle names only what is public
    # Our own attributes are slots, so that a pickle can tell them from those of a subclass.
    __slots__ = (
        *("__dict__", "__weakref__"),
        *("_threads", "_state", "_stepper", "_bounds", "_modules"),
    )

    def __init__(self, network: Network, size: int, *, threads: int | None = None) -> None:
        size = _checked_count("size", size, 0)
        wanted = machine.cores() if threads is None else _checked_count("threads", threads, 1)
        self._threads = min(wanted, MOST_THREADS)
        self._use(CrowdArrays(network, size))

    def _use(self, arrays: CrowdArrays) -> None:
        slots = arrays.tables["slots"][: len(arrays.network.inputs)]
        bounds = [np.tile(slots[end], ROWS_CHECKED_AT_ONCE) for end in ("least", "greatest")]
        modules = Spellings("module", (module.name for module in arrays.network.modules))
        stepper = Stepper(arrays.tables, arrays.reached, self._threads)
        # All at the end, so that a failure above changes nothing.
        self._state, self._stepper, self._bounds, self._modules = arrays, stepper, bounds, modules

    @property
    def network(self) -> Network:
        return self._state.network

    def __len__(self) -> int:
        return self._state.size

    def step(
        self,
        values: ArrayLike,
        agents: ArrayLike | None = None,
        out: NDArray[np.bool_] | None = None,
    ) -> NDArray[np.bool_]:
        """Run one cycle, and return who selected what, as booleans by agent and module.

        `values` has a column for each of `network.inputs`. With `agents`, only those are stepped,
        and `values` and the result have a row for each of them, in their order. A bad argument
        raises ValueError and changes nothing.
        """
        chosen = None if agents is None else checked_indices(agents, self._state.size)
        if chosen is not None:
            _check_distinct(chosen)
        rows = self._state.size if chosen is None else len(chosen)
        table = self._checked_values(values, rows, chosen)
        shape = rows, len(self._state.network.modules)
        if out is None:
            out = np.empty(shape, np.bool_)
        else:
            _check_out(out, shape)
        direct = out.flags.c_contiguous and not np.may_share_memory(out, table)
        target = out if direct else np.empty(shape, np.bool_)
        self._stepper.run(self._state.bundle, table, target, chosen)
        if not direct:
            out[:] = target
        return out

    def report(self, agent: ArrayLike, module: str, worked: ArrayLike) -> None:
        """As `Mind.report`, for one agent or for several: all with one outcome, or each its own."""
        index = self._modules.number(module)
        chosen = checked_indices(np.atleast_1d(agent), self._state.size)
        outcomes = checked_outcomes(worked, len(chosen))
        tables, state = self._state.tables.directory, self._state.bundle.directory
        trust.report(tables, state, chosen, index, outcomes)

    def reset(self, agents: ArrayLike | None = None) -> None:
        """Make some agents, or all, forget everything."""
        self._state.reset(None if agents is None else checked_indices(agents, self._state.size))

    def adopt(self, network: Network) -> None:
        """As `Mind.adopt`, for every agent. `step` then takes the new network's columns."""
        self._use(self._state.adopting(network))

    def resize(self, size: int) -> None:
        """Keep the first `size` agents, or add fresh ones to make that many."""
        self._state.resize(_checked_count("size", size, 0))

    def mind(self, agent: int) -> Mind:
        """A mind with a copy of that agent's state."""
        mind = Mind(self._state.network)
        mind.restore(Crowd.snapshot(self, agent))
        return mind

    def snapshot(self, agent: int) -> dict[str, Any]:
        """That agent's state, just as `Mind.snapshot` gives it."""
        index = _checked_agent(agent, self._state.size)
        return to_plain(self._state.read(index), self._state.layout)

    def restore(self, agent: int, snapshot: Mapping[str, Any]) -> None:
        """Give that agent the state in a snapshot, of a mind or of any agent."""
        index = _checked_agent(agent, self._state.size)
        self._state.write(index, from_plain(snapshot, self._state.layout))

    def __getstate__(self) -> dict[str, Any]:
        """The state has a row for each agent, so that it does not depend on the kernels' layout."""
        rows = self._state.by_agent()
        return {
            "format": PICKLE_FORMAT,
            "version": version_of(rows),
            "network": self._state.network,
            "size": self._state.size,
            "threads": self._threads,
            "state": rows,
            "attributes": vars(self),
        }

    def __setstate__(self, stored: dict[str, Any]) -> None:
        if "format" not in stored:
            stored = _from_first_release(stored)
        if stored["version"] > VERSION:
            raise RefusalError(too_new("this crowd", stored["version"], VERSION))
        Crowd.__init__(self, stored["network"], stored["size"], threads=stored["threads"])
        state = {name: rows.T for name, rows in stored["state"].items()}
        self._state.write(np.arange(self._state.size), state)
        vars(self).update(stored["attributes"])

    def _checked_values(
        self, values: ArrayLike, rows: int, agents: NDArray[np.intp] | None
    ) -> NDArray[np.float64]:
        inputs = self._state.network.inputs
        given = np.asarray(values)
        if given.dtype.kind not in "biuf":
            raise RefusalError(f"values must be numbers, not {given.dtype}")
        if given.shape != (rows, len(inputs)):
            raise RefusalError(
                f"values must have the shape {rows, len(inputs)}, a row for each agent that is "
                f"stepped and a column for each input, not {given.shape}"
            )
        table: NDArray[np.float64] = np.require(given, np.float64, ["C", "A"]).view()
        table.flags.writeable = False  # or numba would compile once for each kind of array
        fault = step_crowd.first_outside(table.ravel(), *self._bounds)
        if fault != step_crowd.ALL_INSIDE:
            row, slot = divmod(fault, len(inputs))
            agent = row if agents is None else int(agents[row])
            raise BadValueError(agent, slot, out_of_range(inputs[slot], table[row, slot]))
        return table


def _from_first_release(attributes: dict[str, Any]) -> dict[str, Any]:
    """That release pickled a crowd's attributes as they were."""
    own = (
        "network size threads state tables bounds blocks work_of_an_agent share steps free_benches"
    )
    stored = {name: attributes.pop(f"_{name}") for name in own.split()}
    rows = {n: by_agent(stored["state"][n], stored["size"]) for n in ("activation", "idle", "held")}
    return stored | {"version": 1, "state": rows, "attributes": attributes}


def checked_indices(agents: ArrayLike, size: int) -> NDArray[np.intp]:
    given = np.array(agents)  # a copy, which no other thread or process can change once checked
    if given.dtype == np.bool_ and given.shape == (size,):
        return np.flatnonzero(given)
    if given.ndim != 1 or (given.size and given.dtype.kind not in "iu"):
        raise RefusalError(f"agents must be a list of indices, or {size} booleans")
    outside = (given < 0) | (given >= size)
    if outside.any():
        raise RefusalError(f"there is no agent {given[outside][0]} in a crowd of {size}")
    return given.astype(np.intp, copy=False)


def _checked_agent(agent: Any, size: int) -> int:
    if isinstance(agent, bool):
        raise RefusalError(f"agent must be an index, not {agent}")
    if (index := _checked_count("agent", agent, 0)) >= size:
        raise RefusalError(f"there is no agent {index} in a crowd of {size}")
    return index


def _checked_count(name: str, value: Any, least: int) -> int:
    try:
        if operator.index(value) >= least:
            return operator.index(value)
    except TypeError:
        pass
    raise RefusalError(f"{name} must be a whole number, {least} or more, not {value!r}")


def _check_distinct(agents: NDArray[np.intp]) -> None:
    if not (agents[1:] > agents[:-1]).all():
        ordered = np.sort(agents)
        if len(repeated := ordered[1:][ordered[1:] == ordered[:-1]]):
            raise RefusalError(f"agent {repeated[0]} is listed twice")


def _check_out(out: object, shape: tuple[int, int]) -> None:
    if not isinstance(out, np.ndarray) or out.dtype != np.bool_ or out.shape != shape:
        raise RefusalError(f"out must be an array of booleans with the shape {shape}")
    if not out.flags.writeable:
        raise RefusalError("out is read-only")
