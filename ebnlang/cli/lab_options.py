"""The flags that `ebn tournament` and `ebn tune` share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from ebnlang.cli.console import playing, progress_bar, show_note, show_warning
from ebnlang.cli.match_options import Mode
from ebnlang.cli.options import output_option

TEAM_SIZE = 3

Maps = Annotated[
    list[str] | None,
    typer.Option(
        "--map",
        metavar="MAP",
        help="A .map file or a bundled level.",
        show_default="every bundled level, or a team game's own",
    ),
]
TeamSize = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=1,
        max=64,
        help="Players a side in a team game.",
        show_default=str(TEAM_SIZE),
    ),
]
Workers = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=1, max=1024, help="Processes that play.", show_default="every core"
    ),
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this dask.distributed scheduler.")
]
State = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Keep every match here, and resume from what it holds."),
]
Output = Annotated[Path, output_option("OUT.ebn", "The overrides to write.")]


def matches_option(help: str) -> Any:
    return typer.Option(metavar="N", min=2, help=help)


def side_size(mode: Mode, team_size: int | None) -> int:
    if mode is not Mode.DM:
        return team_size or TEAM_SIZE
    if team_size not in (None, 1):
        raise typer.BadParameter("--team-size needs a team game: add --mode ctf or --mode dom")
    return 1


@contextmanager
def venue(workers: int | None, cluster: str | None, state: Path | None) -> Iterator[dict[str, Any]]:
    """The keywords of a run that reports to the terminal."""
    if workers and cluster is not None:
        raise typer.BadParameter("with --cluster, the scheduler has the workers")
    with playing(), progress_bar() as progress:
        reports = {"progress": progress, "warn": show_warning, "note": show_note}
        yield {"workers": workers, "cluster": cluster, "state": state} | reports
