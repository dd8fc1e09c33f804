"""ebn tune: search for better numbers."""

import json
from typing import Annotated

import typer

from ebnlang.cli import lab_options as lab
from ebnlang.cli.console import show_note
from ebnlang.cli.match_options import DEFAULT_SECONDS, Mode, ModeOption, Seconds
from ebnlang.cli.options import Json, Net, Seed, With, net_option

Against = Annotated[list[str], net_option("An opponent.")]
Generations = Annotated[
    int, typer.Option(metavar="N", min=1, help="Rounds of search, each of 12 candidates.")
]
Matches = Annotated[int, lab.matches_option("Matches for each candidate and opponent.")]
HeldOut = Annotated[int, lab.matches_option("Matches in the play-off, and to measure the gain.")]
Only = Annotated[
    list[str] | None,
    typer.Option(
        metavar="WHAT", help="Search only parameters, strengths, sensors, or one by its name."
    ),
]


def command(
    net: Net,
    against: Against,
    output: lab.Output,
    only: Only = None,
    generations: Generations = 10,
    matches: Matches = 10,
    held_out: HeldOut = 100,
    seconds: Seconds = DEFAULT_SECONDS,
    levels: lab.Maps = None,
    mode: ModeOption = Mode.DM,
    team_size: lab.TeamSize = None,
    seed: Seed = 0,
    with_files: With = None,
    workers: lab.Workers = None,
    cluster: lab.Cluster = None,
    state: lab.State = None,
    as_json: Json = False,
) -> None:
    """Search for numbers that make a network play better.

    It tries parameters, strengths and sensor ramps, writes the changes as overrides, and measures
    their gain on seeds that it never trained on.
    If the run is interrupted, the same command resumes it.

    Example: ebn tune veteran --against reactive -o tuned.ebn
    """
    size = lab.side_size(mode, team_size)

    from ebnlang.cli.lab_reports import gain_in_words, show_tuned
    from ebnlang.lab.fixtures import Rules
    from ebnlang.lab.overrides import Overrides
    from ebnlang.lab.tournament import load_sides
    from ebnlang.lab.tuning import Effort, tune
    from ebnlang.loading import locate
    from ebnlang.source.wording import listing

    ours, *opponents = load_sides([net, *against], size)
    overrides = Overrides(net, output, [*map(locate, against), *filter(None, [state])])
    rules = Rules.read(levels or (), mode.value, seconds or DEFAULT_SECONDS, seed, with_files or ())
    effort = Effort(generations, matches, held_out)
    with lab.venue(workers, cluster, state) as venue:
        tuned = tune(ours, opponents, rules, effort, only or (), **venue)
    names = listing([side.name for side in opponents])
    overrides.write(f"{ours.name}, tuned against {names}. {gain_in_words(tuned)}", tuned.network)
    if as_json:
        print(json.dumps(tuned.to_json()))
    else:
        show_tuned(tuned)
    show_note(f"Wrote {output}")
