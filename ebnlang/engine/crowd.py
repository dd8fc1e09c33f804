"""Many agents with one network, stepped together."""

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ebnlang.engine import machine
from ebnlang.engine.errors import (
    BadValueError,
    RefusalError,
    Spellings,
    checked_outcomes,
    out_of_range,
)
from ebnlang.engine.kernels import step_crowd, trust
from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.state import FRESH, PLAN, STATE, new_plan, new_state, new_work
from ebnlang.engine.kernels.tables import LANES, TABLES
from ebnlang.engine.lowering import tables_of
from ebnlang.link.network import Network
from ebnlang.source.wording import too_new

# Work is counted in activations. Waking a thread costs about as much as stepping this many.
WORK_FOR_A_THREAD = 50_000
# Threads take this much at a time: little enough to finish together, and enough not to collide.
WORK_IN_A_SHARE = 10_000
# The caller spins while the others finish. This many take as long as sleeping and being woken.
CALLER_SPINS = 20_000
# Another thread spins for this long after a step, in case the next comes at once.
HELPER_SPINS = 75_000
# A row may be too short for vector instructions to pay.
ROWS_CHECKED_AT_ONCE = 32

PICKLE_FORMAT = "ebnlang-crowd"
PICKLE_VERSION = 2
# Version 1 has only these arrays. A crowd that neither learns nor plans is still written as that.
_FIRST_ARRAYS = ("activation", "idle", "held")

_EVERYONE = np.zeros(0, np.intp)
_GIGABYTE = 10**9


