"""ebn compare: how alike the players' paths are."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ebnlang.cli.console import (
    announce_compiling,
    progress_bar,
    show_json,
    show_note,
    show_plain,
    show_warning,
)
from ebnlang.cli.options import Json, output_option

if TYPE_CHECKING:
    from ebnlang.shooter.match.comparison import Comparison

Traces = Annotated[
    list[Path], typer.Argument(metavar="TRACE...", help="Traces of the shooter, on one level.")
]
LevelOption = Annotated[
    str | None,
    typer.Option("--map", metavar="MAP", help="The level, for a trace that holds no walk graph."),
]


def command(
    traces: Traces,
    output: Annotated[
        Path | None, output_option("FILE.svg", "Draw the paths and their distances.", ".svg")
    ] = None,
    level: LevelOption = None,
    as_json: Json = False,
) -> None:
    """Measure how alike the players' paths are.

    The distance of two paths is the number of nodes of the walk graph to insert, delete or
    replace, as a share of the longer path.

    Example: ebn compare mine.jsonl bot.jsonl -o paths.svg
    """
    from ebnlang.shooter.match.comparison import compare
    from ebnlang.shooter.view.comparison_picture import picture_of
    from ebnlang.source.files import write_whole

    announce_compiling()
    with progress_bar() as progress:
        comparison = compare(traces, level, progress, show_warning)
    if output:
        write_whole(output, picture_of(comparison))
    if as_json:
        show_json(comparison.to_json())
    else:
        _show(comparison)
    if output:
        show_note(f"Wrote {output}")


def _show(comparison: "Comparison") -> None:
    from ebnlang.cli.tables import show_table, table_of

    numbers = [str(place + 1) for place in range(len(comparison.paths))]
    table = table_of(("", "Player", "Trace"), ("Nodes", *numbers))
    for number, path, row in zip(numbers, comparison.paths, comparison.distances, strict=True):
        shares = (f"{each.share:.2f}" for each in row)
        table.add_row(number, path.player, path.trace, str(len(path.nodes)), *shares)
    show_plain(f"Edit distances on {comparison.level}: 0 is the same path, 1 nothing in common", "")
    show_table(table)
