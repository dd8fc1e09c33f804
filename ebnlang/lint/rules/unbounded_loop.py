"""Activation grows without bound round a loop of modules.

Under `Transfer identity`, a predecessor link multiplies activation by `ActivationInfluence` times
the expectation, over 1 less `Inertia`. Where the product round a loop is above 1, the loop soon
outweighs every goal, for as long as its preconditions stay false. Moods are left out. The rule is
silent under `Spreading planned`, where no step gets more than its goal's importance. It is also
silent where the loop's comparisons cannot be false together, as with `Wood >= 3` and `Wood < 10`.

    Goal condition Rich endGoal
    Sensor name HasStock input Stock trueAt 1 falseAt 0 endSensor
    Module precondition HasStock action Sell effects Rich HasCash 0.9 endModule
    Module precondition HasCash action Buy effects HasStock 0.9 endModule
    Module action Beg effects HasCash 0.1 endModule
    Parameters name Transfer value identity endParameters
"""

import heapq
import math
from collections.abc import Iterator
from typing import NamedTuple

from ebnlang.link.network import Literal
from ebnlang.lint.analysis import Analysis, labels
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote, quoted_listing

# Bellman and Ford's search is complete after as many rounds as there are modules. A large network
# gets fewer, which keeps the cost linear and can miss only a very long loop.
_LEAST_ROUNDS, _WORK = 16, 200_000
_MOST_REPORTED = 5
_ROUNDING = 1e-9


class _Feed(NamedTuple):
    """An effect of the module `target` that others need. `gain` is a logarithm."""

    target: str
    literal: Literal
    gain: float
    is_change: bool


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    network = analysis.network
    is_linear = analysis.spreads_locally and network.parameters.transfer == "identity"
    if analysis.is_library or not is_linear:
        return
    order = {module.name: number for number, module in enumerate(network.modules)}
    growing = (loop for loop in _loops(analysis) if _gain(analysis, loop) > _ROUNDING)
    for _, loop in zip(range(_MOST_REPORTED), growing, strict=False):
        loop.sort(key=lambda feed: order[feed.target])
        yield warning(
            "unbounded-loop",
            "activation grows without bound round the loop of "
            + quoted_listing([feed.target for feed in loop]),
            analysis.at(network.modules[order[loop[0].target]].span),
            *labels(*((f.literal.span, f"{quote(f.target)} is excited by this") for f in loop)),
            hint="use `Transfer anchored`, or lower `Inertia` or these expectations",
        )


def _gain(analysis: Analysis, loop: list[_Feed]) -> float:
    """`P` and `Not P` cannot both be false: at best each is half so. A comparison never is."""
    literals = {feed.literal for feed in loop}
    bounds = analysis.links.amounts.bounds
    # Where each need on a measure is wholly false, and the narrowest of those on each side.
    falsities = {
        feed.literal: bounds[feed.literal.opposite]
        for feed in loop
        if feed.is_change or feed.literal.comparison
    }
    narrowest = {bound[:2]: bound for bound in sorted(falsities.values())}
    excluded = {
        literal
        for literal, bound in falsities.items()
        if (other := narrowest.get(bound.opposite[:2])) and other.entails(bound.opposite)
    }
    sides = {falsities[literal][:2] for literal in excluded if literal.comparison}
    if any((measure, -sign) in sides for measure, sign in sides):
        return -math.inf
    halved = [feed.literal.opposite in literals or feed.literal in excluded for feed in loop]
    return sum(feed.gain for feed in loop) - math.log(2) * sum(halved)


def _loops(analysis: Analysis) -> Iterator[list[_Feed]]:
    parameters = analysis.network.parameters
    gain = parameters.activation_influence / max(1 - parameters.inertia, _ROUNDING)
    feeds: dict[Literal, list[_Feed]] = {}
    for module in analysis.network.modules:
        for effect in analysis.links.effects(module) if module.name in analysis.serving else ():
            if (
                effect.literal in analysis.links.needers
                and (weight := gain * effect.expectation) > 0
            ):
                feed = _Feed(module.name, effect.literal, math.log(weight), effect.step is not None)
                feeds.setdefault(effect.literal, []).append(feed)
    groups = [([m.name for m in analysis.links.needers[need]], fed) for need, fed in feeds.items()]
    levels = {module.name: 0.0 for module in analysis.network.modules}
    fed_by: dict[str, tuple[str, _Feed]] = {}
    size = 1 + sum(len(needers) + len(fed) for needers, fed in groups)
    for _ in range(max(_LEAST_ROUNDS, _WORK // size)):
        has_risen = False
        for needers, fed in groups:
            # No module links to itself, so the highest is fed by the runner-up.
            highest = heapq.nlargest(2, needers, key=levels.__getitem__)
            for feed in fed:
                source = highest[-1] if highest[0] == feed.target else highest[0]
                level = levels[source] + feed.gain
                if source != feed.target and -math.inf < levels[feed.target] < level - _ROUNDING:
                    levels[feed.target], fed_by[feed.target] = level, (source, feed)
                    has_risen = True
        if not has_risen:
            return
        for names in list(_cycles(fed_by)):
            levels.update(dict.fromkeys(names, -math.inf))  # out of the search
            yield [fed_by.pop(name)[1] for name in names]


def _cycles(fed_by: dict[str, tuple[str, _Feed]]) -> Iterator[list[str]]:
    seen: set[str] = set()
    for name in fed_by:
        trail = []
        while name in fed_by and name not in seen:
            seen.add(name)
            trail.append(name)
            name = fed_by[name][0]
        if name in trail:
            yield trail[trail.index(name) :]
