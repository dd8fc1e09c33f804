"""Matches on an existing dask.distributed scheduler, whose workers need none of our files."""

import logging
import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from typing import Any

from distributed import Client, KilledWorker, as_completed

from ebnlang.lab.game_interface import Level
from ebnlang.lab.workers import Outcome, Task, Workers
from ebnlang.source.digest import code_digest
from ebnlang.source.errors import UserError

CONNECT_SECONDS = 10


class Cluster(Workers):
    """A worker is refused if its code in `source_folders` differs from ours."""

    def __init__(
        self, address: str, source_folders: Sequence[str], warn: Callable[[str], None]
    ) -> None:
        # We report a failure in one line, to which dask would add its tracebacks.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        self._address = address
        self._source_folders = source_folders
        self._levels: dict[Level, Any] = {}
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
            levels = [self._uploaded(level) for _, level in tasks]
            futures = self._client.map(_remote_play(self._source_folders), jobs, levels, pure=False)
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

    def _uploaded(self, level: Level) -> Any:
        """Sent once. Scattered data would die with its worker; a task's result is made again."""
        if level not in self._levels:
            self._levels[level] = self._client.submit(bytes, pickle.dumps(level), pure=False)
        return self._levels[level]


def _remote_play(source_folders: Sequence[str]) -> Callable[[bytes, bytes], bytes | str]:
    """A nested function is pickled with its code, so it runs even where ebnlang is missing."""
    our_code = code_digest(*source_folders)

    def ebn_match(job: bytes, level: bytes) -> bytes | str:
        """An outcome, or the reason why there is none."""
        try:
            from ebnlang.lab.workers import play
            from ebnlang.source.digest import code_digest
            from ebnlang.source.errors import UserError

            their_code = code_digest(*source_folders)
        except ImportError as error:
            return f"a worker lacks {error.name}: install this release of ebnlang on every worker"
        except FileNotFoundError:  # its version lacks one of the folders
            their_code = None
        if their_code != our_code:
            return "a worker runs another version of ebnlang: install this one, and restart it"
        try:
            return pickle.dumps(play(pickle.loads(job), pickle.loads(level)))
        except UserError as error:
            return f"on a worker: {error}"

    return ebn_match
