"""Tasks of many steps under both spreadings: how many are finished, and at what cost.

    python -m benchmarks.tasks                  generated tasks, in a few minutes
    python -m benchmarks.tasks --file F.jsonl   your own: name, start, goal, actions and cheapest

A cost is the cycles taken over those of the cheapest plan, which exhaustive search finds. An agent
gives up at 12 times that. `planned` has that one parameter. `local` is played with its defaults and
with the settings that the bundled agents use, and a cost lowers its expectations instead. Crafting
tasks are then played by a back-chained behaviour tree, which rules.py describes.
Exits with 1 after a miss.
"""

import json
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import fmean, median

from benchmarks import script
from benchmarks.tasks.domains import DOMAINS, tasks
from benchmarks.tasks.playing import PLANNED, World, play, play_rules
from benchmarks.tasks.task import Action, Task
from ebnlang.lab.intervals import estimate

SETTINGS = {
    "`planned`": PLANNED,
    "`local`": {},
    "`local`, anchored": {"Transfer": "anchored", "Commitment": 0.1},
}
WORLDS = {
    "mishaps": World(mishaps=True),
    "mishaps, reported": World(mishaps=True, reports=True),
    "competing goals": World(goals=True),
    "two resources": World(limbs=True),
    "ramps": World(ramps=True),
    "noise": World(noise=True),
}
# The least share finished, and the greatest mean cost.
TARGETS = {"crafting": (0.97, 1.10), "crafting, mishaps": (0.95, None)}


def _generated(count: int, seed: int) -> Iterator[tuple[str, list[Task], World]]:
    for domain in DOMAINS:
        some = list(islice(tasks(domain, seed), count))
        yield domain, some, World()
        for name, world in WORLDS.items() if domain == "crafting" else ():
            yield f"{domain}, {name}", some, world


def _read(path: Path) -> list[Task]:
    lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [Task(**t | {"actions": [Action(**each) for each in t["actions"]]}) for t in lines]


def _finished(results: list[float | None]) -> list[float]:
    return [cost for cost in results if cost is not None]


def _cell(results: list[float | None]) -> str:
    costs = _finished(results)
    return f"{len(costs)}, at {fmean(costs):.2f} ({median(costs):.2f})" if costs else "0"


def _against_rules(ours: list[float | None], some: list[Task], world: World) -> list[str]:
    theirs = [play_rules(task, world) for task in some]
    savings = [[tree - net] for net, tree in zip(ours, theirs, strict=True) if net and tree]
    return [_cell(theirs), str(estimate(savings)) if savings else ""]


def main() -> int:
    parser = script.parser_for(__doc__)
    parser.add_argument("--tasks", type=int, default=100, help="of each kind")
    parser.add_argument("--seed", type=int, default=10_000, help="design used those below 1,000")
    parser.add_argument("--file", type=Path, help="tasks as JSON Lines")
    asked = parser.parse_args()
    if asked.tasks <= 0:
        parser.error("--tasks must be more than 0")
    sets = _generated(asked.tasks, asked.seed)
    if asked.file:
        sets = iter([(asked.file.name, _read(asked.file), World())])
    script.print_head("Finished, at a mean (median) cost", "Of", *SETTINGS, "Target")
    all_met, controls = True, []
    for name, some, world in sets:
        results = [[play(task, each, world) for task in some] for each in SETTINGS.values()]
        # The tree does one thing at a time, so two resources would be no fair match.
        if not asked.file and name.startswith("crafting") and not world.limbs:
            controls.append([name, *_against_rules(results[0], some, world)])
        target = ""
        if name in TARGETS:
            (share, most), ours = TARGETS[name], _finished(results[0])
            is_met = len(ours) >= share * len(some) and (most is None or fmean(ours) <= most)
            all_met &= is_met
            target = f"{share:.0%}{f' at {most:.2f}' if most else ''}: {script.verdict(is_met)}"
        script.print_row(name, len(some), *map(_cell, results), target)
    if controls:
        print()
        script.print_table(["Tasks", "The tree", "`planned` is cheaper by (95%)"], controls)
    return 0 if all_met else 1


script.run(main)
