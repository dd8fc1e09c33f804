"""ebn new: write a network to start from."""

import shlex
from typing import Annotated

import typer

from ebnlang.cli.console import show_plain


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The file will be NAME.ebn.")],
) -> None:
    """Write a small network, with a scenario, to start from.

    Example: ebn new scout
    """
    from ebnlang.authoring.starting import write_starter

    path = shlex.quote(str(write_starter(name)))
    steps = [f"ebn lint {path}", f"ebn test {path}", f"ebn run {path} --against reactive"]
    show_plain(f"Wrote {path}. Next:", *(f"  {step}" for step in steps))
