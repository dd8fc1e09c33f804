"""Why a module can never run, in words and places."""

from typing import NamedTuple

from ebnlang.link.network import Module
from ebnlang.lint.analysis import MOST_LABELS, Analysis
from ebnlang.source.span import Span
from ebnlang.source.wording import quote
from ebnlang.syntax.terms import number_name

MOST_EXPLAINED = 3  # of the modules that would serve an unreachable goal
_LONGEST_TRAIL = 24  # modules followed, for each one explained: this keeps the cost linear


class Obstacle(NamedTuple):
    reason: str  # follows the module's name
    places: list[tuple[Span | None, str]]
    hint: str


def obstacle(analysis: Analysis, module: Module) -> Obstacle:
    """Follows what the module waits for, until that ends at a resource or comes round again."""
    reach = analysis.reach
    trail: list[str] = []
    places: list[tuple[Span | None, str]] = []
    hint = "give one of these propositions a `Sensor`, or add a module that can start without it"
    while module.name not in trail and len(trail) < _LONGEST_TRAIL:
        if excesses := reach.excesses(module):
            use = excesses[0]
            name, amount = quote(use.resource), number_name(float(reach.supplies[use.resource]))
            reason = f"needs {number_name(use.amount)} of {name}, and there is only {amount}"
            if trail:
                reason = f"waits on {quote(module.name)}, which {reason}"
            places = places[: MOST_LABELS - 2]
            places += [
                (use.span, "more than exists"),
                (analysis.resources[use.resource].span, f"its amount is {amount}"),
            ]
            return Obstacle(reason, places, f"use less of {name}, or raise its `amount`")
        trail.append(module.name)
        awaited = reach.awaited(module)[0]
        module = analysis.links.makers(awaited)[0]
        places.append(
            (awaited.span, f"{quote(trail[-1])} waits for {quote(module.name)} to bring this about")
        )
    if module.name not in trail:
        reason = f"waits on a chain that nothing can start: {_arrows(trail[:MOST_LABELS])} -> ..."
        return Obstacle(reason, places, hint)
    loop = _arrows([*trail[trail.index(module.name) :], module.name])
    return Obstacle(f"waits on a loop that nothing can start: {loop}", places, hint)


def culprits(analysis: Analysis) -> dict[str, Module]:
    """For each module that can never run, the one at which the trail of `obstacle` ends.

    That module lacks a resource, or is the one chosen to represent a loop.
    """
    reach = analysis.reach
    found: dict[str, Module] = {}
    for module in analysis.network.modules:
        if module.name in reach.runnable:
            continue
        trail: set[str] = set()
        while module.name not in found and module.name not in trail:
            trail.add(module.name)
            if not reach.excesses(module):
                module = analysis.links.makers(reach.awaited(module)[0])[0]
        found |= dict.fromkeys(trail, found.get(module.name, module))
    return found


def _arrows(names: list[str]) -> str:
    return " -> ".join(map(quote, names))
