"""One module uses no resource, while all the others take turns by one.

Under `Spreading planned` whatever is wanted runs if its resources are free, so this module runs
beside the others. The rule needs at least three other modules, counts those from one block of a For
as one, and is silent under `Spreading local`. If the module is meant to run beside them, allow it.

    Resource name Body endResource
    Goal condition Hut context Not Hut endGoal
    Module precondition Planks Nails action Build effects Hut using Body endModule
    Module precondition Wood action Saw effects Planks endModule
    Module action Chop effects Wood using Body endModule
    Module action Buy effects Nails using Body endModule
    Parameters name Spreading value planned endParameters
"""

from collections.abc import Iterator

from ebnlang.link.network import Module, fits
from ebnlang.lint.analysis import Analysis, labels
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote

_LEAST_OTHERS = 3  # fewer do not show that the resource is meant for all


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    network = analysis.network
    if analysis.is_library or not network.parameters.is_planned:
        return
    without = [module for module in network.modules if not module.uses]
    others = [module for module in network.modules if module.uses]
    if _count_blocks(without) != 1 or _count_blocks(others) < _LEAST_OTHERS:
        return
    if resource := _taken_in_turns(analysis, others):
        yield warning(
            "forgotten-resource",
            f"module {quote(without[0].name)} uses no resource, so it runs beside the others",
            analysis.at(without[0].span),
            *labels((analysis.resources[resource].span, "all the others take turns by this")),
            hint=f"add {quote(f'using {resource}')}; "
            "or, if it can run beside them, write `# allow: forgotten-resource` above it",
        )


def _count_blocks(modules: list[Module]) -> int:
    return len({module.family or module.name for module in modules})


def _taken_in_turns(analysis: Analysis, modules: list[Module]) -> str | None:
    """A resource that they all use, and of which there is not enough for any two."""
    used = [{use.resource: use.amount for use in module.uses} for module in modules]
    for resource in used[0]:
        supply = analysis.reach.supplies[resource]
        if not isinstance(supply, str) and all(resource in each for each in used):
            least, next_least, *_ = sorted(each[resource] for each in used)
            if not fits(least + next_least, supply):
                return resource
    return None
