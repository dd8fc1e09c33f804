"""Explains the minds of a whole trace, in several processes. A task is some of one bot's steps."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from ebnlang.engine.mind import Mind
from ebnlang.source.errors import UserError
from ebnlang.trace.records import Trace
from ebnlang.viewer.mind_frames import MindFramer, packed_minds
from ebnlang.viewer.packing import CHUNK_STEPS

TASK_STEPS = 20 * CHUNK_STEPS

_Item = TypeVar("_Item")


class MindPacks(NamedTuple):
    """What one task gives."""

    bot: int
    packs: list[str]  # one for each chunk
    disagreements: int


class _Packer:
    """Each bot's tasks must come in order, but another process may take those between."""

    def __init__(self, trace: Trace, is_unwanted: Any = None) -> None:
        self._steps, self._is_unwanted = trace.steps, is_unwanted
        self._framers = [*map(MindFramer, trace.header.networks)]

    def __call__(self, task: tuple[int, int]) -> MindPacks:
        first, bot = task
        framer = self._framers[bot]
        try:
            for step in self._while_wanted(self._steps[framer.turns_taken : first]):
                framer.rerun(step.turns[bot])
            framer.disagreements = 0
            turns = [step.turns[bot] for step in self._steps[first : first + TASK_STEPS]]
            frames = list(self._while_wanted(framer.frames(turns)))
        except UserError as error:
            time = self._steps[framer.turns_taken].time
            raise UserError(f"the trace cannot be replayed at {time:g} s: {error}") from error
        chunks = (frames[at : at + CHUNK_STEPS] for at in range(0, len(frames), CHUNK_STEPS))
        return MindPacks(bot, [*map(packed_minds, chunks)], framer.disagreements)

    def _while_wanted(self, items: Iterable[_Item]) -> Iterator[_Item]:
        """A pool ends only when its tasks have, and a large network's may take a minute."""
        for item in items:
            if self._is_unwanted:
                raise CancelledError
            yield item


@contextmanager
def packing_minds(trace: Trace, processes: int) -> Iterator[Iterator[MindPacks]]:
    """In order of time. With more than one process it forks, and they work from entry on."""
    bots = range(len(trace.header.bots))
    tasks = [(first, bot) for first in range(0, len(trace.steps), TASK_STEPS) for bot in bots]
    if processes == 1 or len(trace.steps) <= TASK_STEPS:
        yield map(_Packer(trace), tasks)
        return
    for mind in map(Mind, trace.header.networks):  # or each process would load the kernels
        mind.step({})
        mind.explain()
    # A fork shares the trace and the kernels, which a new process would take a second to load.
    context = multiprocessing.get_context("fork")
    is_unwanted = context.RawValue("b", False)
    packer = _Packer(trace, is_unwanted)
    # Not multiprocessing's Pool, which waits for ever for a worker that was killed.
    pool = ProcessPoolExecutor(min(processes, len(tasks)), context, _start_worker, (packer,))
    try:
        # Not `map`, which cancels in this thread while a broken pool fails them in its own.
        futures = [pool.submit(_work, task) for task in tasks]
        yield (future.result() for future in futures)
    except BrokenExecutor as error:
        raise UserError("a worker process died, perhaps for want of memory") from error
    finally:
        is_unwanted.value = True
        pool.shutdown(cancel_futures=True)


_packer: _Packer  # in a worker


def _start_worker(packer: _Packer) -> None:
    global _packer
    _packer = packer
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _work(task: tuple[int, int]) -> MindPacks:
    return _packer(task)
