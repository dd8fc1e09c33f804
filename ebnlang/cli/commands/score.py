"""ebn score: translate between a game's log and an X-BDI agent."""

from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import announce_compiling, show_note, show_warning
from ebnlang.source.wording import counted

DEFAULT_LAPSE = 5.0
_USAGE = "write `ux IN OUT`, `xu IN OUT` or `run NET --log FILE --out FILE`"


def command(
    words: Annotated[
        list[str], typer.Argument(metavar="ux|xu IN OUT | run NET", help="What to do, and to what.")
    ],
    ux: Annotated[bool, typer.Option("-ux", help="The same as ux.")] = False,
    xu: Annotated[bool, typer.Option("-xu", help="The same as xu.")] = False,
    table: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The act for each flag, in TOML.")
    ] = None,
    log: Annotated[Path | None, typer.Option(metavar="FILE", help="The log to follow.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to append state changes.")
    ] = None,
    lapse: Annotated[
        float, typer.Option(metavar="S", help="How long a belief from a flag holds.")
    ] = DEFAULT_LAPSE,
    from_start: Annotated[
        bool, typer.Option("--from-start", help="Also take the flags that the log holds already.")
    ] = False,
) -> None:
    """Translate between the flags in a game's log and an agent.

    ux turns each SCORE FOUND#Flag into an act, and xu each SCORE SAYS#State into a GotoState.
    run follows a growing log with an agent, until Ctrl-C.

    Example: ebn score run sewald --log UnrealTournament.log --out states.txt
    """
    from ebnlang.bridges.score import translating
    from ebnlang.bridges.score.live import follow
    from ebnlang.bridges.score.table import Table

    match [*["ux"] * ux, *["xu"] * xu, *words]:
        case ["run", net] if log and out:
            if not lapse > 0:
                raise typer.BadParameter("--lapse must be more than 0 seconds")
            announce_compiling()
            follow(net, log, out, Table(table), lapse, from_start, show_warning, show_note)
        case ["ux" | "xu" as way, source, target] if not (log or out or from_start):
            if way == "ux":
                count = translating.to_acts(Path(source), Path(target), Table(table), show_warning)
            else:
                count = translating.to_states(Path(source), Path(target), show_warning)
            if count:
                show_note(f"Wrote {counted(count, 'line')} to {target}.")
            else:
                marker = "SCORE FOUND#" if way == "ux" else "SCORE SAYS#"
                show_warning(f"{source} has no usable {marker} flag, so {target} is empty")
        case _:
            raise typer.BadParameter(_USAGE)
