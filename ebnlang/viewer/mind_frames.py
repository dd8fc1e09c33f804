"""What the replay page shows of one mind. Its inputs go through the engine, which explains them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from msgspec import Struct

from ebnlang.engine.explain.records import (
    CycleExplanation,
    Explanation,
    number,
    ranked_shares,
    telling_shares,
)
from ebnlang.engine.mind import Mind
from ebnlang.link.network import Network
from ebnlang.trace.records import Turn
from ebnlang.viewer.packing import Table, packed

_MOST_REMEMBERED = 20_000  # a live match has no end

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
    summary: str


class MindFrame(NamedTuple):
    cycle: CycleState
    modules: list[ModuleState]
    inputs: dict[str, float]
    states: dict[str, str]


class MindFramer:
    """Takes every turn of one bot, in order."""

    def __init__(self, network: Network) -> None:
        self.disagreements = 0  # cycles in which the engine now selects otherwise than it did
        self._mind = Mind(network)
        self._use(network)

    def _use(self, network: Network) -> None:
        self._goals = {goal.name: place for place, goal in enumerate(network.goals)}
        self._modules = {module.name: place for place, module in enumerate(network.modules)}
        self._known: dict[object, ModuleState] = {}

    def frame(self, turn: Turn) -> MindFrame | None:
        """None for a turn that was no cycle."""
        if turn.network is not self._mind.network or len(self._known) > _MOST_REMEMBERED:
            self._use(turn.network)
        self.disagreements += set(turn.rerun(self._mind)) != turn.states.keys()
        if turn.inputs is None:
            return None
        return MindFrame(*self._states(self._mind.explain()), turn.inputs, turn.states)

    def _states(self, cycle: CycleExplanation) -> tuple[CycleState, list[ModuleState]]:
        numbers = cycle.truths, cycle.importance, cycle.strengths, cycle.moods
        truths, importance, strengths, moods = map(_rounded, numbers)
        whole = CycleState(truths, importance, strengths, moods, cycle.summary)
        return whole, [*map(self._module_state, cycle.modules)]

    def _module_state(self, why: Explanation) -> ModuleState:
        words = str(why)
        # A planned way is drawn however little it is worth, so its words do not tell all.
        key = (words, why.shares) if why.planned else words
        if key not in self._known:
            state = ModuleState(_short(why.activation), why.verdict, words, self._shares(why))
            self._known[key] = state
        return self._known[key]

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
    table = Table()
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


def _rounded(values: Mapping[str, float]) -> list[float]:
    return [round(value, 3) for value in values.values()]


def _short(value: float) -> float:
    """Under `planned`, the worth of a long way counts however small it is."""
    return round(value, 3) or float(f"{value:.1g}")
