"""The loop of `ebn score run`: read the log, step the agent, append its changes of state."""

import time
from collections import deque
from contextlib import closing
from pathlib import Path

from ebnlang.bridges.score.follower import Follower
from ebnlang.bridges.score.table import Table
from ebnlang.bridges.score.translating import Warn, at_line, known_flags, refuse_overwriting
from ebnlang.source.decoding import detect_encoding
from ebnlang.source.errors import UserError

# Polling works on every file system, which notifications of changes do not.
POLL_SECONDS = 0.01


def follow(
    net: str, log: Path, out: Path, table: Table, lapse: float, replay: bool, warn: Warn, note: Warn
) -> None:
    """It ends only by an exception. Lines already in the log are skipped, unless `replay`."""
    with closing(Follower(log, note)) as follower:
        if not replay:
            deque(follower.lines(), maxlen=0)
        # These are slow to load, and a flag that is written meanwhile must count.
        from ebnlang.bridges.score.character import Character
        from ebnlang.loading import read_network, runnable

        linked = read_network(net)
        character = Character(runnable(linked), table, lapse, warn)
        refuse_overwriting(out, log, table.path, *linked.paths)
        detect_encoding(b" ")  # the first call takes 0.1 s, which must not delay a flag
        _append(out, "")
        note(f"{'Following' if log.exists() else 'Waiting for'} {log}; Ctrl-C stops.")

        def step() -> None:
            if change := character.step(time.monotonic()):
                _append(out, f"{change}\n")
                note(change)

        while True:
            for number, line in follower.lines():
                for flag in known_flags(line, table, at_line(log, number, warn)):
                    character.learn(flag, time.monotonic())
                    step()
            step()
            time.sleep(POLL_SECONDS)


def _append(path: Path, text: str) -> None:
    """The file is opened each time, since the game may take it away once it has read it."""
    try:
        with path.open("ab") as file:
            file.write(text.encode())
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error
