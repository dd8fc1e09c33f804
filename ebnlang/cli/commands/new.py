"""ebn new: write a network to start from."""

import shlex
from typing import Annotated

import typer

from ebnlang.cli.console import out


def command(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The file will be NAME.ebn.")],
) -> None:
    """Write a small network, with a scenario, to start from.

    Example: ebn new scout
    """
    from ebnlang.cli.diagnostics import printable
    from ebnlang.starting import write_starter

    path = printable(shlex.quote(str(write_starter(name))))
    steps = [f"ebn lint {path}", f"ebn test {path}", f"ebn run {path} --against reactive"]
    out.print("\n  ".join([f"Wrote {path}. Next:", *steps]), soft_wrap=True)