class Crowd:
    """`size` agents, each of which selects just as a Mind would.

    A step uses up to `threads` threads (by default, one for each core), with the same results for
    any number.
    """

    __module__ = "ebnlang"  # so that a pickle names only what is public
    # Our own attributes are slots, so that a pickle can tell them from those of a subclass.
    __slots__ = (
        *("__dict__", "__weakref__", "_network", "_size", "_threads", "_tables", "_bounds"),
        *("_blocks", "_state", "_work_of_an_agent", "_share", "_steps", "_free_scratch"),
        "_modules",
    )

    def __init__(self, network: Network, size: int, *, threads: int | None = None) -> None:
        self._network = network
        self._size = _checked_count("size", size, 0)
        wanted = machine.cores() if threads is None else _checked_count("threads", threads, 1)
        self._threads = min(wanted, machine.MOST_THREADS)
        self._tables = Bundle(TABLES, tables_of(network))
        slots = self._tables["slots"][: len(network.inputs)]
        self._bounds = [np.tile(slots[end], ROWS_CHECKED_AT_ONCE) for end in ("least", "greatest")]
        self._blocks = -(-self._size // LANES)
        self._state = self._allocate()
        self._work_of_an_agent = len(network.modules) * len(network.goals)
        self._share = LANES * max(1, WORK_IN_A_SHARE // (LANES * self._work_of_an_agent))
        self._steps = np.zeros(1, np.int64)
        self._free_scratch: list[tuple[Bundle, Bundle | None, Bundle]] = []
        self._modules = Spellings("module", (module.name for module in network.modules))

    def _allocate(self) -> Bundle:
        goals = len(self._network.goals)
        block = new_state(self._tables, 1, goals)
        # The system hands out untouched pages freely, and would end the process at the first step.
        needed = self._blocks * sum(block[name].nbytes for name in STATE)
        needed += self._size * (8 * len(self._network.inputs) + len(self._network.modules))
        problem = f"a crowd of {self._size:,} needs {-(-needed // _GIGABYTE):,} GB of memory"
        if (limit := machine.memory()) is not None and needed > limit:
            raise RefusalError(f"{problem}, and there is {limit / _GIGABYTE:,.1f} GB")
        try:
            return new_state(self._tables, self._blocks, goals)
        except (MemoryError, ValueError, OverflowError):
            raise RefusalError(f"{problem}, which the system refused") from None

    @property
    def network(self) -> Network:
        return self._network

    def __len__(self) -> int:
        return self._size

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
        chosen = None if agents is None else checked_indices(agents, self._size)
        if chosen is not None:
            _check_distinct(chosen)
        rows = self._size if chosen is None else len(chosen)
        table = self._checked_values(values, rows, chosen)
        shape = rows, len(self._network.modules)
        if out is None:
            out = np.empty(shape, np.bool_)
        else:
            _check_out(out, shape)
        direct = out.flags.c_contiguous and not np.may_share_memory(out, table)
        target = out if direct else np.empty(shape, np.bool_)
        self._run(table, _EVERYONE if chosen is None else chosen, target.view(np.uint8))
        if not direct:
            out[:] = target
        return out

    def report(self, agent: ArrayLike, module: str, worked: ArrayLike) -> None:
        """As `Mind.report`, for one agent or for several: all with one outcome, or each its own."""
        index = self._modules.number(module)
        chosen = checked_indices(
            np.reshape(agent, -1) if np.ndim(agent) == 0 else agent, self._size
        )
        outcomes = checked_outcomes(worked, len(chosen))
        trust.report(self._tables.directory, self._state.directory, chosen, index, outcomes)

    def reset(self, agents: ArrayLike | None = None) -> None:
        """Make some agents, or all, forget everything."""
        chosen = None if agents is None else checked_indices(agents, self._size)
        for name in self._arrays_in_use():
            if chosen is None:
                self._state[name][:] = FRESH.get(name, 0)
            elif len(chosen):
                self._lanes(name)[chosen // LANES, :, chosen % LANES] = FRESH.get(name, 0)

    def _arrays_in_use(self) -> list[str]:
        return [name for name in STATE if name in _FIRST_ARRAYS or len(self._state[name])]

    def __getstate__(self) -> dict[str, Any]:
        """The state has a row for each agent, so that it does not depend on the kernels' layout."""
        rows = {name: _by_agent(self._state[name], self._size) for name in self._arrays_in_use()}
        return {
            "format": PICKLE_FORMAT,
            "version": 1 if tuple(rows) == _FIRST_ARRAYS else PICKLE_VERSION,
            "network": self._network,
            "size": self._size,
            "threads": self._threads,
            "state": rows,
            "attributes": vars(self),
        }

    def __setstate__(self, stored: dict[str, Any]) -> None:
        if "format" not in stored:
            stored = _from_first_release(stored)
        if stored["version"] > PICKLE_VERSION:
            raise RefusalError(too_new("this crowd", stored["version"], PICKLE_VERSION))
        Crowd.__init__(self, stored["network"], stored["size"], threads=stored["threads"])
        agents = np.arange(self._size)
        for name, rows in stored["state"].items() if self._size else ():
            self._lanes(name)[agents // LANES, :, agents % LANES] = rows
        vars(self).update(stored["attributes"])

    def _lanes(self, name: str) -> NDArray[Any]:
        """A view of one array of the state, by block, row and lane."""
        return self._state[name].reshape(self._blocks, -1, LANES)

    def _run(
        self, values: NDArray[np.float64], agents: NDArray[np.intp], out: NDArray[np.uint8]
    ) -> None:
        taken, finished = np.zeros(1, np.int64), np.zeros(1, np.int64)

        this_step = int(self._steps[0]) + 1

        def job(is_caller: bool) -> bool:
            if is_caller:
                self._steps[0] = this_step
            try:
                work, plan, spare = self._free_scratch.pop()
            except IndexError:
                work, plan = new_work(self._tables), new_plan(self._tables, PLAN)
                spare = new_state(self._tables, 1, len(self._network.goals))
            bundles = (
                self._tables.directory,
                self._state.directory,
                work.directory,
                plan.directory if plan else None,
                spare.directory,
            )
            spins = CALLER_SPINS if is_caller else 0
            done = step_crowd.step(
                *bundles, values, agents, out, taken, finished, self._share, spins
            )
            self._free_scratch.append((work, plan, spare))
            # The caller passes straight through, so that any first step loads this kernel too.
            step_crowd.spin_until_next_step(
                self._steps, this_step, 0 if is_caller else HELPER_SPINS
            )
            return done

        worth = len(values) * self._work_of_an_agent // WORK_FOR_A_THREAD
        shares = -(-len(values) // self._share)
        machine.share_out(job, min(self._threads, worth, shares), of=self._threads)

    def _checked_values(
        self, values: ArrayLike, rows: int, agents: NDArray[np.intp] | None
    ) -> NDArray[np.float64]:
        inputs = self._network.inputs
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


def _by_agent(rows: NDArray[Any], size: int) -> NDArray[Any]:
    """From blocks of agents, with an agent in each column, to a row for each agent."""
    lanes = rows.shape[1]
    blocks = rows.reshape(-(-size // lanes), -1, lanes) if size else rows[:0, None]
    return blocks.swapaxes(1, 2).reshape(-1, blocks.shape[1])[:size]


def _from_first_release(attributes: dict[str, Any]) -> dict[str, Any]:
    """That release pickled a crowd's attributes as they were."""
    own = (
        "network size threads state tables bounds blocks work_of_an_agent share steps free_benches"
    )
    stored = {name: attributes.pop(f"_{name}") for name in own.split()}
    rows = {n: _by_agent(stored["state"][n], stored["size"]) for n in _FIRST_ARRAYS}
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
