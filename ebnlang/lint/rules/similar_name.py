"""A proposition or a measure is written only once, and its name is close to another's.

Propositions are not declared, so a typo makes a new one, and quietly cuts a link. Names that differ
in a number or in a whole word, such as `Key1` and `Key2` or `EnemyNear` and `EnemyFar`, are not
close. Nor are those that differ only in the values of one For. A name in a For is written once,
however many rounds there are.

A measure is compared only with measures, and one of the two must be in a comparison or a change, or
be a goal's strength: `Wod >= 3` beside `Wood += 1`.

    Goal condition Fed endGoal
    Module precondition FoodInReach action Eat effects Fed endModule
    Module action Forage effects FoodInRaech endModule
"""

from collections.abc import Iterator

from ebnlang.lint.analysis import Analysis
from ebnlang.source.diagnostic import Diagnostic, Label, warning
from ebnlang.source.wording import quote
from ebnlang.syntax.grammar import written


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    if analysis.is_library:
        return
    for typo, meant in analysis.typos:
        name = quote(meant.word.text)
        yield warning(
            "similar-name",
            f"{quote(typo.word.text)} is used only once, and is close to {name}",
            typo.word.span,
            Label(meant.word.span, "the other name"),
            hint=f"did you mean {name}?",
            replacement=written(meant.word.text),
        )
