"""Matches on an existing dask.distributed scheduler, whose workers need none of our files."""

import logging
import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from operator import call
from pkgutil import resolve_name
from queue import Empty, SimpleQueue
from typing import Any

from distributed import Client, KilledWorker
from distributed.versions import VersionMismatchWarning

from ebnlang.lab.cluster_worker import OTHER_VERSION
from ebnlang.lab.game_interface import Level
from ebnlang.lab.workers import Answers, Task, Workers
from ebnlang.source.digest import playing_version
from ebnlang.source.errors import UserError

CONNECT_SECONDS = 10
QUIET_SECONDS = 2.0  # with no result, after which the workers are counted

# A worker looks this up itself. A function sent whole is bytecode, which crashes another version of
# Python, and one sent by reference would have to be found by the scheduler, which needs no ebnlang.
_ANSWER = "ebnlang.lab.cluster_worker:answer"


class Cluster(Workers):
    def __init__(self, address: str, warn: Callable[[str], None], step_limit: float = 0.0) -> None:
        # We report a failure in one line, to which dask would add its tracebacks.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        self._address = address
        self._warn, self._step_limit = warn, step_limit
        self._levels: dict[Level, Any] = {}
        if not address.strip():  # given nothing, dask would start a cluster of its own
            raise UserError("a scheduler's address is needed, such as tcp://HOST:8786")
        try:
            with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
                self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except OSError as error:
            raise UserError(f"no dask scheduler answers at {address}") from error
        except (ValueError, TypeError, RuntimeError) as error:
            raise UserError(f"cannot use {address} as a scheduler's address: {error}") from error
        self._is_waiting = not self._client.nthreads()
        if self._is_waiting:
            warn(f"the scheduler at {address} has no workers yet: waiting for one")

    def play(self, tasks: Sequence[Task]) -> Answers:
        try:
            function = self._client.submit(resolve_name, _ANSWER)
            common = function, playing_version(), self._step_limit
            calls = [(*common, pickle.dumps(job), self._uploaded(level)) for job, level in tasks]
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")  # a user cannot help that
                columns = zip(*calls, strict=True)
                futures = self._client.map(call, *columns, key="ebn_match", pure=False)
            indices = {future.key: index for index, future in enumerate(futures)}
            for future in self._as_completed(futures):
                answer = future.result()
                future.release()  # or its worker's death would have it played again
                if isinstance(answer, str):
                    raise UserError(answer)
                yield indices[future.key], pickle.loads(answer)
        except ImportError as error:
            if error.name == "ebnlang.lab.cluster_worker":
                raise UserError(OTHER_VERSION) from error
            raise UserError(
                f"a worker lacks {error.name}: install this release of ebnlang on every worker"
            ) from error
        except KilledWorker as error:
            raise UserError("one match has killed several workers, so dask gave it up") from error
        except (CancelledError, OSError) as error:
            raise UserError(
                f"lost the scheduler at {self._address}; the same command resumes the run"
            ) from error

    def close(self) -> None:
        self._client.close()

    def _as_completed(self, futures: Sequence[Any]) -> Iterator[Any]:
        """dask's own would wait in silence when no worker is left."""
        ended: SimpleQueue[Any] = SimpleQueue()
        for future in futures:
            future.add_done_callback(ended.put)
        left = len(futures)
        while left:
            try:
                future = ended.get(timeout=QUIET_SECONDS)
            except Empty:
                self._count_workers()
            else:
                left, self._is_waiting = left - 1, False
                yield future

    def _count_workers(self) -> None:
        was_waiting, self._is_waiting = self._is_waiting, not self._client.nthreads()
        if self._is_waiting and not was_waiting:
            self._warn(
                f"the scheduler at {self._address} has lost its last worker: waiting for another. "
                "After Ctrl-C, the same command resumes the run."
            )

    def _uploaded(self, level: Level) -> Any:
        """Sent once. Scattered data would die with its worker; a task's result is made again."""
        if level not in self._levels:
            self._levels[level] = self._client.submit(bytes, pickle.dumps(level), pure=False)
        return self._levels[level]
