"""A module can pass the threshold though no goal wants anything of it.

The default `Transfer sigmoid` turns an activation of 0 into 0.06, so every goal leaks a little into
every chain, and inertia adds that up. The rule finds where activation settles when no goal matters
and the chain's preconditions are false, and compares it with `GlobalThreshold`. Moods are left out.
One setting is the cause, so there is one report, at the module that gets the most. The rule is
silent under `Spreading planned`, which has no transfer.

    Goal condition Fed context Hungry endGoal
    Module precondition HasFood action Eat effects Fed endModule
    Module action Forage effects HasFood endModule
    Parameters name Inertia value 0.95 endParameters
"""

import math
from collections.abc import Collection, Iterator

from ebnlang.link.network import Literal
from ebnlang.lint.analysis import Analysis
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote, quoted_listing

_MOST_ROUNDS = 24  # activation only rises, so stopping early can miss a leak but not invent one
_SETTLED = 1e-3
_LEAST_FADING = 1e-6  # with `Inertia 1`, activation rises until it is capped


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    network, parameters = analysis.network, analysis.network.parameters
    if analysis.is_library or not analysis.spreads_locally or parameters.transfer != "sigmoid":
        return
    cases = [_leaks(analysis, held) for held in _held(analysis)]
    leaks = {name: max(case[name] for case in cases) * len(network.goals) for name in cases[0]}
    passing = [
        module
        for module in network.modules
        if leaks[module.name] > parameters.global_threshold
        and module.name in analysis.reach.runnable
    ]
    if not passing:
        return
    worst, *others = sorted(passing, key=lambda module: -leaks[module.name])
    message = (
        f"module {quote(worst.name)} passes the threshold of {parameters.global_threshold:g} "
        f"on the sigmoid's leak alone, with {leaks[worst.name]:.2f}"
    )
    if others:
        message += f"; so can {quoted_listing([module.name for module in others])}"
    hint = "write `name Transfer value anchored` in `Parameters`: the same curve, with no leak"
    if any(module.declares_cost for module in network.modules):
        hint = "its costs suggest `name Spreading value planned` in `Parameters`, which has no leak"
    yield warning("sigmoid-leak", message, analysis.at(worst.span), hint=hint)


def _held(analysis: Analysis) -> list[set[Literal]]:
    """The needs that are true while measures are high, and those true while they are low."""
    links = analysis.links
    effects = (each for module in analysis.network.modules for each in links.effects(module))
    sides = {
        each.literal: links.amounts.bounds[each.literal][:2]
        for each in effects
        if (each.step or each.literal.comparison) and each.literal in links.needers
    }
    needed = set(sides.values())
    opposed = {need: sign for need, (measure, sign) in sides.items() if (measure, -sign) in needed}
    signs = set(opposed.values())
    return [{need for need in opposed if opposed[need] == sign} for sign in signs] or [set()]


def _leaks(analysis: Analysis, held: Collection[Literal]) -> dict[str, float]:
    """What each module comes to hold for one goal of no importance, while `held` are true."""
    parameters, modules = analysis.network.parameters, analysis.network.modules
    gain = parameters.activation_influence / max(1 - parameters.inertia, _LEAST_FADING)
    numbers = {literal: number for number, literal in enumerate(analysis.links.needers)}
    needers = [[module.name for module in group] for group in analysis.links.needers.values()]
    # A module that can run has its own preconditions true, and nothing spreads through those.
    feeds = [
        (module.name, numbers[effect.literal], gain * effect.expectation)
        for module in modules
        for own in [set(module.preconditions)]
        for effect in analysis.links.effects(module)
        if effect.literal in numbers and effect.literal not in own and effect.literal not in held
    ]
    steepness, midpoint = parameters.transfer_gain, parameters.transfer_midpoint
    leaks = {module.name: 0.0 for module in modules}
    for _ in range(_MOST_ROUNDS):
        highest = (max(map(leaks.__getitem__, names)) for names in needers)
        offers = [1 / (1 + math.exp(steepness * (midpoint - leak))) for leak in highest]
        has_risen = False
        for name, literal, weight in feeds:
            if (leak := weight * offers[literal]) > leaks[name]:
                has_risen = has_risen or leak > leaks[name] + _SETTLED
                leaks[name] = leak
        if not has_risen:
            break
    return leaks
