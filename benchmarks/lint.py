"""How quickly `ebn lint` starts, how its cost grows with a network, and how it refuses a huge one.

    python -m benchmarks.lint [start] [growth] [limits] [compiled] [graph]

Times are those of whole processes. Growth is net of what a network of ten modules costs, so that
starting Python does not flatter it.
"""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import ebnlang
from benchmarks.script import parser_for, peak_megabytes, print_head, print_row, run, verdict
from ebnlang.link.json_form import to_json
from ebnlang.source import limits

BASELINE = "import lark, networkx, typer, rich.console"
RANDOM = Path(__file__).parent / "networks" / "random-1000x20.ebn"
START_LIMITS = {"veteran": 1.5, str(RANDOM): 4.0}
GROWTH_LIMIT = 15  # for ten times the modules
REFUSAL_SECONDS, REFUSAL_MEGABYTES = 2, 500
SIZES = 10, 2_000, 20_000


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Meter(NamedTuple):
    repeats: int
    cpu: bool

    def once(self, arguments: list[str], status: int) -> Cost:
        started = time.perf_counter()
        with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL) as process:
            _, ending, usage = os.wait4(process.pid, 0)
        if os.waitstatus_to_exitcode(ending) != status:
            raise SystemExit(f"{arguments} did not end with status {status}")
        seconds = usage.ru_utime + usage.ru_stime if self.cpu else time.perf_counter() - started
        return Cost(seconds, peak_megabytes(usage))

    def best(self, *calls: list[str], status: int = 0) -> list[Cost]:
        """The calls take turns, so that a busy spell costs them all alike."""
        rounds = [[self.once(call, status) for call in calls] for _ in range(self.repeats)]
        return [min(costs) for costs in zip(*rounds, strict=True)]


def lint(net: object) -> list[str]:
    return ["-m", "ebnlang", "lint", str(net)]


def start(meter: Meter, _: Path) -> Iterator[bool]:
    base, *costs = meter.best(["-c", BASELINE], *map(lint, START_LIMITS))
    print_head("Command", "Seconds", "Ratio", "Limit", "")
    print_row(f'`python -c "{BASELINE}"`', f"{base.seconds:.3f}", 1, "", "")
    for (net, limit), cost in zip(START_LIMITS.items(), costs, strict=True):
        ratio = cost.seconds / base.seconds
        figures = f"{cost.seconds:.3f}", f"{ratio:.2f}", f"{limit:g}"
        print_row(f"`ebn lint {Path(net).name}`", *figures, verdict(ratio <= limit))
        yield ratio <= limit


def modules(count: int, fields: Callable[[int], str], transfer: str = "sigmoid") -> str:
    head = "Goal condition P0 endGoal Resource name Legs endResource\n"
    head += f"Parameters name Transfer value {transfer} endParameters\n"
    return head + "".join(
        f"Module action M{n} {fields(n)} using Legs priority {n} endModule\n" for n in range(count)
    )


SHAPES: dict[str, Callable[[int], str]] = {
    "a chain": lambda size: modules(size, lambda n: f"precondition P{n + 1} effects P{n} 0.4"),
    "all share one proposition": lambda size: modules(
        size, lambda n: "precondition Not P0 effects P0 0.9"
    ),
    "one loop that nothing starts": lambda size: modules(
        size, lambda n: f"precondition P{(n + 1) % size} effects P{n}", "identity"
    ),
    "none serves a goal": lambda size: modules(size, lambda n: f"effects Unwanted{n}"),
}


def growth(meter: Meter, folder: Path) -> Iterator[bool]:
    sizes = f"{SIZES[1]:,} to {SIZES[2]:,} modules"
    print_head(sizes, "Seconds", "Growth", "MB", "Growth", "Limit", "")
    for shape, make in SHAPES.items():
        paths = [folder / f"{size}.ebn" for size in SIZES]
        for path, size in zip(paths, SIZES, strict=True):
            path.write_text(make(size))
        least, small, large = meter.best(*map(lint, paths))
        slower, larger = ((c - a) / (b - a) for a, b, c in zip(least, small, large, strict=True))
        figures = f"{large.seconds:.2f}", f"{slower:.1f}", f"{large.megabytes:.0f}", f"{larger:.1f}"
        met = max(slower, larger) <= GROWTH_LIMIT
        print_row(shape, *figures, GROWTH_LIMIT, verdict(met))
        yield met


