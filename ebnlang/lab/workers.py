"""Plays matches on this machine: in this process, or in a pool of processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from ebnlang.agent.episodes import GameError
from ebnlang.lab.game_interface import Game, Level
from ebnlang.lab.schedule import ScheduledMatch, Setup
from ebnlang.lab.scripts import Scripts
from ebnlang.link.json_form import from_json
from ebnlang.source.errors import UserError

MOST_ON_WINDOWS = 61  # the most processes that it can wait on

# A match changes sys.path and sys.stdout, and a cluster's worker may have several threads.
_one_at_a_time = threading.Lock()


class Job(NamedTuple):
    """All that a worker needs for a match but its level, which is large and is sent apart."""

    a: list[Any]  # networks, in their JSON form
    b: list[Any]
    seed: int
    swapped: bool
    game: Game
    scripts: Scripts
    name: str  # of side a, for an error

    @classmethod
    def of(cls, match: ScheduledMatch, setup: Setup) -> "Job":
        a, b, _, seed, swapped = match
        return cls(a.json_forms(), b.json_forms(), seed, swapped, setup.game, setup.scripts, a.name)


class Outcome(NamedTuple):
    a: Any  # the side's statistics
    b: Any
    faults: list[str]  # in the user's behaviours and measures


Task = tuple[Job, Level]


def play(job: Job, level: Level) -> Outcome:
    sides = (job.b, job.a) if job.swapped else (job.a, job.b)
    teams = [list(map(from_json, forms)) for forms in sides]
    faults: list[str] = []
    with _one_at_a_time, redirect_stdout(sys.stderr), job.scripts.run_afresh() as own:
        try:
            stats = job.game.play(teams, level, job.seed, job.game.registry(own), faults.append)
        except GameError as error:
            raise UserError(f"{job.name}: {error}") from error
    a, b = reversed(stats) if job.swapped else stats
    return Outcome(a, b, faults)


class Workers:
    """This base plays in this process."""

    def play(self, tasks: Sequence[Task]) -> Iterator[tuple[int, Outcome]]:
        """Each task's index and outcome, as soon as it is known."""
        return enumerate(play(*task) for task in tasks)

    def close(self) -> None:
        """Release the processes or the connection."""


class Processes(Workers):
    def __init__(self, count: int) -> None:
        count = min(count, MOST_ON_WINDOWS) if sys.platform == "win32" else count
        # Not fork: the progress bar's thread may hold a lock at that moment.
        context = multiprocessing.get_context("spawn")
        self._worker_end, self._parent_end = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(count, context, _exit_with_parent, (self._worker_end,))

    def play(self, tasks: Sequence[Task]) -> Iterator[tuple[int, Outcome]]:
        try:
            indices = {self._pool.submit(play, *task): index for index, task in enumerate(tasks)}
            failure = None
            for future in as_completed(indices):
                if future.cancelled():
                    continue
                if not isinstance(future.exception(), UserError):
                    yield indices[future], future.result()
                elif failure is None:
                    # Those that are under way are finished and kept.
                    failure = future.exception()
                    for other in indices:
                        other.cancel()
            if failure:
                raise failure
        except BrokenProcessPool as error:
            raise UserError("a worker process died; the same command resumes the run") from error

    def close(self) -> None:
        self._parent_end.close()
        self._pool.shutdown()
        self._worker_end.close()


def _exit_with_parent(pipe: Connection) -> None:
    """End this worker, even in mid-match, when its parent closes the pipe or is killed."""

    def wait() -> None:
        try:
            pipe.poll(None)
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    threading.Thread(target=wait, daemon=True).start()
