"""Cycles a second, on one core against a behaviour tree and plain conditionals, and on two."""

import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.script import at_least
from benchmarks.selection import trials
from benchmarks.selection.trials import Table, Trial, crowd_trial, load, mind_trial
from benchmarks.selection.yardstick import conditionals, random_truths, ticker

# The network, the size of the crowd (None for a lone mind), and the target in py_trees ticks.
TARGETS = [
    ("deathmatch-12", None, 30),
    ("deathmatch-12", 10_000, 420),
    ("random-1000x4", 256, 2.5),
    ("random-1000x20", 256, 0.6),
    ("random-1000x20", None, 0.3),
    (trials.CRAFTING, None, 15),
    (trials.CRAFTING, 10_000, 100),
    ("random-1000x4, planned", None, 0.3),
]
TICKS = 400
REPEATS_OF_CONDITIONALS = 250  # so that their round is long enough to time
LONGER_ROUNDS = 8  # the system takes a while to move a waking thread to a core that has been idle
TWO_THREADS = 1.6


def _title(name: str, agents: int | None) -> str:
    caller = f"`Crowd.step`, {agents:,} agents" if agents else "`Mind.step` with a dict"
    return f"{caller}, {name}"


def speed() -> Table:
    network = load("deathmatch-12")
    tick, root = ticker(network)
    nodes = sum(node is not root for node in root.iterate())
    ours = [
        crowd_trial(load(name), agents) if agents else mind_trial(load(name))
        for name, agents, _ in TARGETS
    ]
    truths = random_truths(network, TICKS)
    yardsticks = Trial(tick, truths), Trial(conditionals, truths * REPEATS_OF_CONDITIONALS)
    ticks, plain, *rates = trials.rates([*yardsticks, *ours])
    rows = [
        [f"py_trees `tick_once`, {nodes} nodes under a Parallel", f"{ticks:,.0f}", "1", ""],
        ["The same rules as Python conditionals", f"{plain:,.0f}", f"{plain / ticks:.2f}", ""],
    ]
    for (name, agents, target), rate in zip(TARGETS, rates, strict=True):
        ratio = rate / ticks
        rows.append([_title(name, agents), f"{rate:,.0f}", f"{ratio:.2f}", at_least(ratio, target)])
    return ["One core", "Cycles a second", "In py_trees ticks", "Target"], rows


def _side_by_side(trial: Trial, other: Trial) -> Trial:
    """Two crowds that share nothing, each on a thread: the most that the machine can give."""

    def play(each: Trial) -> None:
        for inputs in each.inputs:
            each.call(inputs)

    def play_both(_: None) -> None:
        with ThreadPoolExecutor(1) as pool:
            elsewhere = pool.submit(play, other)
            play(trial)
            elsewhere.result()

    return Trial(play_both, [None], 2 * len(trial.inputs) * trial.cycles_a_call)


def threads() -> Table:
    rows = []
    for name, agents, _ in TARGETS:
        if agents:
            crowds = (crowd_trial(load(name), agents, count) for count in (1, 1, 2))
            lone, other, shared = (c._replace(inputs=[*c.inputs] * LONGER_ROUNDS) for c in crowds)
            ours = [lone, shared, _side_by_side(lone, other)]
            one, two, apart = trials.rates(ours, time.perf_counter)
            ratios = f"{two / one:.2f}", f"{apart / one:.2f}"
            rows.append([_title(name, agents), *ratios, at_least(two / one, TWO_THREADS)])
    return ["Gain from a second core", "One crowd", "Two separate crowds", "Target"], rows
