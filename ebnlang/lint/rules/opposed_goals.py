"""Two goals want opposite things, and neither has a context.

Each always inhibits what the other excites, so only the difference of their strengths acts.

    Goal condition Hidden strength 0.8 endGoal
    Goal condition Not Hidden strength 0.6 endGoal
    Module action Crouch effects Hidden endModule
    Module action Wave effects Not Hidden endModule
"""

from collections.abc import Iterator

from ebnlang.link.network import Goal, Literal
from ebnlang.lint.analysis import Analysis, labels
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    always: dict[Literal, Goal] = {}
    for goal in analysis.network.goals:
        if goal.context or goal.strength == 0:  # one of no strength waits for a mood
            continue
        always[goal.condition] = goal
        if other := always.get(goal.condition.opposite):
            yield warning(
                "opposed-goals",
                f"goals {quote(other.name)} and {quote(goal.name)} always work against each other",
                analysis.at(goal.span),
                *labels((other.span, "the opposite goal")),
                hint="give one of them a `context`, to say when it matters",
            )