def too_large(folder: Path) -> Iterator[tuple[str, str]]:
    yield "8 MiB of source", "# padding\n" * (limits.SOURCE_BYTES.most // 10 + 1)
    yield "20,000 modules", SHAPES["a chain"](limits.MODULES.most + 1)
    goals = range(limits.GOALS.most + 1)
    yield "256 goals", "".join(f"Goal condition G{n} endGoal\n" for n in goals)
    effects = " ".join(f"Not E{n} 0.5" for n in range(11))
    yield "200,000 literals", modules(19_000, lambda _: f"effects {effects}")
    for depth in range(limits.IMPORT_DEPTH.most + 1):
        (folder / f"deep{depth}.ebn").write_text(f'Import "deep{depth + 1}.ebn"')
    yield "imports 64 deep", 'Import "deep0.ebn"'


def refusals(meter: Meter, folder: Path) -> Iterator[bool]:
    print_head(
        "Just past", f"Seconds (limit {REFUSAL_SECONDS})", f"MB (limit {REFUSAL_MEGABYTES})", ""
    )
    for limit, text in too_large(folder):
        (path := folder / "large.ebn").write_text(text)
        [cost] = meter.best([*lint(path), "--json"], status=1)
        met = cost.seconds <= REFUSAL_SECONDS and cost.megabytes <= REFUSAL_MEGABYTES
        print_row(limit, f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}", verdict(met))
        yield met


def floods() -> Iterator[tuple[str, str, str, int]]:
    """A name, a key of the JSON form, the text of one item of its list, and how many there are."""
    most = limits.COMPILED_VALUES.most - 10_000
    yield "60 MB of empty lists", "inputs", "[]", 20_000_000
    yield "60 MB of numbers", "inputs", "1e1", 15_000_000
    yield "names, just within the limit", "inputs", '"ab"', most
    yield "one resource, as often as fits", "resources", '{"name":"ab","amount":1}', most // 4


def compiled(meter: Meter, folder: Path) -> Iterator[bool]:
    print_head("An .ebnc of", "Seconds", "MB", "")
    form = to_json(ebnlang.load("veteran"))
    for name, key, item, count in floods():
        before, after = json.dumps(form | {key: "@"}).encode().split(b'"@"')
        # In pieces, since a child's peak of memory starts at its parent's.
        with (
            zipfile.ZipFile(path := folder / "flood.ebnc", "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open("network.json", "w") as member,
        ):
            member.write(before + b"[")
            member.writelines(repeat(f"{item},".encode() * 1000, count // 1000))
            member.write(f"{item}]".encode() + after)
        [cost] = meter.best([*lint(path), "--json"], status=1)
        met = cost.seconds <= REFUSAL_SECONDS and cost.megabytes <= REFUSAL_MEGABYTES
        print_row(name, f"{cost.seconds:.2f}", f"{cost.megabytes:.0f}", verdict(met))
        yield met


def graph(meter: Meter, folder: Path) -> Iterator[bool]:
    print_head("`ebn graph` of a chain", "300 modules, s", "700 modules, s", "")
    for name, shared in ("plain", ""), ("sharing a resource", " using Legs"):
        paths = {size: folder / f"chain{size}.ebn" for size in (300, 700)}
        for size, path in paths.items():
            path.write_text(SHAPES["a chain"](size).replace(" using Legs", shared))
        output = "-o", str(folder / "chain.svg")
        small, large = meter.best(
            *(["-m", "ebnlang", "graph", str(path), *output] for path in paths.values())
        )
        met = large.seconds / small.seconds <= 700 / 300
        print_row(name, f"{small.seconds:.2f}", f"{large.seconds:.2f}", verdict(met))
        yield met


def main() -> int:
    tables = {"start": start, "growth": growth, "limits": refusals}
    tables |= {"compiled": compiled, "graph": graph}
    parser = parser_for(__doc__)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)}; by default all")
    parser.add_argument("--repeats", type=int, default=5, help="the best of this many counts")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    options = parser.parse_args()
    if unknown := set(options.tables) - set(tables):
        parser.error(f"there is no table {unknown.pop()}")
    compileall.compile_dir(Path(ebnlang.__file__).parent, quiet=2)
    met: list[bool] = []
    with tempfile.TemporaryDirectory() as folder:
        for name in options.tables or tables:
            met += tables[name](Meter(options.repeats, options.cpu), Path(folder))
            print()
    return int(not all(met))


if __name__ == "__main__":
    run(main)
