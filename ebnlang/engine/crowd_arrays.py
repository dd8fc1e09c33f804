"""The state of a crowd, in blocks of LANES agents, and how agents are read out of it."""

import math
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine import machine
from ebnlang.engine.errors import RefusalError
from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.state import FRESH, STATE, new_state
from ebnlang.engine.kernels.tables import INHIBITED, LANES, REACHED, TABLES, UNREACHED, blocks_for
from ebnlang.engine.lowering import tables_of
from ebnlang.engine.pairs import reached_pairs
from ebnlang.engine.state_names import Carrier, Layout, StateArrays
from ebnlang.link.network import Network

# `adopting` makes temporary copies, so it moves no more bytes than this at a time.
BYTES_MOVED_AT_ONCE = 2**21

_GIGABYTE = 10**9


class CrowdArrays:
    """`size` fresh agents. `beside` is the bytes of an old state that must fit in memory too."""

    def __init__(self, network: Network, size: int, beside: int = 0) -> None:
        self.network, self.size = network, size
        self.tables = Bundle(TABLES, tables_of(network))
        block = new_state(self.tables, 1, len(network.goals))
        self._rows_in_a_block = {name: len(block[name]) for name in STATE if len(block[name])}
        self._bytes_in_a_block = sum(block[name].nbytes for name in STATE)
        self.bundle = self._allocate(beside)

    def _allocate(self, beside: int) -> Bundle:
        network, blocks = self.network, blocks_for(self.size)
        # The system hands out untouched pages freely, and would end the process at the first step.
        for_a_step = self.size * (8 * len(network.inputs) + len(network.modules))
        needed = self._bytes + max(beside, for_a_step)
        problem = f"a crowd of {self.size:,} needs {-(-needed // _GIGABYTE):,} GB of memory"
        if beside > for_a_step:
            problem += " with the old one beside it"
        if (limit := machine.memory()) is not None and needed > limit:
            raise RefusalError(f"{problem}, and there is {limit / _GIGABYTE:,.1f} GB")
        try:
            return new_state(self.tables, blocks, len(network.goals))
        except (MemoryError, ValueError, OverflowError):
            raise RefusalError(f"{problem}, which the system refused") from None

    @property
    def _bytes(self) -> int:
        return blocks_for(self.size) * self._bytes_in_a_block

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.network)

    @cached_property
    def reached(self) -> NDArray[np.uint8] | None:
        """By goal and module, the activations that a step works out; or None for all."""
        if self.network.parameters.is_planned:
            return None
        pairs = reached_pairs(self.network)
        return None if pairs.all() else pairs

    def _reach_strays(self, activation: NDArray[np.float64]) -> None:
        """A state from elsewhere may have activation where this network would give none.

        That has to fade and spread as it does in a Mind, so all of its goal is stepped from now on.
        """
        if (pairs := self.reached) is not None and activation.size:
            values = activation.reshape(*pairs.shape, -1)
            is_stray = (pairs == UNREACHED) & values.any(axis=2)
            is_stray |= (pairs == INHIBITED) & (values > 0).any(axis=2)
            pairs[is_stray.any(axis=1)] = REACHED

    def read(self, agent: int) -> StateArrays:
        block, lane = divmod(agent, LANES)
        return {name: rows[:, block, lane] for name, rows in self._views().items()}

    def write(self, agents: int | NDArray[np.intp], state: StateArrays) -> None:
        """For several agents, each array has a column for each."""
        self._reach_strays(state["activation"])
        for name, rows in self._views().items():
            if name in state:
                rows[:, agents // LANES, agents % LANES] = state[name]

    def reset(self, agents: NDArray[np.intp] | None) -> None:
        where = (...,) if agents is None else (..., agents // LANES, agents % LANES)
        for name, rows in self._views().items():
            rows[where] = FRESH.get(name, 0)

    def by_agent(self) -> dict[str, NDArray[Any]]:
        return {name: by_agent(self.bundle[name], self.size) for name in self._rows_in_a_block}

    def adopting(self, network: Network) -> "CrowdArrays":
        """The same agents in new arrays, for another network."""
        new = CrowdArrays(network, self.size, beside=self._bytes)
        carrier = Carrier(self.layout, new.layout)
        count = math.ceil(BYTES_MOVED_AT_ONCE / new._bytes_in_a_block)
        for first in range(0, blocks_for(self.size), count):
            blocks = slice(first, first + count)
            carrier.carry(self._views(blocks), new._views(blocks))
            new._reach_strays(new._views(blocks)["activation"])
        return new

    def resize(self, size: int) -> None:
        if blocks_for(size) != blocks_for(self.size):
            self.bundle = self._reallocated(size)
        # The spare lanes of what was the last block have been stepped with the rest.
        spare = np.arange(self.size, min(size, blocks_for(self.size) * LANES))
        self.size = size
        self.reset(spare)

    def _reallocated(self, size: int) -> Bundle:
        blocks = blocks_for(min(size, self.size))
        kept = {n: self.bundle[n][: blocks * self._rows_in_a_block.get(n, 0)] for n in STATE}
        try:
            state = CrowdArrays(self.network, size, beside=self._bytes).bundle
        except RefusalError:
            if size > self.size:
                raise
            return Bundle(STATE, kept)  # with no room for a copy, a crowd shrinks where it is
        for name, rows in kept.items():
            state[name][: len(rows)] = rows
        return state

    def _views(self, blocks: slice = slice(None)) -> StateArrays:
        """The arrays that the network uses, by row, block and lane."""
        return {
            name: self.bundle[name].reshape(-1, rows, LANES)[blocks].swapaxes(0, 1)
            for name, rows in self._rows_in_a_block.items()
        }


def by_agent(rows: NDArray[Any], size: int) -> NDArray[Any]:
    """From blocks of agents, with an agent in each column, to a row for each agent."""
    lanes = rows.shape[1]
    blocks = rows.reshape(-(-size // lanes), -1, lanes) if size else rows[:0, None]
    return blocks.swapaxes(1, 2).reshape(-1, blocks.shape[1])[:size]
