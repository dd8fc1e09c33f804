"""Notices a call of a user's code that does not come back. Only commands use it, never `Agent`.

A thread looks at the playing thread's stack a few times a second. It changes nothing in a match.
"""

import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import NamedTuple, Self

from ebnlang.agent.faults import Call, Stack, find_call, find_place

POLL_SECONDS = 0.25  # a short limit is polled more often
# A call that gets no processor is either blocked or on a crowded machine. It is given this many
# times as long.
WAITING_ALLOWANCE = 3
# Time in these modules is no hang: someone is at a debugger's prompt, or a kernel is compiled.
_EXCUSED = frozenset({"bdb", "pdb", "numba.core.dispatcher"})


class Hang(NamedTuple):
    call: Call
    place: str


class Watchdog:
    """Watches the thread that makes it. `on_hang` is called in another, once for each culprit.

    With `counts_cpu_time`, the limit is in processor time, and so fair to a busy machine.
    """

    def __init__(
        self, seconds: float, on_hang: Callable[[Hang], None], *, counts_cpu_time: bool = False
    ) -> None:
        self._limit, self._on_hang = seconds, on_hang
        self._tick = min(POLL_SECONDS, seconds / 4)
        self._least = self._tick / WAITING_ALLOWANCE if counts_cpu_time else self._tick
        self._watched = threading.get_ident()
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._call: Call | None = None
        self._spent = self._worked = 0.0  # by that call, and by the whole process
        self._told: set[str] = set()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._ended.set()
        self._thread.join()

    @property
    def is_hanging(self) -> bool:
        return self._spent >= self._limit

    @property
    def is_excused(self) -> bool:
        return _is_excused(self._stack())

    def look(self) -> None:
        stack = self._stack()
        call, before, self._worked = find_call(stack), self._worked, time.process_time()
        if call is None or call != self._call or _is_excused(stack):
            self._call, self._spent = call, 0.0
            return
        # Never more than a tick, so that a suspended process or machine loses nothing.
        self._spent += min(self._tick, max(self._least, self._worked - before))
        if self.is_hanging and str(call) not in self._told:
            self._told.add(str(call))
            self._on_hang(Hang(call, find_place(stack, call)))

    def _watch(self) -> None:
        while not self._ended.wait(self._tick):
            self.look()

    def _stack(self) -> Stack:
        return list(traceback.walk_stack(sys._current_frames()[self._watched]))[::-1]


def _is_excused(stack: Stack) -> bool:
    return any(frame.f_globals.get("__name__") in _EXCUSED for frame, _ in stack)
