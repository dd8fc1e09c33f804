"""What each level's walk graph joins, whether the server can walk it, and what it takes to build.

    python -m benchmarks.levels [MAP...] --trips 100 --edges

With no maps it takes the bundled levels. A trip goes between two seeded, connected places by
GETPATH and RUNTO alone. Each build runs in a new process, with warm kernels and no cached level.
"""

import multiprocessing
import resource
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.script import parser_for, peak_megabytes, print_head, print_row, run, verdict
from benchmarks.walker import Walker, failed_edges, seeded_pairs
from ebnlang.shooter.level.connectivity import connectivity_of, count_connected
from ebnlang.shooter.level.loading import load_level, read_level_file
from ebnlang.shooter.level.pipeline import build
from ebnlang.source.bundled import bundled_levels
from ebnlang.source.progress import ignore_progress

LEAST_CONNECTED = {"spawns": 0.95, "items": 0.85}  # over all the levels together
LEAST_ARRIVALS = 0.95
MOST_SECONDS, MOST_MEGABYTES = 30, 1024


def build_cost(name: str) -> tuple[float, float]:
    """CPU seconds, and the megabytes that the whole process took at its peak."""
    started = time.process_time()
    build(*read_level_file(name), ignore_progress)
    return time.process_time() - started, peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("maps", nargs="*", metavar="MAP", default=list(bundled_levels()))
    parser.add_argument("--trips", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--edges", action="store_true", help="also walk every edge (slow)")
    arguments = parser.parse_args()

    # Before this process grows, since a child starts with its parent's peak. The first warms up.
    with ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), max_tasks_per_child=1
    ) as pool:
        _, *costs = pool.map(build_cost, ["courtyard", *arguments.maps])

    headings = ["Level", "Brushes", "Nodes", "Spawns", "Items", "Trips", "With no stall"]
    print_head(*headings, *["Edges walked"] * arguments.edges, "Build, s", "Peak, MB", "Targets")
    sums = {kind: Counter() for kind in LEAST_CONNECTED}
    all_met = True
    for name, (seconds, megabytes) in zip(arguments.maps, costs, strict=True):
        level = load_level(name)
        row = [level.name, f"{level.parts.brushes:,}", f"{len(level.nodes):,}"]
        for kind, total in sums.items():
            total.update(counts := count_connected(connectivity_of(level), kind))
            row.append("{connected} of {total}".format(**counts))
        pairs = seeded_pairs(level, arguments.trips, arguments.seed)
        trips = [Walker(level, start).travel(goal) for start, goal in pairs]
        stalls = [trip.stalls for trip in trips if trip.arrived]
        row += [f"{len(stalls)} of {len(trips)}", stalls.count(0)]
        failed = failed_edges(level) if arguments.edges else []
        edges = len(level.graph.edges)
        row += [f"{edges - len(failed):,} of {edges:,}"] * arguments.edges
        is_met = len(stalls) >= LEAST_ARRIVALS * len(trips) and not failed
        is_met &= seconds <= MOST_SECONDS and megabytes <= MOST_MEGABYTES
        all_met &= is_met
        print_row(*row, f"{seconds:.1f}", f"{megabytes:.0f}", verdict(is_met))

    print(f"\nLimits: {LEAST_ARRIVALS:.0%} of trips, {MOST_SECONDS} s and {MOST_MEGABYTES} MB.")
    for kind, total in sums.items():
        is_met = total["connected"] >= LEAST_CONNECTED[kind] * total["total"]
        all_met &= is_met
        share = "{connected} of {total}".format_map(total)
        print(f"Connected {kind}: {share}; at least {LEAST_CONNECTED[kind]:.0%}: {verdict(is_met)}")
    return int(not all_met)


if __name__ == "__main__":
    run(main)
