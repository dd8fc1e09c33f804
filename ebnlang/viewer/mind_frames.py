"""What the replay page shows of one mind. Its inputs go through the engine, which explains them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import ArrayLike

from ebnlang.engine.explain.cycle_batch import CycleBatch, room_for
from ebnlang.engine.explain.records import (
    Explanation,
    number,
    ranked_shares,
    telling_shares,
)
from ebnlang.engine.lowering import numbered
from ebnlang.engine.mind import Mind
from ebnlang.link.network import Network
from ebnlang.trace.records import Turn
from ebnlang.viewer.packing import InternTable, packed

_MOST_REMEMBERED = 50_000  # a live match has no end
_SMALLEST_BATCH = 20  # for fewer cycles, fingerprints cost more than they save

# Its goal, its amount, and the link that brought some of it: the term, the source (a module's
# index, or ~ a goal's), and the literal. Last is the cost of its way, under `planned`.
_Share = tuple[int, float, float, int | None, str | None, str | None]


class ModuleState(Struct, array_like=True, eq=False):
    """Equal ones are one object, so that a chunk's table finds them by identity."""

    activation: float
    verdict: str
    words: str
    shares: list[_Share]


class CycleState(Struct, eq=False):
    """The lists are in the order of the network's drawing."""

    truths: list[float]
    importance: list[float]
    strengths: list[float]
    moods: list[float]
    summary: str  # why nothing ran, or empty


class MindFrame(NamedTuple):
    cycle: CycleState
    modules: list[ModuleState]
    inputs: dict[str, float]
    states: dict[str, str]


class MindFramer:
    """Takes every turn of one bot, in order."""

    def __init__(self, network: Network) -> None:
        self.turns_taken = 0
        self.disagreements = 0  # cycles in which the engine now selects otherwise than it did
        self._mind = Mind(network)
        self._use(network)

    def _use(self, network: Network) -> None:
        self._goals = numbered(goal.name for goal in network.goals)
        self._modules = numbered(module.name for module in network.modules)
        self._known: dict[object, ModuleState] = {}  # by words, and by fingerprint

    def frames(self, turns: Iterable[Turn]) -> Iterator[MindFrame | None]:
        """One for each turn, and None for one that was no cycle. Many at once are quicker."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        for _, group in groupby(turns, lambda turn: id(turn.network)):
            run = list(group)
            self._adopt(network := run[0].network)
            room = room_for(network) if len(run) >= _SMALLEST_BATCH else 0
            if room < _SMALLEST_BATCH:
                yield from map(self._frame, run)
            else:
                for start in range(0, len(run), room):
                    yield from self._frames(run[start : start + room])

    def _adopt(self, network: Network) -> None:
        if network is not self._mind.network:
            self._mind.adopt(network)
            self._use(network)

    def rerun(self, turn: Turn) -> tuple[str, ...]:
        """Take a turn, and make no frame of it. Gives the modules that the engine selects."""
        self._adopt(turn.network)
        selected = turn.rerun(self._mind)
        self.disagreements += set(selected) != turn.states.keys()
        self.turns_taken += 1
        return selected

    def _frame(self, turn: Turn) -> MindFrame | None:
        selected = self.rerun(turn)
        if turn.inputs is None:
            return None
        cycle = self._mind.explain()
        numbers = cycle.truths, cycle.importance, cycle.strengths, cycle.moods
        truths, importance, strengths, moods = (_rounded([*each.values()]) for each in numbers)
        summary = "" if selected else cycle.summary
        whole = CycleState(truths, importance, strengths, moods, summary)
        return MindFrame(whole, [*map(self._state_of, cycle.modules)], turn.inputs, turn.states)

    def _frames(self, turns: Sequence[Turn]) -> Iterator[MindFrame | None]:
        """Explains only the modules whose fingerprints are new."""
        batch = CycleBatch(self._mind, len(turns))
        has_run = []
        for turn in turns:
            selected = self.rerun(turn)
            if turn.inputs is not None:
                batch.keep()
                has_run.append(bool(selected))
        cycles = enumerate(batch.close())
        numbers = [*zip(*map(_rounded, batch.perceptions()), strict=True)]
        for turn in turns:
            if turn.inputs is None:
                yield None
                continue
            cycle, prints = next(cycles)
            modules: list[Any] = [*map(self._known.get, prints)]
            if not all(modules):
                explain = batch.explainer_of(cycle)
                for at, each in enumerate(prints):
                    if not modules[at]:
                        modules[at] = self._known[each] = self._state_of(explain(at))
            summary = "" if has_run[cycle] else batch.explain_all(cycle).summary
            truths, importance, strengths, moods = numbers[cycle]
            whole = CycleState(truths, importance, strengths, moods, summary)
            yield MindFrame(whole, modules, turn.inputs, turn.states)

    def _state_of(self, why: Explanation) -> ModuleState:
        words = str(why)
        # A planned way is drawn however little it is worth, so its words do not tell all.
        key = (words, why.shares) if why.planned else words
        if not (state := self._known.get(key)):
            state = ModuleState(_short(why.activation), why.verdict, words, self._shares(why))
            self._known[key] = state
        return state

    def _shares(self, why: Explanation) -> list[_Share]:
        shares: list[_Share] = []
        for share in ranked_shares(why) if why.planned else telling_shares(why):
            goal = self._goals[share.goal]
            source = self._modules[share.chain[0]] if share.chain else ~goal if share.kind else None
            cost = None if share.cost is None else number(share.cost)
            amount, term = _short(share.term + share.carried), _short(share.term)
            shares.append((goal, amount, term, source, share.literal, cost))
        return shares


def packed_minds(frames: Iterable[MindFrame | None]) -> str:
    table = InternTable()
    rows: list[Any] = [
        frame
        and (
            table[frame.cycle],
            table.intern(frame.modules),
            table[tuple(frame.inputs)],
            [*map(number, frame.inputs.values())],
            frame.states,
        )
        for frame in frames
    ]
    return packed(rows, table)


def _rounded(values: ArrayLike) -> Any:
    return np.asarray(values).round(3).tolist()


def _short(value: float) -> float:
    """Under `planned`, the worth of a long way counts however small it is."""
    return round(value * 1000) / 1000 or float(f"{value:.1g}")
