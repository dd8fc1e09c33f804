"""Prints Crafter's own score, and the 22 success rates, of networks that play the same seeds."""

import argparse
import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations
from pathlib import Path

import game
from scipy.stats import ttest_rel
from world import ACHIEVEMENTS

import ebnlang


def success_rates(episodes: list[list[str]]) -> list[float]:
    """In percent."""
    return [100 * sum(name in each for each in episodes) / len(episodes) for name in ACHIEVEMENTS]


def crafter_score(rates: list[float]) -> float:
    return math.expm1(statistics.fmean(map(math.log1p, rates)))


def play(path: Path, seed: int) -> list[str]:
    return game.unlock(partial(ebnlang.Agent, ebnlang.load(path), game), seed)


def print_row(title: str, values: list[float], digits: int) -> None:
    print(f"{title:20}", *(f"{value:12.{digits}f}" for value in values))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="+", type=Path)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--episodes", type=int, default=100)
    parser.add_argument("--workers", type=int, help="processes; one a core by default")
    options = parser.parse_args()
    if options.episodes < 2:
        parser.error("an interval needs at least 2 episodes")

    seeds = range(options.first_seed, options.first_seed + options.episodes)
    with ProcessPoolExecutor(options.workers) as pool:
        played = [list(pool.map(partial(play, path), seeds)) for path in options.networks]
    rates = [success_rates(episodes) for episodes in played]
    counts = [[len(each) for each in episodes] for episodes in played]

    print(" " * 20, *(f"{path.stem:>12}" for path in options.networks))
    for name, *row in zip(ACHIEVEMENTS, *rates, strict=True):
        print_row(name, row, 0)
    print_row("Crafter score", [crafter_score(each) for each in rates], 1)
    print_row("mean achievements", [statistics.fmean(each) for each in counts], 2)
    print_row("episodes with all", [each.count(len(ACHIEVEMENTS)) for each in counts], 0)
    for (a, ours), (b, theirs) in combinations(zip(options.networks, counts, strict=True), 2):
        low, high = ttest_rel(ours, theirs).confidence_interval()
        lead = statistics.fmean(ours) - statistics.fmean(theirs)
        print(f"{a.stem} less {b.stem}: {lead:+.2f} achievements (95%: {low:+.2f} to {high:+.2f})")


if __name__ == "__main__":
    main()
