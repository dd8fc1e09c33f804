"""The stages that hold an agent: the paper's middle one, and all three in one."""

import math
import time
from collections.abc import Iterator

from ebnlang.bridges.score.acts import ActReader
from ebnlang.bridges.score.character import Character
from ebnlang.bridges.score.table import PLACEHOLDER, FlagTable
from ebnlang.bridges.score.translating import Stage, Warn, known_flags
from ebnlang.loading import read_network, runnable

SETTLING_CYCLES = 100  # about as many as a live agent has in a second


class FlagsToStates(Stage):
    """From the game's log straight to its script."""

    template: str | None = None  # by default, the table's

    def __init__(self, net: str, table: FlagTable, lapse: float, warn: Warn) -> None:
        super().__init__(table)
        linked = read_network(net)
        self.paths += linked.paths
        self.character = Character(runnable(linked), table, lapse, warn, self.template)

    def flags(self, line: str, warn: Warn) -> Iterator[str]:
        return known_flags(line, self.table, warn)

    def read(self, line: str, warn: Warn) -> Iterator[str]:
        for flag in self.flags(line, warn):
            self.character.learn(flag, time.monotonic())
            yield from self.idle()

    def idle(self) -> Iterator[str]:
        if change := self.character.step(time.monotonic()):
            yield change


class ActsToDesires(FlagsToStates):
    """From what `ux` writes to what `xu` reads."""

    template = f"SCORE SAYS#{PLACEHOLDER}"

    def __init__(self, net: str, table: FlagTable, lapse: float, warn: Warn) -> None:
        super().__init__(net, table, lapse, warn)
        written = {act: flag for flag, act in table.acts.items()}
        self._reader = ActReader(self.character.own_acts() | written)

    def flags(self, line: str, warn: Warn) -> Iterator[str]:
        return self._reader.flags_for(line, warn)


class FinishedActsToDesires(ActsToDesires):
    """A finished file has no times, so nothing lapses, and the agent settles after each change."""

    def __init__(self, net: str, table: FlagTable, warn: Warn) -> None:
        super().__init__(net, table, math.inf, warn)

    def read(self, line: str, warn: Warn) -> Iterator[str]:
        for flag in self.flags(line, warn):
            if self.character.learn(flag, 0.0):
                yield from self.idle()

    def idle(self) -> Iterator[str]:
        return filter(None, (self.character.step(0.0) for _ in range(SETTLING_CYCLES)))
