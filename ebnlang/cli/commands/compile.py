"""ebn compile: lint a network, then write it as an .ebnc."""

from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.options import Net


def command(
    net: Net,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="OUT.ebnc", help="By default, NET's own name with .ebnc."
        ),
    ] = None,
) -> None:
    """Lint a network, then write it with its imports as one file that every command takes.

    Example: ebn compile veteran -o veteran.ebnc
    """
    from ebnlang.authoring.compiling import compiled_path, write_compiled
    from ebnlang.cli.diagnostics import show_plain
    from ebnlang.cli.reports import show_report
    from ebnlang.lint.checking import check
    from ebnlang.loading import read_network, runnable

    linked = read_network(net)
    path = compiled_path(net, output)
    show_report(report := check(linked))
    if report.fails(strict=False):
        raise typer.Exit(1)
    write_compiled(runnable(linked), path, report.allowed)
    show_plain(f"Wrote {path}")
