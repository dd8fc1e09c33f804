"""How time and memory follow the size of a network."""

import random
import tracemalloc
from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

import ebnlang
from benchmarks.script import at_most
from benchmarks.selection import trials
from benchmarks.selection.trials import Table, crowd_trial, load, mind_trial

SIZES = 100, 1_000, 10_000
TENFOLD_LIMIT = 15
AGENTS = 64
RESOURCES = 8
BYTES_LIMIT = 1.5 * 8
# For a number of modules: how many propositions they share, and how many use no resource.
SHAPES = {
    "links grow tenfold": lambda modules: (modules // 2, 0),
    "links grow a hundredfold": lambda modules: (10, 0),
    "no module uses a resource": lambda modules: (modules // 2, modules),
    "half use none": lambda modules: (modules // 2, modules // 2),
}


def _network(modules: int, propositions: int, free: int) -> str:
    chance = random.Random(0)

    def literals(count: int) -> list[str]:
        numbers = chance.sample(range(propositions), count)
        return [f"{chance.choice(['', 'Not '])}p{number}" for number in numbers]

    blocks = [f"Resource name r{number} amount 2 endResource" for number in range(RESOURCES)]
    blocks += [f"Goal condition {literal} endGoal" for literal in literals(4)]
    for number in range(modules):
        effects = " ".join(f"{literal} {chance.random():.2f}" for literal in literals(3))
        uses = " ".join(
            f"r{each}" for each in chance.sample(range(RESOURCES), 2 * (number >= free))
        )
        blocks.append(
            f"Module precondition {' '.join(literals(2))} action m{number} effects {effects} "
            f"using {uses} endModule"
        )
    return "\n".join(blocks)


def _chain(modules: int) -> str:
    """Declared from the goal down, the worst order for a sweep that starts from what is true."""
    steps = (f"action m{n} precondition p{n + 1} effects p{n}" for n in range(modules))
    return _with_one_body(steps)


def _corridor(modules: int) -> str:
    """Rooms in a row, with a module for each way between two: one loop, declared in no order."""
    walks = [(n + way, n + 1 - way) for n in range(modules // 2) for way in (0, 1)]
    random.Random(0).shuffle(walks)
    return _with_one_body(
        f"action m{a}_{b} precondition p{a} effects p{b} Not p{a}" for a, b in walks
    )


def _with_one_body(modules: Iterable[str]) -> str:
    blocks = [f"Module {fields} using Body endModule" for fields in modules]
    return "\n".join(["Resource name Body endResource Goal condition p0 endGoal", *blocks])


def _shapes() -> Iterator[tuple[str, list[str], bool]]:
    """Each with its text at every size, and whether just one of its inputs is true at a time."""
    for shape, counts in SHAPES.items():
        yield shape, [_network(size, *counts(size)) for size in SIZES], False
    for shape in list(SHAPES)[:2]:
        texts = [_network(size, *SHAPES[shape](size)) + trials.PLANNED for size in SIZES]
        yield f"{shape}, planned", texts, False
    for shape, text in ("a chain declared backwards", _chain), ("a corridor", _corridor):
        yield f"{shape}, planned", [text(size) + trials.PLANNED for size in SIZES], True


def scaling() -> Table:
    rows = []
    for shape, texts, sparse in _shapes():
        networks = list(map(ebnlang.loads, texts))
        kinds = {
            "`Mind`": [mind_trial(network, sparse) for network in networks],
            f"`Crowd` of {AGENTS}": [
                crowd_trial(network, AGENTS, sparse=sparse) for network in networks
            ],
        }
        for kind, sized in kinds.items():
            rates = trials.rates(sized)
            worst = max(small / large for small, large in pairwise(rates))
            times = [f"{1e6 / rate:,.1f}" for rate in rates]
            rows.append([f"{kind}, {shape}", *times, f"{worst:.1f}", at_most(worst, TENFOLD_LIMIT)])
    sizes = [f"{size:,} modules" for size in SIZES]
    return ["µs a cycle", *sizes, "Worst ratio", "Target"], rows


def memory() -> Table:
    rows = []
    for name, agents in ("deathmatch-12", 10_000), ("random-1000x4", 256), ("random-1000x20", 256):
        network = load(name)
        values = np.zeros((agents, len(network.inputs)))
        ebnlang.Crowd(network, agents).step(values)  # so that loading the kernels is not counted
        tracemalloc.start()
        crowd = ebnlang.Crowd(network, agents, threads=1)
        crowd.step(values)
        kept, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        each = kept / (agents * len(network.modules) * len(network.goals))
        figures = f"{kept / agents:,.0f}", f"{each:.2f}", at_most(each, BYTES_LIMIT)
        rows.append([f"{agents:,} agents, {name}", *figures])
    return ["Bytes that a crowd keeps", "An agent", "A module and goal", "Target"], rows
