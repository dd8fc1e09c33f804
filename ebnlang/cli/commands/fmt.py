"""ebn fmt: give files the one layout."""

import codecs
import os
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import show_error, show_plain
from ebnlang.source.decoding import read_bytes
from ebnlang.source.diagnostic import CompileError, errors_among
from ebnlang.source.errors import UserError
from ebnlang.source.files import write_whole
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
    from ebnlang.cli.diagnostics import show_diagnostics
    from ebnlang.syntax.front_ends import is_ebn, sources_in

    changed = kept = failed = 0
    verb = "would be formatted" if check else "formatted"
    # Path.is_dir would raise for a name that is too long.
    groups = (filter(is_ebn, sources_in(p)) if os.path.isdir(p) else [p] for p in paths)  # noqa: PTH112
    for path in dict.fromkeys(chain.from_iterable(groups)):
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


def format_file(path: Path, write: bool) -> bool:
    """Whether its layout was wrong. A file with any error is left as it is."""
    from ebnlang.loading import read_network
    from ebnlang.syntax.formatter import format_source
    from ebnlang.syntax.front_ends import is_ebn

    if not is_ebn(path):
        raise UserError(f"cannot format {path}: only .ebn files have a layout")
    linked = read_network(path)
    if errors := errors_among(linked.diagnostics):
        raise CompileError(errors)
    old = read_bytes(path)
    encoding = "utf-8-sig" if old.startswith(codecs.BOM_UTF8) else "utf-8"
    formatted = format_source(linked.source).replace("\n", linked.source.line_end).encode(encoding)
    differs = formatted != old
    if differs and write:
        write_whole(path, formatted)
    return differs
