"""ebn new: write a network to start from."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import show_plain
from ebnlang.source.errors import UserError
from ebnlang.source.files import write_whole


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The file will be NAME.ebn.")],
) -> None:
    """Write a small network, with a scenario, to start from.

    Example: ebn new scout
    """
    path = shlex.quote(str(_write_starter(name)))
    steps = [f"ebn lint {path}", f"ebn test {path}", f"ebn run {path} --against reactive"]
    show_plain(f"Wrote {path}. Next:", *(f"  {step}" for step in steps))


def _write_starter(name: str) -> Path:
    """`name` is a path, with or without its .ebn. Nothing is ever overwritten."""
    if not os.path.basename(name).removesuffix(".ebn").strip(". "):  # noqa: PTH119 - keeps a last /
        raise UserError(f"{name!r} is not a name for a file; try: ebn new scout")
    path = Path(name if name.lower().endswith(".ebn") else f"{name}.ebn")
    if os.path.lexists(path):
        raise UserError(f"{path} exists already; choose another name")
    write_whole(path, Path(__file__).with_name("starter.ebn").read_bytes())
    return path
