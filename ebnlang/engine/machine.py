"""What a crowd may take of the machine: its threads and its memory."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from pathlib import Path

# Where Linux says how much memory a container may use.
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
MOST_THREADS = 256


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def memory() -> int | None:
    """The bytes that this process could ever hold, or None where the system does not say."""
    limits = []
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    return min(limits, default=None)


@cache
def _pool(process: int, size: int) -> ThreadPoolExecutor:
    """One for each process, since a fork copies a pool without its threads.

    A pool with room to spare would keep growing, and wake its threads in turn on any core.
    """
    return ThreadPoolExecutor(size, thread_name_prefix=f"ebnlang-{process}")


def share_out(job: Callable[[bool], bool], threads: int, of: int) -> None:
    """Run `job` on `threads` threads, this one among them, out `of` as many as a crowd may use.

    A job is told whether it is on this thread. It takes work until none is left, and returns
    whether the others have finished theirs. So nobody waits for a thread that got no work.
    """
    others = []
    finished = False
    try:
        # With no thread to be had, as when Python is shutting down, this one does it all.
        with suppress(RuntimeError):
            for _ in range(threads - 1):
                others.append(_pool(os.getpid(), of - 1).submit(job, False))
        finished = job(True)
    finally:
        started = [other for other in others if not other.cancel()]
        if not finished:
            wait(started)
