"""What one bot perceived, thought and did in a step. The engine itself does the explaining."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from ebnlang.engine.explain.records import CycleExplanation, number
from ebnlang.link.network import Network
from ebnlang.trace.records import Turn
from ebnlang.trace.replay import Replay
from ebnlang.viewer.drawing import Chart
from ebnlang.viewer.narration import tell_command, tell_event

RECENT = 5  # an event or a command lasts one step, which is too short to read
FAINTEST_FLOW = 0.005

# What was said and when, the latest first.
Log = tuple[tuple[float, str], ...]


class Thoughts:
    def __init__(self, network: Network) -> None:
        self._replay = Replay(network)
        self._events: Log = ()
        self._commands: Log = ()
        self.disagreements = 0  # cycles in which the engine now selects otherwise than it did

    def follow(
        self, time: float, turn: Turn, chart: Chart, names: Mapping[str, str]
    ) -> dict[str, Any]:
        self.disagreements += set(self._replay.take(turn)) != turn.states.keys()
        told = (tell_event(event, turn.player, names) for event in turn.events)
        self._events = _logged(self._events, time, told)
        told = (tell_command(name, fields, names) for name, fields in turn.commands)
        self._commands = _logged(self._commands, time, told)
        thought = {
            "player": turn.player,
            "route": [(round(x), round(y)) for x, y, _ in turn.route],
            "sees": turn.sees,
            "events": self._events,
            "commands": self._commands,
        }
        if turn.inputs is None:
            return thought
        cycle = self._replay.mind.explain()
        return thought | {
            "inputs": [(name, number(value)) for name, value in turn.inputs.items()],
            "truths": _rounded(cycle.truths),
            "importance": _rounded(cycle.importance),
            "moods": _rounded(cycle.moods),
            "summary": cycle.summary,
            "modules": [
                (round(why.activation, 2), why.verdict, turn.states.get(why.module))
                for why in cycle.modules
            ],
            "flows": _flows(cycle, chart),
            "words": list(map(str, cycle.modules)),
        }


def _logged(log: Log, time: float, lines: Iterable[str]) -> Log:
    """A line that repeats takes the place of its older self."""
    for line in lines:
        log = ((time, line), *(entry for entry in log if entry[1] != line))[:RECENT]
    return log


def _rounded(values: Mapping[str, float]) -> list[tuple[str, float]]:
    return [(name, round(value, 2)) for name, value in values.items()]


def _flows(cycle: CycleExplanation, chart: Chart) -> list[tuple[int, float]]:
    """The links that carried activation, each with how much, over all the goals."""
    carried: dict[int | None, float] = defaultdict(float)
    for why in cycle.modules:
        for share in why.shares:
            if share.kind:
                link = chart.link_numbers.get((share.source, why.module, share.literal, share.kind))
                carried[link] += abs(share.term)
    return [
        (link, round(amount, 2))
        for link, amount in carried.items()
        if link is not None and amount >= FAINTEST_FLOW
    ]
