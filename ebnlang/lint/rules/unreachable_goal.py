"""No module that can run brings a goal about.

The report gives the reason, which is one of three:

1. no module has the goal's literal as an effect above 0, or moves its measure toward it;
2. every such module needs more of a resource than exists (a measured amount is taken to fit);
3. every such module waits on a loop that nothing in the network can start.

A precondition is taken to be obtainable if it is `Not P`, if it is a comparison or has a sensor, if
no module has it as an effect (it comes from the world), or if a module that can run does. A goal
that is only meant to hold other modules back earns this warning too; allow it there.

    Goal condition Fed endGoal
    Module precondition HasFood action Eat effects Fed HasMoney endModule
    Module precondition HasMoney action Shop effects HasFood endModule
"""

from collections.abc import Iterator

from ebnlang.link.network import Goal
from ebnlang.lint.analysis import MOST_LABELS, Analysis, labels
from ebnlang.lint.obstacles import MOST_EXPLAINED, Obstacle, obstacle
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import counted, quote, quoted_listing


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    for goal in analysis.reach.unreachable_goals:
        explain = _all_blocked if analysis.links.servers(goal.condition) else _unserved
        reason, places, hint = explain(analysis, goal)
        message = f"goal {quote(goal.name)} cannot be reached: {reason}"
        yield warning(
            "unreachable-goal", message, analysis.at(goal.span), *labels(*places), hint=hint
        )


def _unserved(analysis: Analysis, goal: Goal) -> Obstacle:
    in_vain = analysis.links.makers(goal.condition)
    restrained = analysis.links.servers(goal.condition.opposite)
    reason = f"no module has it as an effect{' above 0' if in_vain else ''}"
    hint = f"add {quote(goal.name)} to the `effects` of a module that brings it about"
    if goal.condition.comparison:
        reason, hint = _unmoved(analysis, goal, bool(in_vain))
    if restrained:
        reason += f"; it only restrains {quoted_listing([each.name for each in restrained])}"
        hint += (
            "; or, if restraint is all that it is for, write `# allow: unreachable-goal` above it"
        )
    places = [
        (effect.literal.span, "this is 0" if effect.literal == goal.condition else "the opposite")
        for module in [*in_vain, *restrained][:MOST_LABELS]
        for effect in analysis.links.effects(module)
        if effect.literal.proposition == goal.condition.proposition
    ]
    return Obstacle(reason, list(dict.fromkeys(places)), hint)


def _unmoved(analysis: Analysis, goal: Goal, in_vain: bool) -> tuple[str, str]:
    """The reason and the hint for a comparison."""
    measure, sign, *_ = analysis.links.amounts.bounds[goal.condition]
    verb, change = ("raises", "+=") if sign > 0 else ("lowers", "-=")
    reason = f"no module {verb} {quote(measure)}"
    if in_vain:
        reason += " with an expectation above 0"
    elif (measure, sign) in analysis.bounded:
        reason += " that far"
    hint = f"add {quote(f'{measure} {change} 1')} to the `effects` of a module that {verb} it"
    return reason, hint


def _all_blocked(analysis: Analysis, goal: Goal) -> Obstacle:
    servers = analysis.links.servers(goal.condition)
    obstacles = {module.name: obstacle(analysis, module) for module in servers[:MOST_EXPLAINED]}
    reasons = [f"{quote(name)} {found.reason}" for name, found in obstacles.items()]
    if len(servers) > MOST_EXPLAINED:
        reasons.append(f"{counted(len(servers) - MOST_EXPLAINED, 'other module')} cannot run")
    places = dict.fromkeys(place for found in obstacles.values() for place in found.places)
    return Obstacle("; ".join(reasons), list(places), obstacles[servers[0].name].hint)
