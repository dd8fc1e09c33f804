"""ebn graph: a network as a picture."""

from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import out
from ebnlang.cli.options import Net

Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="An .svg, .png or .dot; else NAME.svg."),
]


def command(net: Net, output: Output = None) -> None:
    """Draw a network: goals on top, then modules, then resources.

    Example: ebn graph veteran -o veteran.svg
    """
    from ebnlang.loading import load, locate
    from ebnlang.source.files import write_whole
    from ebnlang.viewer.diagram import FORMATS, draw

    output = output or Path(f"{locate(net).stem}.svg")
    form = output.suffix.lower().removeprefix(".")
    if form not in FORMATS:
        raise typer.BadParameter(f"{output} must end in .svg, .png or .dot", param_hint="-o")
    write_whole(output, draw(load(net), form))
    out.print(f"Wrote {output}", soft_wrap=True)
