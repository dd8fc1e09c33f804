"""What a dask worker runs for each match. Later releases must keep `answer` and its arguments."""

import pickle
import threading
from functools import lru_cache

from ebnlang.lab.processes import Processes
from ebnlang.lab.workers import Workers
from ebnlang.source.digest import playing_version
from ebnlang.source.errors import UserError

OTHER_VERSION = "a worker runs another version of ebnlang: install this one, and restart it"

# A match changes sys.path and sys.stdout, and a worker may have several threads.
_one_at_a_time = threading.Lock()


def answer(version: tuple[str, str], step_limit: float, job: bytes, level: bytes) -> bytes | str:
    """A pickled outcome, or the reason why there is none."""
    (their_python, their_code), (python, code) = version, playing_version()
    if python != their_python:
        return f"a worker runs Python {python}, whose matches may differ: give it {their_python}"
    if code != their_code:
        return OTHER_VERSION
    try:
        with _one_at_a_time:
            [(_, outcome)] = _workers(step_limit).play([(pickle.loads(job), pickle.loads(level))])
    except UserError as error:
        return f"on a worker: {error}"
    return pickle.dumps(outcome)


@lru_cache(maxsize=1)
def _workers(step_limit: float) -> Workers:
    """A thread cannot be killed, so a match that may hang is played in a child of the worker."""
    return Processes(1, step_limit) if step_limit else Workers()
