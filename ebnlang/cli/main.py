"""The entry point: finds the command, and turns a user's mistake into one clear line."""

import atexit
import functools
import gc
import inspect
import io
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer

from ebnlang.cli.console import INTERRUPTED, show_error, show_interrupted
from ebnlang.cli.help import COMMANDS, Command, Overview
from ebnlang.source.diagnostic import CompileError
from ebnlang.source.errors import UserError

WRONG_CALL = 2


def main() -> None:
    # Imports make many objects and little garbage: collecting took a third of a command's start.
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a name that the locale lacks loses no result
    # Loading only the command that was asked for keeps the start quick.
    asked = [name for name in sys.argv[1:2] if name in COMMANDS]
    try:
        try:
            build_app(asked or COMMANDS)(prog_name="ebn")
        finally:
            if sys.stdout and not sys.stdout.closed:
                sys.stdout.flush()
    except OSError as error:  # such as a full disk behind standard output
        # What is still in the buffer would fail again as Python ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), _standard_output())
        if not isinstance(error, BrokenPipeError):  # else the reader has seen enough
            show_error(": ".join(map(str, filter(None, [error.filename, error.strerror or error]))))
        sys.exit(1)


def _standard_output() -> int:
    return sys.stdout.fileno() if sys.stdout and not sys.stdout.closed else 1


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        cls=Overview,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"max_content_width": 100},
    )
    app.callback()(_options)
    for name in names:
        command = import_module(f"ebnlang.cli.commands.{name}").command
        app.command(name, cls=Command)(_reporting_errors(_expanding_groups(command)))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"ebnlang {version('ebnlang')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Write, check and play the minds of game agents.

    Each command has its own --help.

    Example: ebn run veteran --against reactive
    """


def _expanding_groups(command: Callable[..., None]) -> Callable[..., None]:
    """A parameter whose type is a dataclass stands for its fields, so commands can share flags."""
    groups: dict[str, Any] = {}
    flags: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        if is_dataclass(group := parameter.annotation):
            groups[parameter.name] = group
            flags += inspect.signature(parameter.annotation).parameters.values()
        else:
            flags.append(parameter)

    def run(**arguments: Any) -> None:
        for name, group in groups.items():
            arguments[name] = group(**{f.name: arguments.pop(f.name) for f in fields(group)})
        command(**arguments)

    signature = inspect.Signature([flag.replace(kind=flag.KEYWORD_ONLY) for flag in flags])
    vars(run)["__signature__"], run.__doc__ = signature, command.__doc__
    run.__annotations__ = {flag.name: flag.annotation for flag in flags}
    return run


def _reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        try:
            with _watching_user_code(arguments):
                command(**arguments)
        except CompileError as error:
            from ebnlang.cli.diagnostics import show_diagnostics

            show_diagnostics(error.diagnostics)
            raise typer.Exit(1) from None
        except UserError as error:
            show_error(str(error))
            raise typer.Exit(1) from None
        except typer.BadParameter as error:  # flags that clash, which only the command knows
            show_error(error.message)
            raise typer.Exit(WRONG_CALL) from None
        except MemoryError:
            show_error("there is not enough memory")
            raise typer.Exit(1) from None
        except KeyboardInterrupt as interruption:
            show_interrupted()
            if files := _user_files(arguments):
                from ebnlang.cli.user_code import show_where_interrupted

                show_where_interrupted(interruption, files)
            raise typer.Exit(INTERRUPTED) from None

    return run


def _user_files(arguments: dict[str, Any]) -> list[Path]:
    return [*filter(None, [arguments.get("game")]), *(arguments.get("with_files") or ())]


def _watching_user_code(arguments: dict[str, Any]) -> AbstractContextManager[None]:
    if not _user_files(arguments):
        return nullcontext()
    from ebnlang.cli.user_code import reserve_standard_output, watching_user_code

    if arguments.get("as_json"):
        reserve_standard_output()
    return watching_user_code()
