"""ebn view: a recorded match as one page."""

from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import announce_compiling, out, progress_bar, show_warning

TraceFile = Annotated[
    Path, typer.Argument(metavar="TRACE", help="What `ebn run --trace` wrote.", show_default=False)
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE.html", help="By default, beside the trace."),
]


def command(trace: TraceFile, output: Output = None) -> None:
    """Turn a trace into a page that replays the match and explains every cycle.

    Example: ebn view match.jsonl -o match.html
    """
    from ebnlang.source.files import write_whole
    from ebnlang.trace.reading import read_trace
    from ebnlang.viewer.page import replay_page

    if output and output.suffix.lower() not in (".html", ".htm", ""):
        raise typer.BadParameter(f"{output} must end in .html", param_hint="-o")
    recorded = read_trace(trace)
    output = output or trace.with_suffix(".html")
    if output.exists() and output.samefile(trace):
        raise typer.BadParameter(f"the page would replace {trace}: name another", param_hint="-o")
    announce_compiling()
    with progress_bar() as progress:
        page = replay_page(recorded, progress, show_warning)
    write_whole(output, page)
    out.print(f"Wrote {output}", soft_wrap=True)
