"""How much a search may do. Work is counted and not timed, so that a seed repeats a run."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from ebnlang.source.progress import Progress, ignore_progress

# A unit of work is about a nanosecond of one core.
SECOND = 10**9
WORK = 30 * SECOND
RESERVE = 0.2  # the part that searching leaves for shrinking
FOR_A_FINDING = 0.2  # the part of all that is left which one finding may take
# A search that is over sooner shows no progress.
UNANNOUNCED = 2 * SECOND
# What one call of numpy or of a kernel costs, with the Python around it.
CALL = 3_000


class Budget:
    def __init__(self, work: int = WORK, progress: Progress = ignore_progress) -> None:
        self.work, self.spent, self.stage = work, 0, ""
        self._limit, self._progress = int(work * (1 - RESERVE)), progress

    @property
    def left(self) -> int:
        return max(0, self._limit - self.spent)

    def spend(self, work: float) -> None:
        self.spent += int(work)
        if self.spent > UNANNOUNCED:
            self._progress(self.stage, min(self.spent, self.work), self.work)

    def share(self, part: float) -> AbstractContextManager[None]:
        """Only this part of what is left may be spent in here. The rest of it is handed on."""
        return self._allowing(int(part * self.left))

    def for_a_finding(self) -> AbstractContextManager[None]:
        """What has been found is worth more than further search, so this may overrun a share."""
        return self._allowing(int(FOR_A_FINDING * max(0, self.work - self.spent)))

    @contextmanager
    def _allowing(self, work: int) -> Iterator[None]:
        limit, self._limit = self._limit, self.spent + work
        try:
            yield
        finally:
            self._limit = limit
