"""In a .bdi file, a condition waits for a belief that nothing gives: a deadlock.

No sensor or measure gives it, no act causes it, and it does not hold at the start.

    identity(bot).
    des(bot, Feast) if bel(bot, HasFood).
"""

from collections.abc import Iterator

from ebnlang.lint.analysis import Analysis
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.names import MOST_SEARCHES, fold, functor, nearest
from ebnlang.source.wording import quote

# Terms share so many letters, in their arguments, that the usual likeness would mislead.
_LIKENESS = 0.85


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    network = analysis.network
    if network.beliefs is None or analysis.is_library:
        return
    initial = set(network.beliefs)
    # Each desire has an implied condition, that it is not yet believed. Do not report that.
    implied = {(goal.condition.opposite, goal.condition.span) for goal in network.goals}
    stuck = {
        literal: literal.span
        for literal in reversed(network.read_literals)
        if fold(literal.proposition) not in analysis.sensed
        and not literal.comparison
        and (literal.proposition in initial) == literal.negated
        and not analysis.links.makers(literal)
        and (literal, literal.span) not in implied
    }
    known = [
        *analysis.suggested.propositions,
        *network.inputs,
        *(word.text for word in analysis.stated),
    ]
    for number, (literal, span) in enumerate(stuck.items()):
        if literal.proposition in analysis.misspelt:
            continue
        name, meant = literal.proposition, None
        if literal.negated:
            message = f"{quote(name)} is believed from the start, and nothing contradicts it"
            hint = "add an act that causes its negation"
        else:
            message = f"nothing can make the agent believe {quote(name)}"
            hint = "state it with `bel`, add an act that causes it, or measure it with `--with`"
            if number < MOST_SEARCHES:
                others = [other for other in known if fold(other) != fold(name)]
                meant = nearest(functor(name), others, _LIKENESS) or nearest(
                    name, others, _LIKENESS
                )
        hint = f"did you mean {quote(meant)}? Or, {hint}" if meant else hint
        yield warning("never-believed", message, analysis.at(span), hint=hint, replacement=meant)
