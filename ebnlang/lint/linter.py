"""Runs every rule on a linked network, and gathers what `ebn lint` and an editor report.

A rule is a file of `rules`, named for its code, with a function `check`. Its docstring is its
page in the manual: a summary, a body, and last an indented example that earns the warning.
"""

import pkgutil
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from types import ModuleType

from ebnlang.link.graph import LinkGraph
from ebnlang.link.linker import Linked
from ebnlang.lint import rules as rules_package
from ebnlang.lint.analysis import Analysis
from ebnlang.lint.rules import field_read_as_name, unknown_action
from ebnlang.lint.suppressions import Suppressions
from ebnlang.lint.vocabulary import NO_NAMES, Vocabulary
from ebnlang.source.diagnostic import Diagnostic, errors_among
from ebnlang.source.gc_pause import gc_paused

# Found while reading and linking. They are named here so that linting need not read codes.toml.
_OTHER_WARNINGS = (
    "ambiguous-comma",
    "bad-allow",
    "contradictory-desires",
    "inconsistent-case",
    "keyword-like-name",
    "unknown-variable",
    "unused-variable",
)
# The rules give advice in the words of .ebn files. This is the same advice for a .bdi file.
_BDI_HINTS = {
    "identical-modules": "remove one, or tell them apart by a condition or a priority",
    "never-runs": "state one of these beliefs with `bel`, or add an act that can start without it",
    "serves-no-goal": "make it cause something that is desired, or that another act needs",
    "unreachable-goal": "add an act that causes it, and whose conditions can come to hold",
}


@dataclass(frozen=True)
class Report:
    linked: Linked
    diagnostics: tuple[Diagnostic, ...]  # without those that a comment allows
    links: LinkGraph | None = None  # None if there is any error
    unreachable_goals: tuple[str, ...] = ()  # allowed or not
    allowed: frozenset[str] = frozenset()  # the codes of which every warning was silenced

    def fails(self, strict: bool) -> bool:
        return bool(self.diagnostics if strict else errors_among(self.diagnostics))


@cache
def rules() -> dict[str, ModuleType]:
    return {
        module.name.replace("_", "-"): import_module(f"{rules_package.__name__}.{module.name}")
        for module in pkgutil.iter_modules(rules_package.__path__)
    }


def warning_codes() -> frozenset[str]:
    return frozenset([*rules(), *_OTHER_WARNINGS])


@gc_paused()
def check(linked: Linked, standard: Vocabulary = NO_NAMES, own: Vocabulary | None = None) -> Report:
    """`standard` is what the bundled game provides. Without `own`, the user's code is unknown."""
    found = list(linked.diagnostics)
    links, unreachable = None, []
    if linked.partial:
        analysis = Analysis(linked, linked.partial, standard, own)
        if linked.network:
            found += [each for rule in rules().values() for each in rule.check(analysis)]
            links, unreachable = analysis.links, analysis.reach.unreachable_goals
        else:  # what any other rule found could follow from the errors
            found += [*unknown_action.check(analysis), *field_read_as_name.check(analysis)]
    in_bdi = {tree.source for tree in linked.trees if tree.beliefs is not None}
    for index, each in enumerate(found):
        if each.span.source in in_bdi and each.code in _BDI_HINTS:
            found[index] = replace(each, hint=_BDI_HINTS[each.code])
    suppressions = Suppressions(linked, warning_codes())
    kept = [each for each in found if not suppressions.silences(each)] + suppressions.warnings
    allowed = frozenset(each.code for each in found) - {each.code for each in kept}
    goals = tuple(goal.name for goal in unreachable)
    return Report(linked, linked.in_order(kept), links, goals, allowed)
