"""Two modules have no difference that a selection could see.

Their preconditions, effects, resources, cooldown and priority are the same. Either they share the
action too, or there are not resources for both, so that the first wins every tie with the second.
Two that a cooldown makes take turns are left alone, as are two actions from one block of a For.

Under `Spreading planned` a difference in cost counts. With `Learning` above 0 so does a difference
in action, since trust tells the two apart. Neither counts under `Arbitration reactive`.

    Resource name Legs endResource
    Module action Walk effects AtHome 0.8 using Legs endModule
    Module action Run effects AtHome 0.8 using Legs endModule
"""

from collections.abc import Hashable, Iterator

from ebnlang.link.network import Module, fits
from ebnlang.lint.analysis import Analysis, labels
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    seen: dict[Hashable, Module] = {}
    learns = analysis.spreads and analysis.network.parameters.learning > 0
    for module in analysis.network.modules:
        is_exclusive = _excludes_a_twin(analysis, module)
        if is_exclusive and module.cooldown:
            continue
        lists = map(frozenset, (module.preconditions, module.effects, module.changes, module.uses))
        cost = module.cost if analysis.network.parameters.reads_costs else None
        likeness = *lists, module.priority, module.cooldown, cost
        first = seen.setdefault((likeness, module.action), module)
        if is_exclusive and not learns:
            rival = seen.setdefault(likeness, module)
            first = first if module.family and module.family == rival.family else rival
        if first is module:
            continue
        message = f"module {quote(module.name)} does not differ from {quote(first.name)}"
        if first.action != module.action:
            message += " but in its action, so it loses every tie"
        yield warning(
            "identical-modules",
            message,
            analysis.at(module.span),
            *labels((first.span if first.span != module.span else None, "the same as this")),
            hint="remove one, or tell them apart by a precondition or an expectation",
        )


def _excludes_a_twin(analysis: Analysis, module: Module) -> bool:
    amounts = ((use.amount, analysis.reach.supplies[use.resource]) for use in module.uses)
    return any(not isinstance(whole, str) and not fits(2 * used, whole) for used, whole in amounts)
