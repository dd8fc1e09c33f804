"""Plays matches in child processes, each of which can be killed without harm to the others.

A child's watchdog reports a step that is over the limit. The parent then kills that child, and
starts another for the next match. A standard pool would lose all its matches with that child.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import Any

from ebnlang.agent.faults import FILE, report_to_stderr
from ebnlang.agent.watchdog import POLL_SECONDS, WAITING_ALLOWANCE, Hang, Watchdog
from ebnlang.lab.workers import Abandoned, Answers, Outcome, Task, Workers, play
from ebnlang.source.errors import UserError
from ebnlang.source.wording import printable

MOST_ON_WINDOWS = 61  # the most processes that it can wait on
# Compiled code that holds Python's lock stops the watchdog too, and so the child's pulse. The
# engine's own may do that for a moment, whatever the limit.
LEAST_SECONDS_WITHOUT_PULSE = 10.0

Answer = Outcome | Abandoned | BaseException

# Not fork: the progress bar's thread may hold a lock at that moment.
_CONTEXT = multiprocessing.get_context("spawn")


class Processes(Workers):
    def __init__(self, count: int, step_limit: float = 0.0) -> None:
        self._count = min(count, MOST_ON_WINDOWS) if sys.platform == "win32" else count
        self._step_limit = step_limit
        self._children: list[_Child] = []

    def play(self, tasks: Sequence[Task]) -> Answers:
        """After an error, the matches that are under way are finished and given."""
        waiting = list(enumerate(tasks))[::-1]
        busy: dict[_Child, int] = {}
        failure = None
        while waiting or busy:
            self._hand_out(waiting, busy)
            ready = wait([child.pipe for child in busy], POLL_SECONDS)
            for child in list(busy):
                answer = child.receive() if child.pipe in ready else child.check_pulse()
                if answer is None:
                    continue
                index = busy.pop(child)
                if not isinstance(answer, Outcome):
                    child.kill()
                    self._children.remove(child)
                if isinstance(answer, BaseException):
                    failure, waiting = failure or answer, []
                else:
                    self._hand_out(waiting, busy)  # it plays while this result is being stored
                    yield index, answer
        if failure:
            raise failure

    def close(self) -> None:
        while self._children:
            self._children.pop().kill()

    def _hand_out(self, waiting: list[tuple[int, Task]], busy: dict["_Child", int]) -> None:
        # All are started first, since sending waits for a child to read.
        while len(self._children) < min(self._count, len(waiting) + len(busy)):
            self._children.append(_Child(self._step_limit, is_alone=self._count == 1))
        for child in self._children:
            if waiting and child not in busy:
                busy[child], task = waiting.pop()
                child.send(task)


class _Child:
    def __init__(self, step_limit: float, is_alone: bool) -> None:
        self.pipe, theirs = _CONTEXT.Pipe()
        self._pulse = _CONTEXT.RawValue("Q", 0)
        self._last_pulse, self._silence, self._checked_at = 0, 0.0, time.monotonic()
        longest = max(LEAST_SECONDS_WITHOUT_PULSE, step_limit * WAITING_ALLOWANCE)
        self._longest_silence = longest if step_limit else None
        arguments = theirs, self._pulse, step_limit, is_alone
        self._process = _CONTEXT.Process(target=_serve, args=arguments, daemon=True)
        _allow_children()
        self._process.start()
        theirs.close()

    def send(self, task: Task) -> None:
        with suppress(OSError):  # it has died, which `receive` reports
            self.pipe.send(task)

    def receive(self) -> Answer:
        try:
            answer: Answer = self.pipe.recv()
        except (EOFError, OSError):
            return UserError("a worker process died; the same command resumes the run")
        return answer

    def check_pulse(self) -> Abandoned | None:
        # One look counts for little, so that a suspended run loses nothing.
        now, pulse = time.monotonic(), self._pulse.value
        passed, self._checked_at = min(now - self._checked_at, POLL_SECONDS), now
        self._silence = self._silence + passed if 0 < pulse == self._last_pulse else 0.0
        self._last_pulse = pulse
        if self._longest_silence is None or self._silence < self._longest_silence:
            return None
        return Abandoned(f"one call of compiled code ran for over {self._longest_silence:g} s")

    def kill(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _allow_children() -> None:
    """A daemon, such as a dask worker, may start no process, lest it be left behind.

    Ours end with their parent.
    """
    multiprocessing.current_process().daemon = False


def _serve(pipe: Connection, pulse: Any, step_limit: float, is_alone: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    _allow_children()  # a user's game may start some
    if is_alone:
        with suppress(OSError):
            sys.stdin = os.fdopen(0, closefd=False)  # so that `breakpoint()` has its prompt
    threading.Thread(target=_beat, args=(pulse,), daemon=True).start()
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            pipe.send(_answer(pipe.recv(), pipe, step_limit))


def _beat(pulse: Any) -> None:
    """Ends this process, even in mid-match, when its parent is killed."""
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive():
        pulse.value += 1
        parent.join(POLL_SECONDS)
    os._exit(0)


def _answer(task: Task, pipe: Connection, step_limit: float) -> Answer:
    abandon = partial(_abandon, pipe, step_limit)
    try:
        with Watchdog(step_limit, abandon, counts_cpu_time=True) if step_limit else nullcontext():
            return play(*task)
    except UserError as error:
        return UserError(str(error))  # a subclass may not survive pickling
    except KeyboardInterrupt as interruption:
        return interruption
    except Exception:
        return RuntimeError(f"in a worker process:\n{traceback.format_exc()}")


def _abandon(pipe: Connection, step_limit: float, hang: Hang) -> None:
    """The watchdog ends before an outcome is sent, so the two never write at once."""
    cause = f"{hang.call} ran for over {step_limit:g} s, in {hang.place}"
    if hang.call.kind == FILE:  # a new process would be just as slow to import
        report_to_stderr(printable(f"warning: {cause}"))
    else:
        pipe.send(Abandoned(cause))
