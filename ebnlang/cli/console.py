"""The two streams: results go to `out`, and everything else to `err`."""

import json
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import NoReturn

from rich.console import Console
from rich.text import Text

from ebnlang.source import progress
from ebnlang.source.wording import printable

INTERRUPTED = 130  # what a shell reports for a process that Ctrl-C ended
SECONDS_TO_CLEAN_UP = 5.0  # after SIGTERM

# With no markup and no emoji codes, a user's names and paths stay text.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)


def show_lines(lines: Sequence[Text], console: Console) -> None:
    """Never wrapped, and with what the stream cannot encode as question marks."""
    if lines:
        text = Text("\n").join(lines)
        text.plain = text.plain.encode(console.encoding, "replace").decode(console.encoding)
        console.print(text, soft_wrap=True)


def show_plain(*lines: str) -> None:
    """Results that hold a user's paths."""
    show_lines([Text(printable(line)) for line in lines], out)


def show_json(result: object) -> None:
    """Strict readers refuse the bytes of a name that is not UTF-8, so those are question marks."""
    text = json.dumps(result, ensure_ascii=False).encode(errors="replace")
    print(json.dumps(json.loads(text)), flush=True)


def show_error(message: str) -> None:
    _show_on_stderr(message, Text.assemble(("error: ", "bold red")))


def show_warning(message: str) -> None:
    _show_on_stderr(message, Text.assemble(("warning: ", "bold yellow")))


def show_note(message: str) -> None:
    _show_on_stderr(message, Text(style="dim"))


def _show_on_stderr(message: str, opening: Text) -> None:
    show_lines([opening.append("\n".join(map(printable, message.split("\n"))))], err)


def announce_compiling() -> None:
    """Explain the pause of a first run, if there turns out to be one."""
    from ebnlang.jit import on_first_compile

    on_first_compile(
        lambda: show_note(
            "Compiling the kernels that this command needs, which can take a minute. "
            "They are kept for later runs."
        )
    )


@contextmanager
def progress_bar() -> Iterator[progress.Progress]:
    """A bar on a terminal; elsewhere, one line for each stage."""
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeRemainingColumn()
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bar:
        task = bar.add_task("", visible=False)
        last_stage = None

        def report(stage: str, done: int, total: int) -> None:
            nonlocal last_stage
            if stage != last_stage and not err.is_terminal:
                show_note(stage)
            last_stage = stage
            bar.update(task, description=stage, completed=done, total=total, visible=True)

        yield report


def show_interrupted() -> None:
    """It is no error, since Ctrl-C is the usual way to end a server or a live match."""
    show_note("Interrupted.")


def end_at_once() -> NoReturn:
    """For an interruption that a bare `except:` in a user's code has swallowed."""
    try:
        show_interrupted()
    finally:
        os._exit(INTERRUPTED)


@contextmanager
def playing() -> Iterator[None]:
    """SIGTERM cleans up as Ctrl-C does, and behaviours' prints stay out of the results."""
    announce_compiling()
    deadlines = []

    def terminate(*_: object) -> None:
        deadlines.append(deadline := threading.Timer(SECONDS_TO_CLEAN_UP, end_at_once))
        deadline.start()
        raise KeyboardInterrupt

    previous = signal.signal(signal.SIGTERM, terminate)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        signal.signal(signal.SIGTERM, previous)
        for deadline in deadlines:
            deadline.cancel()
