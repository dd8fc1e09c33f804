"""What `ebn check` finds of the faults that are planted for it, and how long it takes.

    python -m benchmarks.check [speed] [faults]

speed   Whole processes, with the kernels compiled: the best of four for `veteran`, and one run of
        each large network.
faults  Every fault of benchmarks/planted.py behind every guard, under both spreadings, and each
        one's sound twin. A fault is found if it is the only finding. No test uses these seeds.
"""

import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import ebnlang
from benchmarks.planted import GUARDS, PLANTS, SPREADINGS, planted
from benchmarks.script import EBN, at_most, parser_for, print_head, print_row, run
from ebnlang.check.checker import check

VETERAN_SECONDS = 3
FIRST_SEED = 100
RANDOM = Path(__file__).parent / "networks" / "random-1000x20.ebn"


def timed(net: object) -> tuple[float, str]:
    started = time.perf_counter()
    done = subprocess.run([*EBN, "check", str(net)], capture_output=True, text=True)
    *_, found, tried, _ = done.stdout.splitlines()
    return time.perf_counter() - started, f"{found} {tried}"


def speed(_: int) -> Iterator[bool]:
    print_head("Network", "Seconds", "Says", "Limit")
    seconds, words = min(timed("veteran") for _ in range(4))
    print_row("veteran", f"{seconds:.1f}", words, at_most(seconds, VETERAN_SECONDS))
    yield seconds <= VETERAN_SECONDS
    with tempfile.TemporaryDirectory() as folder:
        large = [RANDOM]
        for spreading, modules in ("local", 1_000), ("planned", 1_000), ("local", 19_000):
            large.append(path := Path(folder, f"{spreading}-{modules}.ebn"))
            path.write_text(planted("a rival", "truths", spreading, FIRST_SEED, modules=modules))
        for path in large:
            seconds, words = timed(path)
            print_row(path.stem, f"{seconds:.1f}", words, "")


def faults(seeds: int) -> Iterator[bool]:
    print_head("Fault", "Code", "Planted", "Found", "Twins that are silent")
    cases = list(product(GUARDS, SPREADINGS, range(FIRST_SEED, FIRST_SEED + seeds)))
    for name, plant in PLANTS.items():
        right: Counter[bool] = Counter()
        for (guard, spreading, seed), sound in product(cases, (False, True)):
            network = ebnlang.loads(planted(name, guard, spreading, seed, sound=sound))
            found = [(each.code, each.name) for each in check(network, seed).findings]
            right[sound] += found == ([] if sound else [(plant.code, plant.name)])
        print_row(name, f"`{plant.code}`", len(cases), right[False], right[True])
        yield right.total() == 2 * len(cases)


def main() -> int:
    parts = {"speed": speed, "faults": faults}
    parser = parser_for(__doc__)
    parser.add_argument("parts", nargs="*", choices=[*parts, []], default=[])
    parser.add_argument("--seeds", type=int, default=2)
    arguments = parser.parse_args()
    met = [each for name in arguments.parts or parts for each in parts[name](arguments.seeds)]
    return int(not all(met))


if __name__ == "__main__":
    run(main)
