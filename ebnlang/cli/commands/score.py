"""ebn score: translate between a game's log and an X-BDI agent."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ebnlang.cli.console import announce_compiling, show_note, show_warning
from ebnlang.source.wording import counted

if TYPE_CHECKING:
    from ebnlang.bridges.score.translating import Stage

DEFAULT_LAPSE = 5.0
_USAGE = (
    "write `ux`, `answer NET` or `xu`, then `IN OUT` or `--log FILE --out FILE`; "
    "or `run NET --log FILE --out FILE`"
)
_NOTHING_TO_WRITE = {
    "ux": "has no usable SCORE FOUND# flag",
    "answer": "leads the agent to no state",
    "xu": "has no usable SCORE SAYS# flag",
}


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="ux | answer NET | xu | run NET  [IN OUT]", help="What to do, and to what."
        ),
    ] = None,
    ux: Annotated[bool, typer.Option("-ux", help="The same as ux.")] = False,
    xu: Annotated[bool, typer.Option("-xu", help="The same as xu.")] = False,
    table: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Each flag's act, and the output, in TOML.")
    ] = None,
    log: Annotated[Path | None, typer.Option(metavar="FILE", help="The file to follow.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to append the results.")
    ] = None,
    lapse: Annotated[
        float | None,
        typer.Option(
            metavar="S",
            help="How long a belief from a flag holds.",
            show_default=str(DEFAULT_LAPSE),
        ),
    ] = None,
    from_start: Annotated[
        bool, typer.Option("--from-start", help="Also take the lines that the file holds already.")
    ] = False,
) -> None:
    """Translate between the flags in a game's log and an agent.

    ux turns each SCORE FOUND#Flag into an act. answer gives those acts to an agent, and writes a
    SCORE SAYS#State for each state that it chooses. xu turns each of those into a GotoState.
    Each takes a finished file, or with --log follows a growing one until Ctrl-C.
    run is all three in one, on a growing log.

    Example: ebn score run sewald --log UnrealTournament.log --out states.txt
    """
    from ebnlang.bridges.score.live import follow
    from ebnlang.bridges.score.translating import translate

    match [*["ux"] * ux, *["xu"] * xu, *(words or ())]:
        case ["ux" | "xu" as way, *files]:
            net = None
        case ["answer" | "run" as way, net, *files]:
            if lapse is not None and not lapse > 0:
                raise typer.BadParameter("--lapse must be more than 0 seconds")
        case _:
            raise typer.BadParameter(_USAGE)

    if log and out and not files:
        open_stage = partial(_open_stage, way, net, table, lapse or DEFAULT_LAPSE)
        follow(open_stage, log, out, from_start, show_warning, show_note)
        return
    if len(files) != 2 or log or out or from_start or way == "run":
        raise typer.BadParameter(_USAGE)
    if lapse and way == "answer":
        raise typer.BadParameter("--lapse needs --log: a finished file has no times")
    source, target = map(Path, files)
    if count := translate(_open_stage(way, net, table, None), source, target, show_warning):
        show_note(f"Wrote {counted(count, 'line')} to {target}.")
    else:
        show_warning(f"{source} {_NOTHING_TO_WRITE[way]}, so {target} is empty")


def _open_stage(way: str, net: str | None, path: Path | None, lapse: float | None) -> "Stage":
    """`lapse` is None for a finished file."""
    from ebnlang.bridges.score.table import FlagTable
    from ebnlang.bridges.score.translating import ToActs, ToStates

    table = FlagTable(path)
    if net is None:
        return ToActs(table) if way == "ux" else ToStates(table)
    announce_compiling()
    from ebnlang.bridges.score.agent_stages import (
        ActsToDesires,
        FinishedActsToDesires,
        FlagsToStates,
    )

    if lapse is None:
        return FinishedActsToDesires(net, table, show_warning)
    return (FlagsToStates if way == "run" else ActsToDesires)(net, table, lapse, show_warning)
