"""Shares a crowd's step among threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels import step_crowd
from ebnlang.engine.kernels.bundle import Bundle
from ebnlang.engine.kernels.state import PLAN, new_plan, new_state, new_work
from ebnlang.engine.kernels.tables import LANES

# Work is counted in activations. Waking a thread costs about as much as stepping this many.
WORK_FOR_A_THREAD = 50_000
# Threads take this much at a time: little enough to finish together, and enough not to collide.
WORK_IN_A_SHARE = 10_000
# The caller spins while the others finish. This many take as long as sleeping and being woken.
CALLER_SPINS = 20_000
# Another thread spins for this long after a step, in case the next comes at once.
HELPER_SPINS = 75_000

_EVERY_AGENT = np.zeros(0, np.intp)


class Stepper:
    """Steps the agents of one network. Another network needs a new Stepper.

    A thread may hand its scratch space back after the step has returned. By then the crowd may
    have another network, which that space would not fit.
    """

    def __init__(self, tables: Bundle, reached: NDArray[np.uint8] | None, threads: int) -> None:
        self._tables, self._reached, self._threads = tables, reached, threads
        self._work_of_an_agent = len(tables["modules"]) * len(tables["goals"])
        self._share = LANES * max(1, WORK_IN_A_SHARE // (LANES * self._work_of_an_agent))
        self._steps = np.zeros(1, np.int64)
        self._free_scratch: list[tuple[Bundle, Bundle | None, Bundle]] = []

    def run(
        self,
        state: Bundle,
        values: NDArray[np.float64],
        selected: NDArray[np.bool_],
        chosen: NDArray[np.intp] | None = None,
    ) -> None:
        """One cycle of the `chosen` agents, or of all. `selected` gets a row for each."""
        agents, out = _EVERY_AGENT if chosen is None else chosen, selected.view(np.uint8)
        taken, finished = np.zeros(1, np.int64), np.zeros(1, np.int64)
        this_step = int(self._steps[0]) + 1

        def job(is_caller: bool) -> bool:
            if is_caller:
                self._steps[0] = this_step
            try:
                work, plan, spare = self._free_scratch.pop()
            except IndexError:
                work, plan = new_work(self._tables, self._reached), new_plan(self._tables, PLAN)
                spare = new_state(self._tables, 1, len(self._tables["goals"]))
            bundles = (
                self._tables.directory,
                state.directory,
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
        _run_on_threads(job, min(self._threads, worth, shares), self._threads)


@cache
def _pool(process: int, size: int) -> ThreadPoolExecutor:
    """One for each process, since a fork copies a pool without its threads.

    And one for each size, since a larger pool would keep starting threads and use them in turn.
    """
    return ThreadPoolExecutor(size, thread_name_prefix=f"ebnlang-{process}")


def _run_on_threads(job: Callable[[bool], bool], threads: int, most: int) -> None:
    """Run `job` on `threads` threads, this one among them, out of the `most` that a crowd may use.

    A job is told whether it is on this thread. It takes work until none is left, and returns
    whether the others have finished theirs. So nobody waits for a thread that got no work.
    """
    others = []
    finished = False
    try:
        # With no thread to be had, as when Python is shutting down, this one does it all.
        with suppress(RuntimeError):
            for _ in range(threads - 1):
                others.append(_pool(os.getpid(), most - 1).submit(job, False))
        finished = job(True)
    finally:
        started = [other for other in others if not other.cancel()]
        if not finished:
            wait(started)
