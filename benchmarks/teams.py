"""Each team agent against a team of `veteran`, at its own game.

    python -m benchmarks.teams [CTF.map...] --matches 100 --seconds 60

The target is nine wins in ten on the bundled levels; a draw is no win. On each map given, `raider`
must capture flags.
"""

from pathlib import Path
from statistics import mean

from benchmarks.script import parser_for, print_head, print_row, run, verdict
from ebnlang.lab.experiment import RunOptions, play_pairs
from ebnlang.lab.schedule import Side
from ebnlang.loading import load
from ebnlang.shooter.match.lab_game import shooter_setup

AGENTS = {"ctf": "raider", "dom": "warden"}
WINS_WANTED = 0.9
HEADINGS = ("Team", "Level", "Won", "Drawn", "Lost", "Mean score", "Lead (95%)", "Target")


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("maps", nargs="*", metavar="CTF.map")
    parser.add_argument("--matches", type=int, default=100, help="on each level")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--size", type=int, default=2, help="players a side")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int)
    arguments = parser.parse_args()
    games: list[tuple[str, list[str]]] = [(mode, []) for mode in AGENTS]
    games += [("ctf", [each]) for each in arguments.maps]
    setups = [shooter_setup(maps, mode, arguments.seconds, arguments.seed) for mode, maps in games]

    print_head(*HEADINGS)
    all_met = True
    for (mode, maps), setup in zip(games, setups, strict=True):
        ours, theirs = (Side.of(load(net), arguments.size) for net in (AGENTS[mode], "veteran"))
        (series,) = play_pairs(
            [(ours, theirs)], setup, arguments.matches, RunOptions(arguments.workers)
        )
        scored = mean(match.a.team_score or 0 for match in series.matches)
        conceded = mean(match.b.team_score or 0 for match in series.matches)
        is_met = scored > 0 if maps else series.wins >= WINS_WANTED * len(series.matches)
        all_met &= is_met
        print_row(
            f"`{ours.name}`",
            f"`{Path(setup.levels[0].name).stem}`",
            series.wins,
            series.draws,
            series.losses,
            f"{scored:.2f} to {conceded:.2f}",
            series.difference("team_score"),
            f"{'captures' if maps else f'{WINS_WANTED:.0%} won'}: {verdict(is_met)}",
        )
    return 0 if all_met else 1


if __name__ == "__main__":
    run(main)
