"""The two experiments of the thesis's section 4.2, with its own figures beside ours.

    python -m benchmarks.thesis --matches 400

Hits are given as the thesis gives them, at 0.1 each. The second experiment is also played without
Commitment, which the thesis does not have, and against the stronger control `reactive`.
"""

from statistics import mean
from typing import NamedTuple

import ebnlang
from benchmarks.script import parser_for, print_head, print_row, run
from ebnlang.lab.experiment import RunOptions, play_pairs
from ebnlang.lab.intervals import estimate
from ebnlang.lab.results import Series
from ebnlang.lab.schedule import Side
from ebnlang.shooter.common.scene import POINTS_PER_HIT
from ebnlang.shooter.match.lab_game import shooter_setup

NETWORKS = {
    "`veteran`": "Import veteran",
    "no `Commitment`": "Import veteran Parameters name Commitment value 0 endParameters",
}


class Experiment(NamedTuple):
    """From the thesis's tables 4.1 and 4.2, with the pairs that we play for it."""

    opponent: str
    seconds: int
    means: tuple[float, ...]  # the network's hits and kills, then the opponent's
    leads: tuple[float, ...]  # in each of the ten games
    pairs: tuple[tuple[str, str], ...]  # one of NETWORKS, and a bundled opponent


EXPERIMENTS = (
    Experiment(
        "CMU_JBot",
        60,
        (0.55, 0.4, 0.06, 0),
        (0.5, 0.1, 1.3, 0.7, 0.9, 1.3, 0.6, 1.7, 0.8, 1),
        (("`veteran`", "fsm"),),
    ),
    Experiment(
        "its control",
        30,
        (0.44, 0.6, 0.34, 0.3),
        (-1.2, 1, 1.1, -1.2, 1.6, 1.4, -0.1, 0.8, -1.3, 0.9),
        (
            ("`veteran`", "fuzzy-control"),
            ("no `Commitment`", "fuzzy-control"),
            ("`veteran`", "reactive"),
        ),
    ),
)


def means(series: Series) -> list[float]:
    sides = [match.a for match in series.matches], [match.b for match in series.matches]
    return [
        mean(getattr(stats, field) for stats in side) * weight
        for side in sides
        for field, weight in (("hits", POINTS_PER_HIT), ("kills", 1))
    ]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    print_head(
        *("Network", "Opponent", "Played", "Hits", "Kills", "Its hits", "Its kills"),
        *("Lead in score (95%)", "Won, drawn, lost"),
    )
    for theirs, seconds, printed, leads, pairs in EXPERIMENTS:
        lead = estimate([[each] for each in leads])
        print_row("the thesis's", theirs, f"10 × {seconds} s", *printed, lead, "")
        setup = shooter_setup(seconds=seconds, seed=arguments.seed)
        for ours, opponent in pairs:
            pair = Side.of(ebnlang.loads(NETWORKS[ours])), Side.of(ebnlang.load(opponent))
            [series] = play_pairs([pair], setup, arguments.matches, RunOptions(arguments.workers))
            print_row(
                *(ours, f"`{opponent}`", f"{arguments.matches} × {seconds} s"),
                *(f"{value:.2f}" for value in means(series)),
                *(series.difference(), f"{series.wins}, {series.draws}, {series.losses}"),
            )


if __name__ == "__main__":
    run(main)
