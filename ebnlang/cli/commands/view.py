"""ebn view: a recorded match as one page."""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import announce_compiling, playing, progress_bar, show_plain, show_warning
from ebnlang.cli.options import net_option, output_option
from ebnlang.source.gc_pause import gc_paused

TraceFile = Annotated[
    Path, typer.Argument(metavar="TRACE", help="A trace; or with --network, a log of inputs.")
]
PageFile = Annotated[
    Path | None,
    output_option("FILE.html", "The page.", ".html", ".htm", "", default="beside the trace"),
]
NetworkOption = Annotated[
    str | None, net_option("Play this network on a log with one JSON object of inputs a line.")
]
IgnoreUnknown = Annotated[
    bool, typer.Option("--ignore-unknown", help="Skip the log's names that are no inputs.")
]


def command(
    trace: TraceFile,
    output: PageFile = None,
    network: NetworkOption = None,
    ignore_unknown: IgnoreUnknown = False,
) -> None:
    """Make a page that replays recorded play and explains every cycle.

    Example: ebn view match.jsonl -o match.html
    """
    if ignore_unknown and not network:
        raise typer.BadParameter("--ignore-unknown needs --network")

    with gc_paused():
        from ebnlang.engine.machine import cores
        from ebnlang.shooter.match.trace_part import ShooterPart
        from ebnlang.shooter.view.match_view import MatchView
        from ebnlang.source.files import write_whole
        from ebnlang.trace.notes import NotesPart
        from ebnlang.trace.reading import read_trace
        from ebnlang.viewer.notes_view import NotesView
        from ebnlang.viewer.page import replay_page

        announce_compiling()
        if network:
            from ebnlang.loading import load
            from ebnlang.trace.input_log import read_input_log

            recorded = read_input_log(trace, load(network), ignore_unknown)
        else:
            recorded = read_trace(trace, ShooterPart, NotesPart)
        gc.freeze()  # none of that is garbage, and a pass over it would copy it into each fork

    view = MatchView if isinstance(recorded.header.game, ShooterPart) else NotesView
    output = output or trace.with_suffix(".html")
    if output.exists() and output.samefile(trace):
        raise typer.BadParameter(f"the page would replace {trace}: name another with -o")
    processes = cores() if sys.platform == "linux" else 1  # elsewhere a fork is not safe
    with playing(), progress_bar() as progress:
        page = replay_page(recorded, view, progress, show_warning, processes)
    write_whole(output, page)
    show_plain(f"Wrote {output}")
