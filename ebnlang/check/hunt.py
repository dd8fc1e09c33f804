"""Looks for histories that show faults, by improving on whichever has come nearest to each.

A generation has fresh sketches, sketches laid over the nearest history so far, and random changes
to that one. The generations of many faults are played together.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from ebnlang.check.budget import CALL
from ebnlang.check.inputs import Floats
from ebnlang.check.search import Search
from ebnlang.check.sketch import Sketch
from ebnlang.check.trials import Flags, History, Lengths, Play, ever

SHOWN = math.inf  # the nearness of a history that shows its fault
FILLINGS = 4  # histories from each sketch, which differ in the inputs that it leaves open
MOST_GENERATIONS = 40
MOST_SKETCHED = 3  # phases; a history with more is a flicker, as timing.py has them
# Of the histories that show a fault, this many are kept, since some shrink further than others.
MOST_HITS = 3
# A smaller gain in nearness is no reason to go on.
PROGRESS = 1e-3
# A longer history is harder to read, so it is the nearest only if it gains this much.
MUCH_NEARER = 0.25

_Suspect = TypeVar("_Suspect")


class Fault(ABC):
    """One thing to look for."""

    generation = 64  # histories, where the budget allows so many
    patience = 2  # generations that come no nearer, before it is given up

    def __init__(self, search: Search) -> None:
        self.search = search
        self.hits: list[History] = []
        self.tried = 0  # how many histories were aimed at it
        self.turn = 0  # how many suspects have been tried
        self.nearest: History | None = None
        self.best = -math.inf  # the nearness of that

    @abstractmethod
    def aim(self, now: Sketch, past: Sequence[Sketch], winners: Sequence[int]) -> None:
        """Sketch each phase. `winners` ran at the end of the history that these are laid over."""

    @abstractmethod
    def nearness(self, play: Play) -> Floats:
        """Of each history. It is higher the nearer that comes to showing the fault."""

    def shows(self, play: Play) -> Flags:
        return np.equal(self.nearness(play), SHOWN)

    def confirms(self, history: History) -> bool:
        """A further test of a history that shows it, too costly to put to all."""
        return True

    @property
    def is_open(self) -> bool:
        return not self.hits

    def turns_due(self) -> int:
        """How many suspects to try among histories of one shape, even if none comes nearer."""
        return 0

    def next_turns(self, suspects: Sequence[_Suspect], count: int) -> list[_Suspect]:
        """They go round, so that a short budget does not try the same ones for every shape."""
        self.turn += count
        return [suspects[turn % len(suspects)] for turn in range(self.turn - count, self.turn)]

    def margin(self, play: Play, module: int) -> Floats:
        """From -1 to about 1: how far a module is ahead of the rivals whose fate was the other."""
        rivals, ran = self.search.relations.rivals(module), ever(play.settled)
        differ = ran[:, rivals] != ran[:, module, None]
        theirs = (play.bids[:, rivals] * differ).max(axis=1, initial=0.0)
        # With no such rival, only the threshold stands against it.
        theirs[~differ.any(axis=1)] = self.search.network.parameters.global_threshold
        ours = play.bids[:, module]
        lead = np.where(ours > 0, (ours - theirs) / (np.abs(ours) + theirs + 1e-300), -1.0)
        margin: Floats = lead + 0.05 * np.tanh(ours)
        return margin


class _Leader(NamedTuple):
    """The nearest history of one shape so far."""

    positions: Floats  # by phase and input
    nearness: float
    winners: list[int]


class _Climb:
    """The search for one fault, among histories of one shape."""

    def __init__(self, fault: Fault, lengths: Lengths) -> None:
        self.fault, self._search, self._lengths = fault, fault.search, lengths
        self._leader: _Leader | None = None
        self._touched: dict[int, None] = {}  # the inputs that sketches have had a say in
        self._stale = self._generations = 0
        self._first_turn = fault.turn

    @property
    def goes_on(self) -> bool:
        is_fresh = self._stale < self.fault.patience and self._generations < MOST_GENERATIONS
        turns = self.fault.turn - self._first_turn
        return self.fault.is_open and (is_fresh or turns < self.fault.turns_due())

    def breed(self, rows: int) -> Floats:
        """Positions, by phase, history and input."""
        phases, leader = len(self._lengths), self._leader
        positions = self._search.fillings(phases * rows).reshape(phases, rows, -1)
        for number, first in enumerate(range(0, rows, FILLINGS), self._generations):
            group = positions[:, first : first + FILLINGS]
            if leader is None or number % 4 == 0:
                self._sketch(group, None)
            elif number % 4 == 1:
                group[:] = leader.positions[:, None]
                self._sketch(group, leader.winners)
            else:
                group[:] = np.nan
        if leader and positions.size:
            unset = np.isnan(positions[0, :, 0])
            positions[:, unset] = self._mutants(leader.positions, int(unset.sum()))
        return positions

    def _sketch(self, group: Floats, winners: list[int] | None) -> None:
        search = self._search
        if len(self._lengths) > MOST_SKETCHED:
            self._flicker(group, winners)
            return
        *past, now = (search.sketch() for _ in self._lengths)
        self.fault.aim(now, past, winners or ())
        for sketch in past:
            sketch.want(now.latches)
        rests_on_latches = past and now.latches and now.maybe()
        now.finish(0.0 if rests_on_latches else 1.0 if now.maybe(0.8) else 0.5)
        search.impose(now, group[-1])
        for sketch, phase in zip(past, group, strict=False):
            if winners is None and now.maybe():
                phase[:] = group[-1]
            sketch.finish()
            search.impose(sketch, phase)
        self._touched.update(dict.fromkeys(now.allowed))

    def _flicker(self, group: Floats, winners: list[int] | None) -> None:
        """Until the last phase, inputs that matter come and go, and latches are set in turn."""
        search, now = self._search, self._search.sketch()
        self.fault.aim(now, (), winners or ())
        now.finish(now.one_of([0.0, 1.0]) if now.latches else 1.0)
        search.impose(now, group[-1])
        self._touched.update(dict.fromkeys(now.allowed))
        past, columns = group[:-1], list(self._touched)
        past[:] = group[-1]
        size, last = (*past.shape[:2], len(columns)), search.inputs.last[columns]
        is_moved = search.rng.random(size) < now.one_of([0.2, 0.5, 0.8])
        ends = np.where(search.rng.random(size) < 0.5, 0, last)
        past[:, :, columns] = np.where(is_moved, ends, past[:, :, columns])
        latches = now.shuffled(list(dict.fromkeys(now.latches)), len(past))
        for count, phase in enumerate(past[len(past) - len(latches) :]):
            sketch = search.sketch()
            sketch.want(latches[: count + 1])
            sketch.complete(latches[count])
            search.impose(sketch, phase)

    def _mutants(self, parent: Floats, count: int) -> Floats:
        """Each has up to three inputs moved, to any landmark or by a step of any scale."""
        rng, last = self._search.rng, self._search.inputs.last
        mutants = np.repeat(parent[:, None], count, axis=1)
        touched = list(self._touched) or [0]
        for chance in 1.0, 0.5, 0.25:
            rows = np.flatnonzero(rng.random(count) < chance)
            draws = rng.random((6, len(rows)))
            known = np.take(touched, (draws[0] * len(touched)).astype(int))
            columns = np.where(draws[1] < 0.6, known, (draws[0] * len(last)).astype(int))
            phases = np.minimum(2 * draws[2] * len(parent), len(parent) - 1).astype(int)
            step = rng.normal(size=len(rows)) * 10 ** (-3 * draws[3] ** 2)
            moved = np.clip(mutants[phases, rows, columns] + step, 0, last[columns])
            jumped = np.floor(draws[4] * (last[columns] + 1))
            mutants[phases, rows, columns] = np.where(draws[5] < 0.4, jumped, moved)
        self._search.budget.spend(60 * CALL)
        return mutants

    def learn(self, positions: Floats, play: Play) -> None:
        fault, nearness = self.fault, self.fault.nearness(play)
        self._search.budget.spend(40 * CALL + play.selected.size)
        fault.tried += len(nearness)
        self._generations += 1
        if len(shown := np.flatnonzero(nearness == SHOWN)):
            clutter = (positions[:, shown] != self._search.inputs.quiet).sum(axis=(0, 2))
            rows = shown[np.argsort(clutter, kind="stable")[:MOST_HITS]]
            fault.hits += filter(fault.confirms, map(play.history, rows))
            nearness[shown] = -math.inf
        row = int(nearness.argmax())
        before = self._leader.nearness if self._leader else -math.inf
        self._stale = 0 if nearness[row] > before + PROGRESS else self._stale + 1
        if nearness[row] >= before:
            winners = np.flatnonzero(ever(play.settled[:, row])).tolist()
            self._leader = _Leader(positions[:, row].copy(), nearness[row], winners)
        gain = PROGRESS if fault.nearest and fault.nearest.lengths == self._lengths else MUCH_NEARER
        if fault.nearest is None or nearness[row] > fault.best + gain:
            fault.best, fault.nearest = nearness[row], play.history(row)


def hunt(search: Search, faults: Sequence[Fault], shapes: Sequence[Lengths]) -> None:
    """Try each shape (the lengths of a history's phases) until all are shown or given up."""
    for number, lengths in enumerate(shapes):
        with search.budget.share(min(1.0, 1.5 / (len(shapes) - number))):
            # Whoever the budget left out before goes first.
            waiting = [each for each in faults if each.is_open]
            search.random.shuffle(waiting)
            waiting.sort(key=lambda fault: fault.tried)
            climbs = [_Climb(fault, lengths) for fault in waiting]
            while climbs and search.budget.left:
                _play_a_generation(search, climbs, lengths)
                climbs = [each for each in climbs if each.goes_on]


def _play_a_generation(search: Search, climbs: list[_Climb], lengths: Lengths) -> None:
    for batch in _batches(search, climbs, sum(lengths)):
        bred = [climb.breed(rows) for climb, rows in batch]
        play = search.trials.play(search.inputs.values(np.concatenate(bred, axis=1)), lengths)
        first = 0
        for (climb, rows), positions in zip(batch, bred, strict=True):
            climb.learn(positions, play.only(slice(first, first + rows)))
            first += rows


def _batches(
    search: Search, climbs: list[_Climb], cycles: int
) -> Iterator[list[tuple[_Climb, int]]]:
    """Each climb with its count of histories. One batch may settle the faults of the next."""
    capacity = search.trials.capacity(cycles)
    fair = search.trials.affordable(cycles) // (8 * len(climbs))
    batch: list[tuple[_Climb, int]] = []
    size = 0
    for climb in climbs:
        rows = max(1, min(climb.fault.generation, fair, capacity) // FILLINGS) * FILLINGS
        if size + rows > capacity:
            yield batch
            batch, size = [], 0
        if not search.budget.left:
            return
        if climb.fault.is_open:
            batch.append((climb, rows))
            size += rows
    if batch:
        yield batch
