"""The two streams: results go to `out`, and everything else to `err`."""

import json
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

from rich.console import Console
from rich.text import Text

from ebnlang.source import progress
from ebnlang.source.wording import printable as printable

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
    print(json.dumps(json.loads(text)))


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
            "Compiling kernels, which can take a minute. They are kept for later runs."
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


@contextmanager
def playing() -> Iterator[None]:
    """SIGTERM cleans up as Ctrl-C does, and behaviours' prints stay out of the results."""
    announce_compiling()
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        signal.signal(signal.SIGTERM, previous)
