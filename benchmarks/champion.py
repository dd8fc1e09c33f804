"""The champion in one-minute duels, on a level and seeds that it was not tuned on.

    python -m benchmarks.champion [OPPONENT...] --matches 400

It should win at least 80% of the decided matches, and at least half should be decided. Its own
control, reactive-champion, has no target.
"""

import ebnlang
from benchmarks.script import parser_for, print_head, print_row, run, verdict
from ebnlang.lab.experiment import RunOptions, play_pairs
from ebnlang.lab.schedule import Side
from ebnlang.shooter.match.lab_game import shooter_setup

CONTROL = "reactive-champion"
OPPONENTS = ("reactive", "veteran", "fsm", CONTROL)
SECONDS = 60
LEAST_WON = 0.8  # of the decided matches
LEAST_DECIDED = 0.5


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("opponents", nargs="*", metavar="OPPONENT", default=OPPONENTS)
    parser.add_argument("--matches", type=int, default=400, help="against each")
    parser.add_argument("--map", default="warren", help="a bundled level or a .map file")
    parser.add_argument("--seed", type=int, default=10_000, help="tuning used those below 100")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    if min(arguments.matches, arguments.workers) <= 0:
        parser.error("--matches and --workers must be more than 0")

    setup = shooter_setup([arguments.map], seconds=SECONDS, seed=arguments.seed)
    champion = Side.of(ebnlang.load("champion"))
    opponents = [Side.of(ebnlang.load(name)) for name in arguments.opponents]
    print_head("Against", "Won", "Drawn", "Lost", "Won of decided", "Frags ahead (95%)", "Target")
    all_met = True
    for name, opponent in zip(arguments.opponents, opponents, strict=True):
        [series] = play_pairs(
            [(champion, opponent)], setup, arguments.matches, RunOptions(arguments.workers)
        )
        wins, draws, losses = series.wins, series.draws, series.losses
        decided = wins + losses
        is_met = decided >= LEAST_DECIDED * (decided + draws) and wins >= LEAST_WON * decided
        all_met &= is_met or name == CONTROL
        share = f"{wins / decided:.1%}" if decided else "none"
        target = "none" if name == CONTROL else verdict(is_met)
        print_row(f"`{name}`", wins, draws, losses, share, series.difference(), target)
    return 0 if all_met else 1


if __name__ == "__main__":
    run(main)
