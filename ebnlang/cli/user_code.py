"""Around a command that runs a user's Python: names code that hangs or exits."""

import os
import signal
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from ebnlang.agent.faults import naming_exits
from ebnlang.agent.registry import run_files
from ebnlang.agent.watchdog import Hang, Watchdog
from ebnlang.cli.console import show_error, show_warning
from ebnlang.source.working_folder import working_folder, working_in

NAMED_AFTER_SECONDS = 3.0


def load_user_files(paths: Iterable[Path] | None) -> tuple[list[object], Path | None]:
    """All that they define, and the folder that they mean to work in. The command keeps its own."""
    with working_in():
        return run_files(paths), working_folder()


@contextmanager
def watching_user_code(interrupted_status: int) -> Iterator[None]:
    """A slow step is only named, since its author may be waiting for it on purpose."""
    was_interrupted = False

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal was_interrupted
        if was_interrupted and watchdog.is_hanging:  # a bare `except:` has swallowed the first
            show_error("interrupted")
            os._exit(interrupted_status)
        was_interrupted = True
        raise KeyboardInterrupt

    with Watchdog(NAMED_AFTER_SECONDS, _show_hang) as watchdog, naming_exits():
        previous = signal.getsignal(signal.SIGINT)
        if previous is signal.default_int_handler:  # a job in the background ignores Ctrl-C
            signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, previous)


def _show_hang(hang: Hang) -> None:
    hint = "Look there for a loop with no `yield`. " if hang.call.kind == "module" else ""
    show_warning(
        f"{hang.call} has been running for {NAMED_AFTER_SECONDS:g} s, in {hang.place}. "
        f"{hint}Ctrl-C stops it."
    )
