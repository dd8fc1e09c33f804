"""ebn map: what can be reached in a level."""

from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import announce_compiling, progress_bar, show_json, show_note, show_warning
from ebnlang.cli.match_options import Mode, ModeOption
from ebnlang.cli.options import Json, output_option


def command(
    level: Annotated[
        str,
        typer.Argument(metavar="MAP", help="A .map file or a bundled level."),
    ],
    output: Annotated[Path | None, output_option("FILE.svg", "Draw it from above.", ".svg")] = None,
    as_json: Json = False,
    mode: ModeOption = Mode.DM,
) -> None:
    """Report what can be reached in a level, and what is cut off.

    Example: ebn map gallery -o gallery.svg
    """
    from ebnlang.cli.map_report import show_level
    from ebnlang.shooter.level.connectivity import summary_of
    from ebnlang.shooter.level.loading import load_level
    from ebnlang.shooter.view.map_picture import picture_of
    from ebnlang.source.files import write_whole

    announce_compiling()
    with progress_bar() as progress:
        loaded = load_level(level, progress, mode.value)
    for warning in loaded.warnings:
        show_warning(warning)
    if output:
        write_whole(output, picture_of(loaded))
    if as_json:
        show_json(summary_of(loaded))
    else:
        show_level(loaded)
    if output:
        show_note(f"Wrote {output}")
