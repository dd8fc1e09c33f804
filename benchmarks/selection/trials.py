"""What the parts share: the networks, their inputs and the stopwatch."""

import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import ebnlang
from benchmarks.tasks.domains import tasks
from benchmarks.tasks.playing import network_of

NETWORKS = Path(__file__).parent.parent / "networks"
CRAFTING = "a crafting task of 27 modules, planned"
PLANNED = "\nParameters name Spreading value planned endParameters"
ROUNDS = 9
# About how many activations a trial updates in a round, which makes it last tens of milliseconds.
WORK_IN_A_ROUND = 10_000_000
MOST_CALLS = 10_000

Table = tuple[list[str], list[list[str]]]  # headings and rows


class Trial(NamedTuple):
    call: Callable[[Any], object]
    inputs: Sequence[Any]  # one for each call, made beforehand
    cycles_a_call: int = 1


@cache
def load(name: str) -> ebnlang.Network:
    """A file in `networks`, which a name that ends in `, planned` has under that spreading."""
    if name == CRAFTING:  # the first task of the usual size
        return network_of(next(t for t in tasks("crafting", 0) if len(t.actions) == 26))
    path = NETWORKS / f"{name.removesuffix(', planned')}.ebn"
    if path.stem == name:
        return ebnlang.load(path)
    return ebnlang.loads(path.read_text(encoding="utf-8") + PLANNED)


def _inputs(network: ebnlang.Network, agents: int, sparse: bool) -> np.ndarray:
    """Truths at random. If `sparse`, one is 1 and the rest are 0, so that the way is long."""
    calls = WORK_IN_A_ROUND // (agents * len(network.modules) * len(network.goals))
    shape = min(max(calls, 4), MOST_CALLS), agents, len(network.inputs)
    values = np.random.default_rng(0).random(shape)
    return 1.0 * (values == values.max(axis=2, keepdims=True)) if sparse else values


def as_dicts(network: ebnlang.Network, rows: np.ndarray) -> list[dict[str, float]]:
    return [dict(zip(network.inputs, row, strict=True)) for row in rows.tolist()]


def mind_trial(network: ebnlang.Network, sparse: bool = False) -> Trial:
    return Trial(ebnlang.Mind(network).step, as_dicts(network, _inputs(network, 1, sparse)[:, 0]))


def crowd_trial(
    network: ebnlang.Network, agents: int, threads: int = 1, sparse: bool = False
) -> Trial:
    crowd = ebnlang.Crowd(network, agents, threads=threads)
    return Trial(crowd.step, list(_inputs(network, agents, sparse)), agents)


def rates(trials: Sequence[Trial], clock: Callable[[], float] = time.process_time) -> list[float]:
    """Cycles a second in the median round. Trials take turns, so a busy spell slows them all."""
    seconds: list[list[float]] = [[] for _ in trials]
    for _ in range(1 + ROUNDS):
        for trial, times in zip(trials, seconds, strict=True):
            start = clock()
            for inputs in trial.inputs:
                trial.call(inputs)
            times.append(clock() - start)
    return [
        len(trial.inputs) * trial.cycles_a_call / float(np.median(times[1:]))  # the first warms up
        for trial, times in zip(trials, seconds, strict=True)
    ]
