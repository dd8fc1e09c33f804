"""Whether bots stall, and whether the champion kills itself.

    python -m benchmarks.moving stalls [LEVEL...] --matches 100
    python -m benchmarks.moving suicides [LEVEL...] --matches 10

Matches last ten minutes, and the levels are by default the bundled ones. No bot may go 20 s without
getting nearer to where it is going or giving that up. The champion, playing itself, must die by its
own doing less than once in five minutes on each level.
"""

import statistics
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

from benchmarks.script import parser_for, print_head, print_row, run, verdict
from benchmarks.stall_judge import judging
from ebnlang.loading import load
from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.level.loading import load_level
from ebnlang.shooter.match.local import LocalMatch, line_up
from ebnlang.source.bundled import bundled_levels

PLAYERS = {"stalls": ("veteran", "reactive"), "suicides": ("champion", "champion")}
MATCHES = {"stalls": 100, "suicides": 10}
LONGEST_STALL = 20.0
FIVE_MINUTES = 300.0


class Outcome(NamedTuple):
    seed: int
    kills: int
    suicides: int
    no_nearer: float  # seconds, the longest of either bot
    confined: float


def play(level_name: str, players: tuple[str, str], seconds: float, seed: int) -> Outcome:
    """The match that `ebn run` plays with this seed."""
    level = load_level(level_name)
    entrants = line_up([load(players[0])], [load(players[1])], "dm")
    match = LocalMatch(BuiltinGame(level, "dm", seed), entrants, standard_registry(), seed)
    with judging(match, level) as judges:
        scores = [player.score for player in match.play(seconds, judges).players]
    return Outcome(
        seed,
        sum(score.kills for score in scores),
        sum(score.suicides for score in scores),
        max(judge.longest_no_nearer for judge in judges),
        max(judge.longest_confined for judge in judges),
    )


def report_stalls(level: str, outcomes: list[Outcome]) -> bool:
    no_nearer = max(outcomes, key=lambda each: each.no_nearer)
    confined = max(outcomes, key=lambda each: each.confined)
    poorest = min(outcomes, key=lambda each: each.kills)
    stalled = sum(max(each.no_nearer, each.confined) >= LONGEST_STALL for each in outcomes)
    print_row(
        f"`{Path(level).stem}`",
        f"{stalled} of {len(outcomes)}",
        f"{no_nearer.no_nearer:.1f} s (seed {no_nearer.seed})",
        f"{confined.confined:.1f} s (seed {confined.seed})",
        f"{poorest.kills} (seed {poorest.seed})",
        f"{statistics.median(each.kills for each in outcomes):g}",
        verdict(not stalled),
    )
    return not stalled


def report_suicides(level: str, outcomes: list[Outcome], seconds: float) -> bool:
    kills, suicides = sum(each.kills for each in outcomes), sum(each.suicides for each in outcomes)
    rate = suicides * FIVE_MINUTES / (2 * len(outcomes) * seconds)
    print_row(f"`{Path(level).stem}`", kills, suicides, f"{rate:.2f}", verdict(rate < 1))
    return rate < 1


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("target", choices=PLAYERS)
    parser.add_argument("levels", nargs="*", metavar="LEVEL", default=list(bundled_levels()))
    parser.add_argument("--matches", type=int, help="on each level")
    parser.add_argument("--seeds", type=int, nargs="+", help="in place of 1 to --matches")
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--players", nargs=2, metavar="NET")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    matches = MATCHES[arguments.target] if arguments.matches is None else arguments.matches
    if min(matches, arguments.seconds, arguments.workers) <= 0:
        parser.error("--matches, --seconds and --workers must be more than 0")
    seeds, players = (
        arguments.seeds or range(1, matches + 1),
        arguments.players or PLAYERS[arguments.target],
    )
    for net in players:
        load(net)
    for level in arguments.levels:
        load_level(level)  # built once, here, for the workers to find in the cache

    if arguments.target == "stalls":
        longest = ("Longest no nearer", "Longest confined")
        print_head("Level", "Stalled", *longest, "Fewest kills", "Median kills", "Target")
    else:
        print_head("Level", "Kills", "Suicides", "For each bot, in five minutes", "Target")
    all_met = True
    with ProcessPoolExecutor(arguments.workers) as pool:
        for level in arguments.levels:
            outcomes = list(
                pool.map(play, repeat(level), repeat(players), repeat(arguments.seconds), seeds)
            )
            if arguments.target == "stalls":
                all_met &= report_stalls(level, outcomes)
            else:
                all_met &= report_suicides(level, outcomes, arguments.seconds)
    return 0 if all_met else 1


if __name__ == "__main__":
    run(main)
