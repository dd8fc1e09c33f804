"""Where matches are played on this machine: in this process, or in one for each core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection
from typing import Protocol

from ebnlang.lab.playing import Job, Outcome, play
from ebnlang.shooter.level.files import LevelFile
from ebnlang.source.errors import UserError

MOST_ON_WINDOWS = 61  # it cannot wait on more

Task = tuple[Job, LevelFile]


class Workers(Protocol):
    def play(self, tasks: Sequence[Task]) -> Iterator[tuple[int, Outcome]]:
        """Each task's index and outcome, as soon as it is known."""

    def close(self) -> None: ...


def every_core() -> int:
    if hasattr(os, "sched_getaffinity"):  # a container or a batch job may have only some
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class ThisProcess:
    def play(self, tasks: Sequence[Task]) -> Iterator[tuple[int, Outcome]]:
        return enumerate(play(*task) for task in tasks)

    def close(self) -> None:
        """It holds nothing."""


class Processes:
    def __init__(self, count: int) -> None:
        count = min(count, MOST_ON_WINDOWS) if sys.platform == "win32" else count
        # Not fork: the progress bar's thread may hold a lock at that moment.
        context = multiprocessing.get_context("spawn")
        self._far_end, self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(count, context, _hold_on, (self._far_end,))

    def play(self, tasks: Sequence[Task]) -> Iterator[tuple[int, Outcome]]:
        try:
            indices = {self._pool.submit(play, *task): index for index, task in enumerate(tasks)}
            for future in as_completed(indices):
                yield indices[future], future.result()
        except BrokenProcessPool as error:
            raise UserError("a worker process died; the same command resumes the run") from error

    def close(self) -> None:
        self._lifeline.close()
        self._pool.shutdown()
        self._far_end.close()


def _hold_on(lifeline: Connection) -> None:
    """A worker ends when its parent lets go, even in mid-match and even if that was killed."""

    def wait() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    threading.Thread(target=wait, daemon=True).start()
