"""ebn tournament: which network plays best."""

import json
from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli import lab_options as lab
from ebnlang.cli.console import show_note
from ebnlang.cli.match_options import DEFAULT_SECONDS, Mode, ModeOption, Seconds
from ebnlang.cli.options import Json, Nets, Seed, With

Matches = Annotated[int, lab.matches_option("Matches for each pair.")]
Chart = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw the results: .svg, .png or .pdf.")
]


def command(
    nets: Nets,
    matches: Matches = 100,
    seconds: Seconds = DEFAULT_SECONDS,
    levels: lab.Maps = None,
    mode: ModeOption = Mode.DM,
    team_size: lab.TeamSize = None,
    seed: Seed = 0,
    with_files: With = None,
    workers: lab.Workers = None,
    cluster: lab.Cluster = None,
    state: lab.State = None,
    chart: Chart = None,
    as_json: Json = False,
) -> None:
    """Play every pair of networks, and show who leads.

    Each lead has its confidence interval. Each seed is played twice, with sides and spawns
    swapped. If the run is interrupted, the same command resumes it.

    Example: ebn tournament veteran reactive fsm --matches 200 --chart results.svg
    """
    if len(nets) < 2:
        raise typer.BadParameter("a tournament needs two networks or more")
    size = lab.side_size(mode, team_size)

    from ebnlang.cli.lab_reports import show_pairs
    from ebnlang.lab.chart import check_chart, write_chart
    from ebnlang.lab.fixtures import Rules
    from ebnlang.lab.overrides import check_writable
    from ebnlang.lab.tournament import load_sides, play_pairs

    if chart:
        check_chart(chart)
        check_writable(chart, [state] if state else [])
    pairs = list(combinations(load_sides(nets, size), 2))
    rules = Rules.read(levels or (), mode.value, seconds or DEFAULT_SECONDS, seed, with_files or ())
    with lab.venue(workers, cluster, state) as venue:
        results = play_pairs(pairs, rules, matches, **venue)
    if as_json:
        print(json.dumps({"pairs": [pair.to_json() for pair in results]}))
    else:
        show_pairs(results)
    if chart:
        write_chart(chart, results)
        show_note(f"Wrote {chart}")
