"""ebn tournament: which network plays best."""

from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer

from ebnlang.cli.console import show_json, show_note, show_warning
from ebnlang.cli.lab_options import LabOptions, matches_option
from ebnlang.cli.options import Json, Nets
from ebnlang.source.errors import UserError
from ebnlang.source.wording import listing

Matches = Annotated[int, matches_option("Matches for each pair.")]
Chart = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Draw the results: .svg, .png or .pdf.")
]


def command(
    nets: Nets,
    matches: Matches = 100,
    *,
    lab: LabOptions,
    chart: Chart = None,
    as_json: Json = False,
) -> None:
    """Play every pair of networks, and show who leads.

    Each lead has its confidence interval. Each seed is played twice, with sides and spawns
    swapped. With --game, each network plays the same seeds alone. A match lasts 60 game seconds,
    or with --frags an hour at most. If the run is interrupted, the same command resumes it.

    Example: ebn tournament veteran reactive fsm --matches 200 --chart results.svg
    """
    if len(nets) < 2:
        hint = "; for the mean score of one, name it twice" * bool(lab.game)
        raise typer.BadParameter(f"a tournament needs two networks or more{hint}")
    size = lab.side_size()

    from ebnlang.cli.lab_reports import show_pairs
    from ebnlang.lab.chart import check_chart, write_chart
    from ebnlang.lab.experiment import load_sides, play_pairs
    from ebnlang.lab.overrides import check_writable
    from ebnlang.lab.results import FEWEST_MATCHES

    if chart:
        check_chart(chart)
        check_writable(chart, [lab.state] if lab.state else [])
    pairs = list(combinations(load_sides(nets, size), 2))
    setup = lab.read_setup()
    with lab.running() as options:
        played = play_pairs(pairs, setup, matches, options)
    results = [pair for pair in played if len(pair.matches) >= FEWEST_MATCHES]
    lacking = [
        f"{pair.a} against {pair.b}" for pair in played if len(pair.matches) < FEWEST_MATCHES
    ]
    failure = UserError(f"so many matches hung that there is no result for {listing(lacking)}")
    if not results:
        raise failure
    if as_json:
        show_json({"pairs": [pair.to_json() for pair in results]})
    else:
        show_pairs(results, with_means=bool(lab.game))
    if chart:
        write_chart(chart, results, show_warning)
        show_note(f"Wrote {chart}")
    if lacking:
        raise failure
