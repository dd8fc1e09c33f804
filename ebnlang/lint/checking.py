"""Runs every rule on a linked network, and gathers what `ebn lint` and an editor report."""

from dataclasses import dataclass

from ebnlang.link.linker import Linked
from ebnlang.link.links import Links
from ebnlang.lint.allowances import Allowances
from ebnlang.lint.catalogue import rules, warning_codes
from ebnlang.lint.provided import Provided, standard
from ebnlang.lint.rules import unknown_action
from ebnlang.lint.subject import Subject
from ebnlang.source.collector import collector_paused
from ebnlang.source.diagnostic import Diagnostic, errors_among


@dataclass(frozen=True)
class Report:
    linked: Linked
    diagnostics: tuple[Diagnostic, ...]  # without those that a comment allows
    links: Links | None = None  # None if there is any error
    unreachable_goals: tuple[str, ...] = ()  # allowed or not

    def fails(self, strict: bool) -> bool:
        return bool(self.diagnostics if strict else errors_among(self.diagnostics))


@collector_paused()
def check(linked: Linked, provided: Provided | None = None) -> Report:
    """Without `provided`, the user may have actions and measures beside the standard ones."""
    found = list(linked.diagnostics)
    links, unreachable = None, []
    if linked.partial:
        subject = Subject(linked, linked.partial, provided or standard())
        if linked.network:
            found += [each for rule in rules().values() for each in rule.check(subject)]
            links, unreachable = subject.links, subject.reach.unreachable_goals
        else:  # what any other rule found could follow from the errors
            found += unknown_action.check(subject)
    allowances = Allowances(linked.trees, warning_codes())
    kept = [each for each in found if not allowances.silences(each)] + allowances.mistakes
    return Report(linked, linked.in_order(kept), links, tuple(goal.name for goal in unreachable))
