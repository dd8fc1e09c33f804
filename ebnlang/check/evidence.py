"""The evidence for a finding: a lone mind plays its history again, and says why it went so."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from ebnlang.check.findings import MOST_EXPLAINED
from ebnlang.check.inputs import Floats, Inputs
from ebnlang.check.trials import History
from ebnlang.engine.explain.records import Explanation
from ebnlang.engine.mind import Mind
from ebnlang.link.network import Expect, Network
from ebnlang.source.names import fold
from ebnlang.source.span import Source
from ebnlang.source.wording import counted, listing
from ebnlang.syntax.formatter import format_source
from ebnlang.syntax.grammar import written
from ebnlang.syntax.terms import number_name

MOST_PHASES_IN_WORDS = 3  # phases that a message spells out


class Evidence(NamedTuple):
    explanations: tuple[Explanation, ...]
    scenario: str


class Replayer:
    def __init__(self, network: Network, inputs: Inputs) -> None:
        self._network, self._inputs = network, inputs
        self._taken = {fold(scenario.name) for scenario in network.scenarios}

    @cached_property
    def mind(self) -> Mind:
        return Mind(self._network)

    def newly_given(self, history: History) -> Floats:
        """By phase and input: its value where that changes, and else NaN."""
        before = np.vstack([self._inputs.ungiven, history.values[:-1]])
        return np.where(history.values == before, np.nan, history.values)

    def named(self, values: Floats) -> dict[str, float]:
        columns = np.flatnonzero(~np.isnan(values))
        return {self._inputs.names[column]: float(values[column]) for column in columns}

    def replay(self, history: History, mind: Mind | None = None) -> list[tuple[str, ...]]:
        """What ran in each cycle. The mind is left at the last."""
        mind = mind or self.mind
        mind.reset()
        phases = zip(map(self.named, history.values), history.lengths, strict=True)
        return [mind.step(given) for given, cycles in phases for _ in range(cycles)]

    def explain(self, modules: Sequence[str]) -> tuple[Explanation, ...]:
        """These in the mind's last cycle, and whoever kept them out."""
        whys = [self.mind.explain(module) for module in modules[:MOST_EXPLAINED]]
        rivals = dict.fromkeys(why.rival for why in whys if why.rival and why.rival not in modules)
        return (*whys, *map(self.mind.explain, rivals))

    def evidence(self, title: str, history: History, expectation: Expect) -> Evidence | None:
        """A Scenario that fails, and why it does; or None if it would pass."""
        surprises = expectation.surprises(self.replay(history)[-1])
        given = self.named(history.values[-1])
        for _ in range(expectation.cycles - 1):
            surprises = surprises or expectation.surprises(self.mind.step(given))
        if not surprises:
            return None
        whys = self.explain(surprises)
        words = ["Scenario name", written(self._unused(title)), *self.steps(history)]
        words += ["expect", *map(written, expectation.selected)]
        words += [f"Not {written(module)}" for module in expectation.passed_over]
        words += [f"for {expectation.cycles}"] * (expectation.cycles > 1)
        text = format_source(Source("", " ".join([*words, "endScenario"])))
        return Evidence(whys, text.rstrip())

    def steps(self, history: History) -> Iterator[str]:
        """Each phase, as a Scenario has it."""
        for given, cycles in zip(self.newly_given(history), history.lengths, strict=True):
            pairs = [f"{written(n)} {number_name(value)}" for n, value in self.named(given).items()]
            yield " ".join([*["given"] * bool(pairs), *pairs, f"after {cycles}"])

    def _unused(self, title: str) -> str:
        """A name that can be pasted beside the file's scenarios, and beside the other findings'."""
        stem = "".join(word[:1].upper() + word[1:] for word in re.findall(r"\w+", title))
        names = (f"{stem}{number if number > 1 else ''}" for number in count(1))
        name = next(name for name in names if fold(name) not in self._taken)
        self._taken.add(fold(name))
        return name

    def situation(self, history: History) -> str:
        """Such as "with Hungry 1 for 20 cycles, and then Danger 1"."""
        if len(history.lengths) > MOST_PHASES_IN_WORDS:
            return f"at the end of {len(history.lengths)} phases of inputs"
        given = list(map(self._in_words, self.newly_given(history)))
        past = zip(given[:-1], history.lengths, strict=False)
        before = [f"{words} for {counted(cycles, 'cycle')}" for words, cycles in past]
        return f"with {', and then '.join([*before, given[-1]])}"

    def _in_words(self, given: Floats) -> str:
        pairs = [f"{name} {number_name(value)}" for name, value in self.named(given).items()]
        return listing(pairs) or "nothing given"
