"""A goal has no context, so a module goes on serving it once it is met.

Under `Spreading planned` a goal pulls by its importance, met or not, and can keep the agent from
its other goals for ever. The rule is for a goal whose condition has a sensor or is a comparison,
and a module that meets it with an expectation above 0.5, with no precondition or cooldown to stop
it. It is silent if there is no other goal, or if a measure or a mood sets this one's strength. If
more is always better, allow it.

    Sensor name Tired input Energy trueAt 10 falseAt 60 endSensor
    Goal condition Not Tired strength 0.8 endGoal
    Goal condition Rich strength 0.5 endGoal
    Module action Sleep effects Energy += 8 endModule
    Module action Work effects Rich endModule
    Parameters name Spreading value planned endParameters
"""

from collections.abc import Iterator

from ebnlang.lint.analysis import Analysis, labels
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote
from ebnlang.syntax.grammar import written_literal

_LIKELY = 0.5  # a module that seldom meets the goal, such as a search, is meant to go on


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    network, links = analysis.network, analysis.links
    if not (network.parameters.is_planned and analysis.spreads) or len(network.goals) < 2:
        return
    set_by_moods = {name for mood in network.moods for name, _ in mood.strengths}
    for goal in network.goals:
        can_fade = goal.context or isinstance(goal.strength, str) or goal.name in set_by_moods
        if can_fade or goal.strength == 0 or goal.condition not in links.amounts.bounds:
            continue
        unstopped = [
            module
            for module in links.servers(goal.condition)
            if module.name in analysis.reach.runnable
            and links.expectation(module, goal.condition) > _LIKELY
            and not (module.preconditions or module.cooldown)
        ]
        if unstopped:
            name, context = quote(unstopped[0].name), written_literal(str(goal.condition.opposite))
            yield warning(
                "endless-goal",
                f"goal {quote(goal.name)} has no context, so {name} goes on once it is met",
                analysis.at(goal.span),
                *labels((unstopped[0].span, "nothing stops this")),
                hint=f"add {quote(f'context {context}')}, so that it pulls only until it is met",
            )
