"""Two modules excite only each other.

Each brings about what the other needs, and no third module does, so the agent may shuttle between
them. The rule is silent under `Arbitration reactive`, and under `Spreading planned`, where a step
and its undoing are usual, and a circle that takes no goal nearer grows dearer each time round. It
is also silent where `+=` or `-=` meets either need: gathering and spending take turns by design.

    Goal condition Fit endGoal
    Module precondition Not Upstairs action Climb effects Upstairs Fit endModule
    Module precondition Upstairs action Descend effects Not Upstairs endModule
    Parameters name Transfer value anchored endParameters
"""

from collections.abc import Iterator

from ebnlang.link.network import Literal, Module
from ebnlang.lint.analysis import Analysis, labels
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    if analysis.is_library or not analysis.spreads_locally:
        return
    seen: dict[str, tuple[Module, Literal]] = {}
    for module in analysis.network.modules:
        only = _only_excited(analysis, module)
        if only is None or module.name not in analysis.reach.runnable:
            continue
        other, need = seen[module.name] = only
        if other.name not in seen or seen[other.name][0] is not module:
            continue
        if not _counts_for(analysis, module, other) and not _counts_for(analysis, other, module):
            yield warning(
                "shuttling-modules",
                f"{quote(other.name)} and {quote(module.name)} excite only each other, "
                "so the agent may shuttle between them",
                analysis.at(module.span),
                *labels(
                    (seen[other.name][1].span, f"only {quote(module.name)} brings this about"),
                    (need.span, f"only {quote(other.name)} brings this about"),
                ),
                hint="if one of those effects is only a side effect, take it out",
            )


def _only_excited(analysis: Analysis, module: Module) -> tuple[Module, Literal] | None:
    # Three of a literal's makers are enough to show that two of them are other modules.
    excited = {
        maker.name: (maker, literal)
        for literal in module.preconditions
        for maker in analysis.links.servers(literal)[:3]
        if maker is not module
    }
    return next(iter(excited.values())) if len(excited) == 1 else None


def _counts_for(analysis: Analysis, maker: Module, needer: Module) -> bool:
    """Whether it meets one of the other's needs by changing a measure."""
    needs = set(needer.preconditions)
    return any(each.step and each.literal in needs for each in analysis.links.effects(maker))
