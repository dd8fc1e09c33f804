"""Around a command that runs a user's Python: names code that hangs or exits."""

import math
import os
import signal
import sys
import time
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

from ebnlang.agent.faults import Call, find_call, naming_exits, place_of
from ebnlang.agent.user_files import run_files
from ebnlang.agent.watchdog import Hang, Watchdog
from ebnlang.cli.console import end_at_once, show_note, show_warning
from ebnlang.source.working_folder import working_folder, working_in

NAMED_AFTER_SECONDS = 3.0
ONE_PRESS_SECONDS = 1.0  # a key that repeats, or a launcher that passes Ctrl-C on, sends several


def load_user_files(paths: Iterable[Path] | None) -> tuple[list[object], Path | None]:
    """All that they define, and the folder that they mean to work in. The command keeps its own."""
    with working_in():
        return run_files(paths), working_folder()


def reserve_standard_output() -> None:
    """What compiled code and child processes print goes to standard error from now on.

    It is never undone, since C keeps its output in a buffer until the process ends.
    """
    if sys.stderr and sys.stdout and sys.stdout is sys.__stdout__:
        sys.stdout = os.fdopen(os.dup(1), "w", encoding="utf-8")
        os.dup2(2, 1)


@contextmanager
def watching_user_code() -> Iterator[None]:
    """A slow step is only named, since its author may be waiting for it on purpose."""
    first_at = math.inf

    def interrupt(number: int, frame: FrameType | None) -> None:
        nonlocal first_at
        if not watchdog.is_excused:
            now = time.monotonic()
            if now - first_at >= (0 if watchdog.is_hanging else ONE_PRESS_SECONDS):
                end_at_once()
            first_at = min(first_at, now)
        raise KeyboardInterrupt

    with Watchdog(NAMED_AFTER_SECONDS, _show_hang) as watchdog, naming_exits():
        previous = signal.getsignal(signal.SIGINT)
        if previous is signal.default_int_handler:  # a job in the background ignores Ctrl-C
            signal.signal(signal.SIGINT, interrupt)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, previous)


def show_where_interrupted(interruption: KeyboardInterrupt, files: Iterable[Path]) -> None:
    """A behaviour that never yields hangs the match, and Ctrl-C is how its author finds it."""
    stack, theirs = list(traceback.walk_tb(interruption.__traceback__)), {*map(Path.resolve, files)}
    for frame, line in reversed(stack):
        if Path(frame.f_code.co_filename).resolve() in theirs:
            hint = " If it hung, look there for a loop with no `yield`."
            show_note(
                f"It was in {place_of(frame, line)}." + hint * _is_behaviour(find_call(stack))
            )
            return


def _is_behaviour(call: Call | None) -> bool:
    return call is not None and call.kind == "module"


def _show_hang(hang: Hang) -> None:
    hint = "Look there for a loop with no `yield`. " * _is_behaviour(hang.call)
    show_warning(
        f"{hang.call} has been running for {NAMED_AFTER_SECONDS:g} s, in {hang.place}. "
        f"{hint}Ctrl-C stops it."
    )
