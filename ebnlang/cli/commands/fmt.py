"""ebn fmt: give files the one layout."""

from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import show_error, show_plain
from ebnlang.source.diagnostic import CompileError
from ebnlang.source.errors import UserError
from ebnlang.source.wording import counted


def command(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, or folders of .ebn files.")
    ],
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing, and fail if a file would change.")
    ] = False,
) -> None:
    """Give files the standard layout.

    Comments are kept, and a file with errors is left as it is.

    Example: ebn fmt --check bots/
    """
    from ebnlang.authoring.formatting import format_file, source_files
    from ebnlang.cli.diagnostics import show_diagnostics

    changed = kept = failed = 0
    verb = "would be formatted" if check else "formatted"
    for path in dict.fromkeys(source_files(paths)):
        try:
            if format_file(path, write=not check):
                changed += 1
                show_plain(f"{path}: {verb}")
            else:
                kept += 1
        except CompileError as error:
            failed += 1
            show_diagnostics(error.diagnostics)
        except UserError as error:
            failed += 1
            show_error(str(error))
    summary = f"{counted(changed, 'file')} {verb}, {kept:,} already in order"
    show_plain(summary + (f", {failed:,} left untouched for errors" if failed else ""))
    if failed or (check and changed):
        raise typer.Exit(1)
