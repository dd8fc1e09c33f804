"""Exported code: its speed in every language, against a py_trees tree timed in the same run.

    python -m benchmarks.export

Inputs are new in every cycle and made beforehand. Each rate is that of the best of several rounds,
and the tree takes a turn beside each program. It needs gcc, and times mono, node and Godot 3 if
they are installed. Exits with 1 after a miss.
"""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks import script
from benchmarks.selection import trials
from benchmarks.selection.yardstick import random_truths, ticker
from ebnlang.export.targets import TARGETS, export

HOSTS = Path(__file__).with_name("export_hosts")
SMALL, LARGE = "deathmatch-12", "random-1000x20"
# The language or compiler, the network, the size of the crowd or 1, and the target in ticks.
ROWS = [
    ("gcc -O2", SMALL, 1, 300),
    ("gcc -O2", SMALL, 10_000, None),
    ("gcc -O2 -march=native", SMALL, 10_000, 1800),
    ("gcc -O2", trials.CRAFTING, 1, 50),
    ("gcc -O2 -march=native", trials.CRAFTING, 10_000, None),
    ("gcc -O2", LARGE, 1, None),
    *(
        (language, name, 1, None)
        for language in ("csharp", "js", "gdscript")
        for name in (SMALL, trials.CRAFTING)
    ),
]
PROGRAMS = {"csharp": "mono", "js": "node", "gdscript": "godot3-server"}
MOST_SECONDS, MOST_MEGABYTES = 5, 1
TURNS, TICKS = 3, 100
NUMBERS = 400_000  # of inputs, in all


def _call(*words: object, folder: Path) -> str:
    return subprocess.run(
        list(map(str, words)), cwd=folder, check=True, capture_output=True, text=True
    ).stdout


def _prepare(how: str, name: str, agents: int, folder: Path) -> list[object]:
    """Returns the command that prints the nanoseconds of one agent's step."""
    network, target = trials.load(name), "c" if how.startswith("gcc") else how
    (folder / f"guard{TARGETS[target].suffix}").write_text(
        export(network, target, "guard"), "utf-8"
    )
    rows = (
        max(NUMBERS // len(network.inputs), 4 * agents)
        if agents > 1
        else 100_000 // len(network.modules) // len(network.goals)
    )
    values = np.random.default_rng(0).random((max(rows, 16), len(network.inputs)))
    values.tofile(folder / "inputs.bin")
    (folder / "inputs.json").write_text(json.dumps(trials.as_dicts(network, values[:500])))
    for host in HOSTS.iterdir():
        shutil.copy(host, folder)
    if target == "c":
        _call(*how.split(), "timing.c", "-o", "timing", folder=folder)
        return ["./timing", agents, len(values)]
    if target == "csharp":
        _call("mcs", "-optimize", "Timing.cs", "guard.cs", folder=folder)
    return [
        PROGRAMS[how],
        *{"csharp": ["Timing.exe"], "js": ["timing.mjs"]}.get(how, ["-s", "timing.gd"]),
    ]


def _tick_timer() -> Callable[[], float]:
    network = trials.load(SMALL)
    tick, _ = ticker(network)
    rows = random_truths(network, TICKS)

    def nanoseconds() -> float:
        start = time.process_time()
        for inputs in rows:
            tick(inputs)
        return (time.process_time() - start) * 1e9 / TICKS

    return lambda: min(nanoseconds() for _ in range(10))


def speed(folder: Path) -> list[list[str]]:
    time_a_tick, rows = _tick_timer(), []
    for how, name, agents, target in ROWS:
        if not shutil.which(PROGRAMS.get(how, "gcc")):
            continue
        command = _prepare(how, name, agents, folder)
        turns = [
            (time_a_tick(), float(_call(*command, folder=folder).split()[-1])) for _ in range(TURNS)
        ]
        tick, ours = map(min, zip(*turns, strict=True))
        who = f"a crowd of {agents:,}" if agents > 1 else "one agent"
        verdict = script.at_least(tick / ours, target) if target else ""
        rows.append([f"`{how}`, {who}, {name}", f"{ours:,.0f}", f"{tick / ours:,.1f}", verdict])
    return rows


def size(folder: Path) -> list[list[str]]:
    """From the command's start to an object file."""
    rows = []
    for name in LARGE, "random-1000x4, planned":
        source = trials.NETWORKS / f"{name.removesuffix(', planned')}.ebn"
        more = trials.PLANNED * name.endswith("planned")
        (folder / "guard.ebn").write_text(source.read_text("utf-8") + more, "utf-8")
        start = time.perf_counter()
        _call(*script.EBN, "export", "guard.ebn", "--to", "c", folder=folder)
        _call("gcc", "-O2", "-c", HOSTS / "timing.c", "-I.", folder=folder)
        seconds, megabytes = time.perf_counter() - start, (folder / "guard.h").stat().st_size / 1e6
        verdict = script.verdict(seconds <= MOST_SECONDS and megabytes < MOST_MEGABYTES)
        rows.append(
            [
                name,
                f"{seconds:.1f}",
                f"{megabytes:.2f}",
                f"{MOST_SECONDS} s, {MOST_MEGABYTES} MB: {verdict}",
            ]
        )
    return rows


def main() -> int:
    script.parser_for(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        script.print_table(
            ["One core", "ns a step", "In py_trees ticks", "Target"], fast := speed(Path(folder))
        )
        print()
        script.print_table(
            ["Exported and compiled", "Seconds", "MB", "Target"], small := size(Path(folder))
        )
    return int(any(row[-1].endswith(script.verdict(False)) for row in fast + small))


if __name__ == "__main__":
    script.run(main)
