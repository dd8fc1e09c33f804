"""Explains the minds of a whole trace, a span of one bot's steps at once, in several processes."""

import multiprocessing
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ebnlang.engine.mind import Mind
from ebnlang.source.errors import UserError
from ebnlang.trace.records import Trace
from ebnlang.viewer.mind_frames import MindFramer, packed_minds
from ebnlang.viewer.packing import CHUNK_STEPS

SPAN_STEPS = 20 * CHUNK_STEPS


class Span(NamedTuple):
    bot: int
    packs: list[str]  # one for each chunk
    disagreements: int


class _Packer:
    """Each bot's spans must come in order, but another process may take those between."""

    def __init__(self, trace: Trace) -> None:
        self._steps = trace.steps
        self._framers = [*map(MindFramer, trace.header.networks)]

    def __call__(self, task: tuple[int, int]) -> Span:
        first, bot = task
        framer = self._framers[bot]
        try:
            for step in self._steps[framer.turns_taken : first]:
                framer.rerun(step.turns[bot])
            framer.disagreements = 0
            turns = [step.turns[bot] for step in self._steps[first : first + SPAN_STEPS]]
            frames = list(framer.frames(turns))
        except UserError as error:
            time = self._steps[framer.turns_taken].time
            raise UserError(f"the trace cannot be replayed at {time:g} s: {error}") from error
        chunks = (frames[at : at + CHUNK_STEPS] for at in range(0, len(frames), CHUNK_STEPS))
        return Span(bot, [*map(packed_minds, chunks)], framer.disagreements)


@contextmanager
def mind_spans(trace: Trace, processes: int) -> Iterator[Iterator[Span]]:
    """In order of time. With more than one process it forks, and they work from entry on."""
    bots = range(len(trace.header.bots))
    tasks = [(first, bot) for first in range(0, len(trace.steps), SPAN_STEPS) for bot in bots]
    if processes == 1 or len(trace.steps) <= SPAN_STEPS:
        yield map(_Packer(trace), tasks)
        return
    for mind in map(Mind, trace.header.networks):  # or each process would load the kernels
        mind.step({})
        mind.explain()
    # A fork shares the trace and the kernels, which a new process would take a second to load.
    context = multiprocessing.get_context("fork")
    with context.Pool(min(processes, len(tasks)), _start_worker, [_Packer(trace)]) as pool:
        yield pool.imap(_work, tasks)


_packer: _Packer  # in a worker


def _start_worker(packer: _Packer) -> None:
    global _packer
    _packer = packer
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command ends them, with the next
    signal.signal(signal.SIGTERM, signal.SIG_DFL)


def _work(task: tuple[int, int]) -> Span:
    return _packer(task)
