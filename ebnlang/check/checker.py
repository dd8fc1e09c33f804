"""Runs every kind of search on a network, within one budget."""

from typing import NamedTuple

from ebnlang.check import broken_rule, dithers, never_wins, outranked, stalls
from ebnlang.check.budget import Budget
from ebnlang.check.findings import Finding
from ebnlang.check.search import Allows, Search
from ebnlang.check.trials import History
from ebnlang.link.network import Network

# Each gets this part of what the earlier ones left. Any run at all clears a module of
# `never-wins`, so that goes last.
_STAGES = (
    (broken_rule, "Looking for broken rules", 0.4),
    (outranked, "Looking for goals that are outranked", 0.15),
    (dithers, "Looking for modules that dither", 0.15),
    (stalls, "Looking for goals that stall", 0.25),
    (never_wins, "Looking for modules that never win", 1.0),
)


class Report(NamedTuple):
    findings: list[Finding]
    notes: list[str]  # what could not be judged
    histories: int
    cycles: int
    spent: float  # the part of the budget


def _nothing(*_: object) -> bool:
    return False


def check(
    network: Network, seed: int = 0, budget: Budget | None = None, allows: Allows = _nothing
) -> Report:
    budget = budget or Budget()
    search, findings = Search(network, seed, budget, allows), []
    for kind, budget.stage, part in _STAGES:
        with budget.share(part):
            findings += kind.find(search)
    trials = search.trials
    return Report(
        findings, search.notes, trials.histories, trials.cycles, budget.spent / budget.work
    )


class Situation(NamedTuple):
    """In its last cycle, a module runs."""

    phases: list[tuple[dict[str, float], int]]  # all that is given in each, and its cycles
    steps: list[str]  # the same, as a Scenario has it


def find_situation(
    network: Network, module: str, cycles: int, budget: Budget | None = None
) -> Situation | Finding:
    """The simplest in which the module runs; or, if none is found, what stands in its way."""
    budget = budget or Budget()
    budget.stage = f"Looking for a situation in which {module} runs"
    search = Search(network, 0, budget, _nothing)
    found = never_wins.simplest_run(search, search.ties.numbers[module], cycles)
    if not isinstance(found, History):
        return found
    phases = zip(map(search.witness.named, found.values), found.lengths, strict=True)
    return Situation(list(phases), list(search.witness.steps(found)))
