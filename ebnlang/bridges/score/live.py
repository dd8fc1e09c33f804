"""The loop of a live stage: read what is new in one file, and append the results to another."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

from ebnlang.bridges.score.follower import Follower
from ebnlang.bridges.score.translating import Stage, Warn, at_line
from ebnlang.source.decoding import detect_encoding
from ebnlang.source.errors import UserError
from ebnlang.source.files import refuse_overwriting

# Polling works on every file system, which notifications of changes do not.
POLL_SECONDS = 0.01


def follow(
    open_stage: Callable[[], Stage], log: Path, out: Path, from_start: bool, warn: Warn, note: Warn
) -> None:
    """It ends only by an exception. Lines already in the log are skipped, unless `from_start`."""
    with closing(Follower(log, note)) as follower:
        if not from_start:
            deque(follower.lines(), maxlen=0)
        stage = open_stage()  # an agent is slow to load, and a line written meanwhile must count
        refuse_overwriting(out, [log, *stage.paths])
        detect_encoding(b" ")  # the first call takes 0.1 s, which must not delay a flag
        _append(out, "")
        note(f"{'Following' if log.exists() else 'Waiting for'} {log}; Ctrl-C stops.")

        def write(results: Iterable[str]) -> None:
            for result in results:
                _append(out, f"{result}\n")
                note(result)

        while True:
            for number, line in follower.lines():
                write(stage.read(line, at_line(log, number, warn)))
            write(stage.idle())
            time.sleep(POLL_SECONDS)


def _append(path: Path, text: str) -> None:
    """The file is opened each time, since the game may take it away once it has read it."""
    try:
        with path.open("ab") as file:
            file.write(text.encode())
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error
