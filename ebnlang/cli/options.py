"""Arguments and flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

_NET_HELP = "An .ebn, .ebnc or .bdi file, or a bundled name such as veteran."

Net = Annotated[str, typer.Argument(metavar="NET", help=_NET_HELP, show_default=False)]
Nets = Annotated[list[str], typer.Argument(metavar="NET...", help=_NET_HELP, show_default=False)]
With = Annotated[
    list[Path] | None,
    typer.Option("--with", metavar="FILE.py", help="Your own behaviours and measures."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same play.")]
