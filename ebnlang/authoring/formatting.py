"""Formats files on disk."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ebnlang.loading import read_network
from ebnlang.source.decoding import read_bytes
from ebnlang.source.diagnostic import CompileError, errors_among
from ebnlang.source.errors import UserError
from ebnlang.source.files import write_whole
from ebnlang.syntax.formatter import format_source
from ebnlang.syntax.front_ends import is_ebn


def source_files(paths: Iterable[Path]) -> Iterator[Path]:
    """A folder stands for the .ebn files at any depth in it, but for hidden ones."""
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises for a name that is too long
            yield path
            continue
        for folder, folders, names in os.walk(path):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            shown = (name for name in sorted(names) if not name.startswith("."))
            yield from (Path(folder, name) for name in shown if name.lower().endswith(".ebn"))


def format_file(path: Path, write: bool) -> bool:
    """Whether its layout was wrong. A file with any error is left as it is."""
    if not is_ebn(path):
        raise UserError(f"cannot format {path}: only .ebn files have a layout")
    linked = read_network(path)
    if errors := errors_among(linked.diagnostics):
        raise CompileError(errors)
    formatted = format_source(linked.source).encode()
    differs = formatted != read_bytes(path)
    if differs and write:
        write_whole(path, formatted)
    return differs
