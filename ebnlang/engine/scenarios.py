"""Runs a network's Scenario blocks, each from a fresh mind."""

from collections.abc import Iterator
from dataclasses import dataclass

from ebnlang.engine.explain.records import Explanation
from ebnlang.engine.mind import Mind
from ebnlang.link.network import After, Expect, Given, Network, Scenario, Step
from ebnlang.source.errors import UserError
from ebnlang.source.limits import TEST_CYCLES
from ebnlang.source.wording import listing


@dataclass(frozen=True)
class Failure:
    """The first cycle in which a scenario's expectation did not hold."""

    expectation: Expect
    cycle: int  # counted from 1
    summary: str  # what ran instead, or why nothing did
    surprises: tuple[Explanation, ...]  # the modules that did the opposite of what was expected

    def __str__(self) -> str:
        missing = [why.module for why in self.surprises if not why.selected]
        unwanted = [why.module for why in self.surprises if why.selected]
        wishes = [f"{listing(missing)} to run"] if missing else []
        wishes += [f"{listing(unwanted)} not to run"] if unwanted else []
        return f"expected {', and '.join(wishes)} in cycle {self.cycle}"


def run_scenarios(network: Network) -> Iterator[tuple[Scenario, Failure | None]]:
    """Raises UserError, before any is run, if they are too long."""
    steps = (step for scenario in network.scenarios for step in scenario.steps)
    if (cycles := sum(map(_cycles, steps))) > TEST_CYCLES.most:
        raise UserError(f"cannot test {network.name} for {cycles:,} cycles: {TEST_CYCLES.refusal}")
    mind = Mind(network)
    for scenario in network.scenarios:
        mind.reset()
        yield scenario, _run(mind, scenario)


def _cycles(step: Step) -> int:
    match step:
        case After(cycles):
            return cycles
        case Expect(cycles=cycles):
            return cycles - 1  # the first has been run already
    return 0


def _run(mind: Mind, scenario: Scenario) -> Failure | None:
    given = dict.fromkeys(mind.network.beliefs or (), 1.0)
    selected: tuple[str, ...] = ()
    cycle = 0
    for step in scenario.steps:
        match step:
            case Given(values):
                given.update(values)
            case After(cycles):
                for _ in range(cycles):
                    selected = mind.step(given)
                cycle += cycles
            case Expect(cycles=cycles):
                for further in range(cycles):
                    if further:
                        selected = mind.step(given)
                        cycle += 1
                    if surprises := step.surprises(selected):
                        whys = tuple(map(mind.explain, surprises))
                        return Failure(step, cycle, mind.explain().summary, whys)
    return None
