"""Two comparisons are needed together, and no value of their measure satisfies both.

They may be in a precondition, among the effects that are sure, or joined by `And` in a context or a
mood's `when`. Two that both have `Not` are left alone, since they hold while the measure is not
given.

    Module precondition Wood > 5 Wood < 3 action Build endModule
"""

from collections.abc import Iterator, Sequence

from ebnlang.link.amounts import Bound
from ebnlang.link.network import Literal
from ebnlang.lint.analysis import Analysis, labels
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    if not analysis.network.comparisons:
        return
    for literals, outcome in _conjunctions(analysis):
        for first, second in _clashes(literals, analysis.links.amounts.bounds):
            yield warning(
                "impossible-condition",
                f"{quote(first)} and {quote(second)} can never hold together, so {outcome}",
                analysis.at(second.span),
                *labels((first.span, "needed with this")),
                hint="check their numbers and signs: a range is written as in `Wood > 3 Wood < 5`",
            )


def _conjunctions(analysis: Analysis) -> Iterator[tuple[Sequence[Literal], str]]:
    """Each with what follows if it never holds."""
    network = analysis.network
    for module in network.modules:
        yield module.preconditions, f"module {quote(module.name)} can never run"
        sure = [effect.literal for effect in module.effects if effect.expectation == 1]
        yield sure, f"module {quote(module.name)} cannot bring both about"
    conditions = [(g.context, f"makes goal {quote(g.name)} relevant") for g in network.goals]
    conditions += [(mood.when, f"brings on mood {quote(mood.name)}") for mood in network.moods]
    for condition, what in conditions:
        yield from ((both, f"this `And` never {what}") for both in condition)


def _clashes(
    literals: Sequence[Literal], bounds: dict[Literal, Bound]
) -> Iterator[tuple[Literal, Literal]]:
    """For each measure, its tightest bounds from below and above, if they leave no value."""
    tightest: dict[tuple[str, int], Literal] = {}
    given = set()
    for literal in (each for each in literals if each.comparison):
        bound = bounds[literal]
        if not bounds[tightest.setdefault(bound[:2], literal)].entails(bound):
            tightest[bound[:2]] = literal
        if not literal.negated:
            given.add(bound.measure)
    for (measure, sign), lower in tightest.items():
        upper = tightest.get((measure, -1)) if sign > 0 and measure in given else None
        if upper and bounds[lower].entails(bounds[upper].opposite):
            yield (
                (lower, upper) if literals.index(lower) < literals.index(upper) else (upper, lower)
            )
