"""ebn tune: search for better numbers."""

from typing import Annotated

import typer

from ebnlang.cli.console import show_json, show_note, show_warning
from ebnlang.cli.lab_options import LabOptions, OverridesFile, matches_option
from ebnlang.cli.options import Against, Json, Net

Generations = Annotated[
    int, typer.Option(metavar="N", min=1, help="Rounds of search, each of 12 candidates.")
]
Matches = Annotated[int, matches_option("Matches for each candidate and opponent.")]
HeldOut = Annotated[int, matches_option("Matches in the play-off, and to measure the gain.")]
Only = Annotated[
    list[str] | None,
    typer.Option(
        metavar="WHAT",
        help="Search only parameters, strengths, sensors, costs, or one by its name.",
    ),
]


def command(
    net: Net,
    output: OverridesFile,
    against: Against = None,
    only: Only = None,
    generations: Generations = 10,
    matches: Matches = 10,
    held_out: HeldOut = 100,
    *,
    lab: LabOptions,
    as_json: Json = False,
) -> None:
    """Search for numbers that make a network play better.

    It tries parameters, strengths, sensor ramps and costs, writes the changes as overrides, and
    measures their gain on seeds that it never trained on. A match lasts 60 game seconds, or with
    --frags an hour at most. If the run is interrupted, the same command resumes it.

    Example: ebn tune veteran --against reactive -o tuned.ebn
    """
    size = lab.side_size()
    if not against and not lab.game:
        raise typer.BadParameter("name an opponent with --against, or a game with --game")

    from ebnlang.cli.lab_reports import gain_in_words, show_tuned
    from ebnlang.lab.experiment import load_sides
    from ebnlang.lab.overrides import Overrides
    from ebnlang.lab.schedule import NOBODY
    from ebnlang.lab.tuning import TuningSize, tune
    from ebnlang.loading import locate
    from ebnlang.source.wording import listing

    ours, *opponents = load_sides([net, *(against or ())], size)
    also_read = [*map(locate, against or ()), *filter(None, [lab.state])]
    overrides = Overrides(net, output, also_read, show_warning)
    setup = lab.read_setup()
    with lab.running() as options:
        tuned = tune(
            ours,
            opponents or [NOBODY],
            setup,
            TuningSize(generations, matches, held_out),
            only or (),
            options,
        )
    names = listing([side.name for side in opponents])
    how = f" against {names}" * bool(names) + (f" in {lab.game.name}" if lab.game else "")
    overrides.write(f"{ours.name}, tuned{how}. {gain_in_words(tuned)}", tuned.network)
    if as_json:
        show_json(tuned.to_json())
    else:
        show_tuned(overrides.original, tuned, bool(opponents))
    show_note(f"Wrote {output}")
