"""Matches on an existing dask.distributed scheduler, whose workers need none of our files."""

import logging
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from typing import Any

from distributed import Client, KilledWorker, as_completed

from ebnlang.lab.playing import Outcome, code_digest
from ebnlang.lab.workers import Task
from ebnlang.shooter.level.files import LevelFile
from ebnlang.source.errors import UserError

CONNECT_SECONDS = 10


class Cluster:
    def __init__(self, address: str, warn: Callable[[str], None]) -> None:
        # Whatever stops a run, we say in one line; dask would add its tracebacks.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        self._address = address
        self._levels: dict[LevelFile, Any] = {}
        if not address.strip():  # given nothing, dask would start a cluster of its own
            raise UserError("a scheduler's address is needed, such as tcp://HOST:8786")
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError as error:
            raise UserError(f"no dask scheduler answers at {address}") from error
        except (ValueError, TypeError, RuntimeError) as error:
            raise UserError(f"cannot use {address} as a scheduler's address: {error}") from error
        if not self._client.nthreads():
            warn(f"the scheduler at {address} has no workers yet: waiting for one")

    def play(self, tasks: Sequence[Task]) -> Iterator[tuple[int, Outcome]]:
        try:
            jobs = [pickle.dumps(job) for job, _ in tasks]
            levels = [self._held(level) for _, level in tasks]
            futures = self._client.map(_remote_play(code_digest()), jobs, levels, pure=False)
            indices = {future.key: index for index, future in enumerate(futures)}
            for future in as_completed(futures, loop=self._client.loop):
                answer = future.result()
                future.release()  # or its worker's death would have it played again
                if isinstance(answer, str):
                    raise UserError(answer)
                yield indices[future.key], pickle.loads(answer)
        except KilledWorker as error:
            raise UserError("one match has killed several workers, so dask gave it up") from error
        except (CancelledError, OSError) as error:
            raise UserError(
                f"lost the scheduler at {self._address}; the same command resumes the run"
            ) from error

    def close(self) -> None:
        self._client.close()

    def _held(self, level: LevelFile) -> Any:
        """Sent once. Scattered data would die with its worker; a task's result is made again."""
        if level not in self._levels:
            self._levels[level] = self._client.submit(bytes, pickle.dumps(level), pure=False)
        return self._levels[level]


def _remote_play(our_code: str) -> Callable[[bytes, bytes], bytes | str]:
    """A nested function travels whole, so neither the scheduler nor its checks need ebnlang."""

    def ebn_match(job: bytes, level: bytes) -> bytes | str:
        """An outcome, or the reason why there is none."""
        try:
            from ebnlang.lab.playing import code_digest, play
            from ebnlang.source.errors import UserError
        except ImportError as error:
            return f"a worker lacks {error.name}: install this release of ebnlang on every worker"
        if code_digest() != our_code:
            return "a worker runs another version of ebnlang: install this one, and restart it"
        try:
            return pickle.dumps(play(pickle.loads(job), pickle.loads(level)))
        except UserError as error:
            return f"on a worker: {error}"

    return ebn_match
