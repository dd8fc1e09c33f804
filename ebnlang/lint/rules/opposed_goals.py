"""Two goals want opposite things, and neither has a context.

Each always inhibits what the other excites, so only the difference of their strengths acts.
Comparisons are opposite if no value satisfies both. A measure as a strength says when a goal
matters, as a context does, unless both goals have the same one.

    Goal condition Hidden strength 0.8 endGoal
    Goal condition Not Hidden strength 0.6 endGoal
    Module action Crouch effects Hidden endModule
    Module action Wave effects Not Hidden endModule
"""

from collections.abc import Iterator

from ebnlang.link.network import Goal
from ebnlang.lint.analysis import Analysis, labels
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    always: list[Goal] = []
    for goal in analysis.network.goals:
        if goal.context or goal.strength == 0:  # one of no strength waits for a mood
            continue
        other = next((each for each in always if _are_opposed(analysis, each, goal)), None)
        always.append(goal)
        if other:
            yield warning(
                "opposed-goals",
                f"goals {quote(other.name)} and {quote(goal.name)} always work against each other",
                analysis.at(goal.span),
                *labels((other.span, "the opposite goal")),
                hint="give one of them a `context`, to say when it matters",
            )


def _are_opposed(analysis: Analysis, one: Goal, other: Goal) -> bool:
    is_measured = isinstance(one.strength, str) or isinstance(other.strength, str)
    if is_measured and one.strength != other.strength:
        return False
    if one.condition.comparison and other.condition.comparison:
        bounds = analysis.links.amounts.bounds
        return bounds[one.condition].entails(bounds[other.condition].opposite)
    return one.condition == other.condition.opposite
