"""ebn learn: expectations from recorded play."""

from math import isnan
from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import announce_compiling, progress_bar, show_json, show_note, show_warning
from ebnlang.cli.lab_options import OverridesFile
from ebnlang.cli.options import Json, Net

Traces = Annotated[
    list[Path], typer.Argument(metavar="TRACE...", help="Play recorded by `ebn run --trace`.")
]
Within = Annotated[
    float,
    typer.Option(metavar="S", min=0.05, max=3600, help="Game time that an attempt may take."),
]
MinAttempts = Annotated[
    int, typer.Option(metavar="N", min=1, help="An effect with fewer attempts is left alone.")
]


def command(
    net: Net,
    traces: Traces,
    output: OverridesFile,
    within: Within = 2.0,
    min_attempts: MinAttempts = 30,
    as_json: Json = False,
) -> None:
    """Estimate the effects' expectations from recorded play.

    An expectation is how often the module makes its effect come true, when that was false.
    The estimates are written as overrides.

    Example: ebn learn veteran match1.jsonl match2.jsonl -o learnt.ebn
    """
    if isnan(within):
        raise typer.BadParameter("--within must be a number")

    from ebnlang.cli.lab_reports import show_learnt
    from ebnlang.lab.learning import learn, write_learnt
    from ebnlang.lab.overrides import Overrides

    overrides = Overrides(net, output, traces, show_warning)
    announce_compiling()
    with progress_bar() as progress:
        effects = learn(overrides.original, traces, within, min_attempts, progress, show_warning)
    write_learnt(overrides, effects, within)
    if as_json:
        show_json({"effects": [effect.to_json() for effect in effects]})
    else:
        show_learnt(overrides.original, effects)
    learnt = sum(effect.estimate is not None for effect in effects)
    show_note(f"Wrote {output}: {learnt} of {len(effects)} effects had enough evidence.")
