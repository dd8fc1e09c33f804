"""The two experiments of the thesis's section 4.2, with its own figures beside ours.

    python -m benchmarks.thesis --matches 400

Hits are given as the thesis gives them, at 0.1 each.
"""

from statistics import mean

import ebnlang
from benchmarks.script import parser_for, print_head, print_row, run
from ebnlang.lab.experiment import RunOptions, play_pairs
from ebnlang.lab.intervals import estimate
from ebnlang.lab.results import Series
from ebnlang.lab.schedule import Side
from ebnlang.shooter.common.scene import POINTS_PER_HIT
from ebnlang.shooter.match.lab_game import shooter_setup

# From its tables 4.1 and 4.2: the length of a game, the means (the network's hits and kills, then
# the opponent's), and the difference in each of the ten games.
THESIS = {
    "fsm": (60, (0.55, 0.4, 0.06, 0), (0.5, 0.1, 1.3, 0.7, 0.9, 1.3, 0.6, 1.7, 0.8, 1)),
    "reactive": (30, (0.44, 0.6, 0.34, 0.3), (-1.2, 1, 1.1, -1.2, 1.6, 1.4, -0.1, 0.8, -1.3, 0.9)),
}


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
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    veteran = Side.of(ebnlang.load("veteran"))
    print_head(
        *("Opponent", "Played", "Hits", "Kills", "Its hits", "Its kills"),
        *("Lead in score (95%)", "Won, drawn, lost"),
    )
    for opponent, (seconds, printed, leads) in THESIS.items():
        lead = estimate([[each] for each in leads])
        print_row(f"`{opponent}`", f"thesis, 10 × {seconds} s", *printed, lead, "")
        pair = veteran, Side.of(ebnlang.load(opponent))
        setup = shooter_setup(seconds=seconds)
        [series] = play_pairs([pair], setup, arguments.matches, RunOptions(arguments.workers))
        print_row(
            *("", f"here, {arguments.matches} × {seconds} s"),
            *(f"{value:.2f}" for value in means(series)),
            *(series.difference(), f"{series.wins}, {series.draws}, {series.losses}"),
        )


if __name__ == "__main__":
    run(main)
