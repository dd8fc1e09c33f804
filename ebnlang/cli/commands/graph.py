"""ebn graph: a network as a picture."""

from pathlib import Path
from typing import Annotated

from ebnlang.cli.console import show_plain
from ebnlang.cli.options import Net, output_option

PictureFile = Annotated[
    Path | None,
    output_option(
        "FILE", "An .svg, .png or .dot.", ".svg", ".png", ".dot", default="NET's name, with .svg"
    ),
]


def command(net: Net, output: PictureFile = None) -> None:
    """Draw a network: goals, then modules, then resources.

    Example: ebn graph veteran -o veteran.svg
    """
    from ebnlang.loading import load, locate
    from ebnlang.source.files import write_whole
    from ebnlang.viewer.graph_picture import draw

    output = output or Path(f"{locate(net).stem}.svg")
    form = output.suffix.lower().removeprefix(".")
    write_whole(output, draw(load(net), form))
    show_plain(f"Wrote {output}")
