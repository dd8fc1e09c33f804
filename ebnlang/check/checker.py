"""Runs every kind of search on a network, within one budget."""

from typing import NamedTuple

from ebnlang.check import broken_rule, dithers, never_wins, outranked, stalls
from ebnlang.check.budget import Budget
from ebnlang.check.findings import Finding
from ebnlang.check.search import Allows, Search
from ebnlang.check.timing import LONGEST_SETTLING
from ebnlang.engine.explain.records import CycleExplanation
from ebnlang.engine.spellings import Spellings
from ebnlang.link.network import Network
from ebnlang.source.errors import UserError

# Each gets this part of what the earlier ones left. Any run at all clears a module of
# `never-wins`, so that is judged last.
_STAGES = (
    (broken_rule.find, "Looking for broken rules", 0.5),
    (never_wins.try_each, "Trying each module", 0.4),
    (outranked.find, "Looking for goals that are outranked", 0.25),
    (dithers.find, "Looking for modules that dither", 0.2),
    (stalls.find, "Looking for goals that stall", 0.7),
    (never_wins.find, "Looking for modules that never win", 1.0),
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
    search = Search(network, seed, budget, allows)
    findings: list[Finding] = []
    for find, stage, part in _STAGES:
        budget.stage = stage
        with budget.share(part):
            findings += find(search)
    if findings and search.was_hurried:
        search.notes.insert(0, "The budget ran out before every finding was shrunk.")
    trials = search.trials
    return Report(
        findings, search.notes, trials.histories, trials.cycles, budget.spent / budget.work
    )


class Situation(NamedTuple):
    """A history in whose last cycle a module runs."""

    module: str
    words: str
    steps: list[str]  # as a Scenario has them
    given: dict[str, float]  # in the last cycle
    cycles: int
    last_cycle: CycleExplanation


def find_situation(
    network: Network, module: str, cycles: int, budget: Budget | None = None
) -> Situation | Finding:
    """The simplest in which the module runs; or, if none is found, what stands in its way.

    A functor stands for the first of its terms.
    """
    if cycles > LONGEST_SETTLING:
        raise UserError(f"a search follows at most {LONGEST_SETTLING:,} cycles, not {cycles:,}")
    budget = budget or Budget()
    search = Search(network, 0, budget, _nothing)
    numbers, replayer = search.relations.numbers, search.replayer
    name = Spellings("module", numbers).matching(module)[0]
    budget.stage = f"Looking for a situation in which {name} runs"
    found = never_wins.simplest_run(search, numbers[name], cycles)
    if isinstance(found, Finding):
        return found
    replayer.replay(found)
    words, steps = replayer.situation(found), list(replayer.steps(found))
    given = replayer.named(found.values[-1])
    return Situation(name, words, steps, given, sum(found.lengths), replayer.mind.explain())
