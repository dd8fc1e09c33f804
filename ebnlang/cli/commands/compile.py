"""ebn compile: lint a network, then write it as an .ebnc."""

from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import show_plain
from ebnlang.cli.options import Net, output_option
from ebnlang.source.errors import UserError

CompiledFile = Annotated[
    Path | None, output_option("OUT.ebnc", "The file to write.", default="NET's name, with .ebnc")
]


def command(net: Net, output: CompiledFile = None) -> None:
    """Lint a network, then write it and its imports as one file.

    The file serves wherever a NET is wanted.

    Example: ebn compile veteran -o veteran.ebnc
    """
    from ebnlang.cli.lint_report import show_report
    from ebnlang.engine.compiled import write_compiled
    from ebnlang.lint.linter import check
    from ebnlang.loading import read_network, runnable
    from ebnlang.shooter.vocabulary import STANDARD
    from ebnlang.syntax.front_ends import is_compiled

    linked = read_network(net)
    path = output or Path(net).with_suffix(".ebnc")
    if not is_compiled(path):
        raise UserError(f"cannot write {path}: the name of a compiled network ends in .ebnc")
    show_report(report := check(linked, STANDARD))
    if report.fails(strict=False):
        raise typer.Exit(1)
    write_compiled(runnable(linked), path, report.allowed)
    show_plain(f"Wrote {path}")
