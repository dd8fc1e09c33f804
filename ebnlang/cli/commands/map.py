"""ebn map"""

import json
from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import announce_compiling, progress_bar, show_note, show_warning
from ebnlang.cli.options import Json


def _check_picture(path: Path | None) -> Path | None:
    if path and path.suffix.lower() != ".svg":  # which also keeps it off the level's own file
        raise typer.BadParameter("the picture's name must end in .svg")
    return path


def command(
    level: Annotated[
        str,
        typer.Argument(metavar="MAP", help="A .map file or a bundled level.", show_default=False),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE.svg",
            callback=_check_picture,
            help="Draw it from above.",
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Build a level's walk graph, and report what it joins and what is cut off.

    Example: ebn map gallery -o gallery.svg
    """
    from ebnlang.cli.map_report import show_level
    from ebnlang.level.loading import load_level
    from ebnlang.level.report import summary_of
    from ebnlang.source.files import write_whole
    from ebnlang.viewer.map_picture import picture_of

    announce_compiling()
    with progress_bar() as progress:
        loaded = load_level(level, progress)
    for warning in loaded.warnings:
        show_warning(warning)
    if output:
        write_whole(output, picture_of(loaded))
    if as_json:
        print(json.dumps(summary_of(loaded)))
    else:
        show_level(loaded)
    if output:
        show_note(f"Wrote {output}")
