"""The entry point: finds the command, and turns a user's mistake into one clear line."""

import atexit
import functools
import gc
import pkgutil
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Annotated, Any

import typer

from ebnlang.cli import commands
from ebnlang.cli.console import show_error
from ebnlang.source.diagnostic import CompileError
from ebnlang.source.errors import UserError

COMMANDS = tuple(module.name for module in pkgutil.iter_modules(commands.__path__))
INTERRUPTED = 130  # what a shell reports for a process that Ctrl-C ended


def main() -> None:
    # Imports make many objects and little garbage: collecting took a third of a command's start.
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)
    # Loading only the command that was asked for keeps the start quick.
    asked = [name for name in sys.argv[1:2] if name in COMMANDS]
    build_app(asked or COMMANDS)(prog_name="ebn")


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name in names:
        module = import_module(f"{commands.__name__}.{name}")
        app.command(name, **getattr(module, "SETTINGS", {}))(_reporting_errors(module.command))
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

    Example: ebn run veteran --against reactive
    """


def _reporting_errors(command: Callable[..., None]) -> Callable[..., None]:
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        try:
            command(**arguments)
        except CompileError as error:
            from ebnlang.cli.diagnostics import show_diagnostics

            show_diagnostics(error.diagnostics)
            raise typer.Exit(1) from None
        except UserError as error:
            show_error(str(error))
            raise typer.Exit(1) from None
        except KeyboardInterrupt:
            show_error("interrupted")
            raise typer.Exit(INTERRUPTED) from None

    return run
