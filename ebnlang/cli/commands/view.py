"""ebn view: a recorded match as one page."""

from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import announce_compiling, progress_bar, show_plain, show_warning
from ebnlang.cli.options import output_option

TraceFile = Annotated[Path, typer.Argument(metavar="TRACE", help="What `ebn run --trace` wrote.")]
PageFile = Annotated[
    Path | None,
    output_option("FILE.html", "The page.", ".html", ".htm", "", default="beside the trace"),
]


def command(trace: TraceFile, output: PageFile = None) -> None:
    """Make a page that replays a match and explains every cycle.

    Example: ebn view match.jsonl -o match.html
    """
    from ebnlang.shooter.match.trace_part import ShooterPart
    from ebnlang.shooter.view.match_view import MatchView
    from ebnlang.source.files import write_whole
    from ebnlang.trace.reading import read_trace
    from ebnlang.viewer.page import replay_page

    recorded = read_trace(trace, ShooterPart)
    output = output or trace.with_suffix(".html")
    if output.exists() and output.samefile(trace):
        raise typer.BadParameter(f"the page would replace {trace}: name another with -o")
    announce_compiling()
    with progress_bar() as progress:
        page = replay_page(recorded, MatchView, progress, show_warning)
    write_whole(output, page)
    show_plain(f"Wrote {output}")
