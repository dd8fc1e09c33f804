"""Answers a game's requests, one at a time, with a crowd."""

import os
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.agent.faults import Reporter
from ebnlang.bridges.shared_memory.file import SharedFile, shared_file
from ebnlang.bridges.shared_memory.file_format import (
    MESSAGE_BYTES,
    NONE,
    Command,
    FileLayout,
    Status,
)
from ebnlang.bridges.shared_memory.kernels.atomics import acquire, release
from ebnlang.engine.crowd import Crowd, checked_indices
from ebnlang.engine.errors import BadValueError, RefusalError
from ebnlang.link.network import Network
from ebnlang.source.errors import UserError
from ebnlang.source.wording import counted

# Seconds. After a reply the server spins, for a game that steps without pause. Then it polls with
# short sleeps, for one that steps each frame, and at last with long ones, for one that is paused.
SPIN_FOR = 0.001
SHORT_SLEEP, SHORT_SLEEP_FOR = 0.000_05, 2.0
LONG_SLEEP = 0.005
CHECK_EVERY = 0.05


def serve(network: Network, agents: int, path: Path, once: bool, report: Reporter) -> None:
    """Serve one game after another for ever, or with `once`, until the first has left."""
    if not hasattr(os, "lockf"):
        raise UserError("shared memory needs POSIX file locks, which this system lacks")
    _warm_up(network)  # first, since the compiler aborts if it runs out of memory
    size = f"{counted(agents, 'agent')} of {network.name}"
    try:
        crowd, layout = Crowd(network, agents), FileLayout(network, agents)
        with shared_file(path, layout.image()) as file:
            report(f"Serving {size} at {path}")
            _Server(crowd, layout, file, once, report).run()
    except MemoryError:
        raise UserError(f"there is not enough memory for {size}") from None


def _warm_up(network: Network) -> None:
    """Load or compile the kernels now, and not while a game waits."""
    Crowd(network, 1).step([network.defaults])
    word = np.zeros(1, np.uint32)
    release(word.ctypes.data, acquire(word.ctypes.data))


class _Server:
    """Sizes and offsets come from our own layout, never from what the game writes."""

    def __init__(
        self, crowd: Crowd, layout: FileLayout, file: SharedFile, once: bool, report: Reporter
    ) -> None:
        self._crowd, self._file, self._once, self._report = crowd, file, once, report
        header = layout.view(file.memory, "header")
        self._fields = {name: header[name] for name in header.dtype.names or ()}
        self._request_at = header["request"].ctypes.data
        self._reply_at = header["reply"].ctypes.data
        self._values = layout.view(file.memory, "values")
        self._list = layout.view(file.memory, "list")
        self._selected = layout.view(file.memory, "selected")
        self._attached = False
        self._done = False

    def run(self) -> None:
        request = 0
        while not self._done:
            request = self._next_request(request)
            try:
                self._obey(int(self._fields["command"]))
                self._set_outcome(Status.OK)
            except BadValueError as error:
                self._set_outcome(Status.BAD_INPUT, str(error), error.agent, error.column)
            except RefusalError as error:
                self._set_outcome(Status.BAD_REQUEST, str(error))
            release(self._reply_at, request)

    def _next_request(self, answered: int) -> int:
        since = looked = time.monotonic()
        while (request := acquire(self._request_at)) == answered:
            now = time.monotonic()
            if now - since < SPIN_FOR:
                os.sched_yield()
            else:
                time.sleep(
                    SHORT_SLEEP if self._attached and now - since < SHORT_SLEEP_FOR else LONG_SLEEP
                )
            if now - looked > CHECK_EVERY:
                looked = now
                self._check_game_and_file()
        return request

    def _check_game_and_file(self) -> None:
        if not self._file.is_whole():
            raise UserError(f"{self._file.path} was cut short while it was in use")
        if self._attached and not self._file.has_game():
            self._lose_game()
        if not self._attached and not self._file.is_in_place():
            raise UserError(f"{self._file.path} was removed or replaced, so no game can attach")

    def _lose_game(self) -> None:
        self._attached = False
        if self._once:
            raise UserError("the game ended without detaching")
        self._report("The game ended without detaching.")

    def _obey(self, command: int) -> None:
        match command:
            case Command.STEP:
                self._crowd.step(self._values, out=self._selected)
            case Command.STEP_LISTED:
                agents = self._listed()
                self._selected[agents] = self._crowd.step(self._values[agents], agents)
            case Command.RESET:
                self._reset(None)
            case Command.RESET_LISTED:
                self._reset(self._listed())
            case Command.ATTACH:
                if self._attached:
                    self._lose_game()
                self._reset(None)
                self._values[:] = self._crowd.network.defaults
                self._attached = True
                self._report("A game has attached.")
            case Command.DETACH:
                self._attached, self._done = False, self._once
                self._report("The game has detached.")
            case _:
                raise RefusalError(f"there is no command {command}")

    def _reset(self, agents: NDArray[Any] | None) -> None:
        self._crowd.reset(agents)
        self._selected[slice(None) if agents is None else agents] = False

    def _listed(self) -> NDArray[np.intp]:
        count = int(self._fields["count"])
        if count > len(self._list):
            raise RefusalError(f"{count} agents are listed, and there are {len(self._list)}")
        return checked_indices(self._list[:count], len(self._list))

    def _set_outcome(
        self, status: Status, message: str = "", agent: int = NONE, column: int = NONE
    ) -> None:
        fields = self._fields
        fields["status"][()], fields["bad_agent"][()] = status.value, agent
        fields["bad_input"][()] = column
        # Cut between characters, with room for the zero that ends a C string.
        whole = message.encode()[: MESSAGE_BYTES - 1].decode(errors="ignore")
        fields["message"][()] = whole.encode()
