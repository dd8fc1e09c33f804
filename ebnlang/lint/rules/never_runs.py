"""A module can never be selected.

It needs more of a resource than exists, or one of its preconditions comes only from modules that
can never run. In a library only the first counts, since an importer may add what is missing. A
comparison is taken to be obtainable, since the host gives its measure; but see
[`impossible-condition`](#impossible-condition).

Each cause is reported once, with the other modules that it stops, and not at all if an
`unreachable-goal` gives it as the reason.

    Resource name Hands amount 2 endResource
    Module action Juggle using Hands 3 endModule
"""

from collections.abc import Iterator

from ebnlang.lint.analysis import Analysis, labels
from ebnlang.lint.obstacles import MOST_EXPLAINED, culprits, obstacle
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote, quoted_listing


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    reach = analysis.reach
    blamed = culprits(analysis)
    explained = {
        blamed[module.name].name
        for goal in reach.unreachable_goals
        for module in analysis.links.servers(goal.condition)[:MOST_EXPLAINED]
    }
    stopped: dict[str, list[str]] = {}
    for module in analysis.network.modules:
        if blamed.get(module.name, module) is not module and not analysis.is_library:
            stopped.setdefault(blamed[module.name].name, []).append(module.name)
    for module in analysis.network.modules:
        if blamed.get(module.name) is not module or module.name in explained:
            continue
        if analysis.is_library and not reach.excesses(module):
            continue
        reason, places, hint = obstacle(analysis, module)
        message = f"module {quote(module.name)} can never run: it {reason}"
        if module.name in stopped:
            message += f"; so neither can {quoted_listing(stopped[module.name], 'or')}"
        yield warning("never-runs", message, analysis.at(module.span), *labels(*places), hint=hint)
