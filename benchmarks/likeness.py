"""Whether the distance of `ebn compare` tells the navigating agents apart.

    python -m benchmarks.likeness

Each agent runs the 25 tasks of benchmarks.dartagnan. A run is compared only with runs of the same
task and another seed, so no two share their start or their dice.
"""

from collections import defaultdict
from functools import partial
from itertools import product
from multiprocessing import Pool
from statistics import mean

from benchmarks.errands.levels import LEVELS
from benchmarks.errands.trials import Contender, Trial, attempt, built
from benchmarks.script import parser_for, print_table, run
from ebnlang.shooter.match.path_distance import distance

AGENTS = ("random", "random-goal", "ping", "breadcrumb", "dartagnan")
SEEDS = range(10)
SECONDS = 120


def main() -> None:
    parser_for(__doc__).parse_args()
    tasks = [(level, task + 1) for level in LEVELS for task in range(len(built(level)[1]))]
    trials = [Trial(*task, seed) for task in tasks for seed in SEEDS]
    paths = {}
    with Pool() as pool:
        for agent in AGENTS:
            outcomes = pool.map(partial(attempt, Contender(agent), limit=SECONDS), trials)
            paths[agent] = {trial: each.path for trial, each in zip(trials, outcomes, strict=True)}

    distances, taken_for = defaultdict(list), defaultdict(float)
    for agent, trial in product(AGENTS, trials):
        others = [trial._replace(seed=seed) for seed in SEEDS if seed != trial.seed]
        shares = {
            other: [distance(paths[agent][trial], paths[other][each]).share for each in others]
            for other in AGENTS
        }
        least = min(map(min, shares.values()))
        nearest = [other for other in AGENTS for share in shares[other] if share == least]
        for other in AGENTS:
            distances[agent, other] += shares[other]
            taken_for[agent, other] += nearest.count(other) / len(nearest) / len(trials)

    print("The mean distance between two runs:\n")
    rows = ([one, *(f"{mean(distances[one, other]):.2f}" for other in AGENTS)] for one in AGENTS)
    print_table(["Run of", *AGENTS], rows)
    print("\nWhose the nearest other run is, with ties shared:\n")
    rows = ([one, *(f"{taken_for[one, other]:.0%}" for other in AGENTS)] for one in AGENTS)
    print_table(["Run of", *AGENTS], rows)


if __name__ == "__main__":
    run(main)
