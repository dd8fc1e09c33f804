"""A module has a `cost`, in a network that does not read costs.

Only `Spreading planned` reads them, and `Arbitration reactive` ignores them even then. One setting
is the cause, so there is one report. A library gets none, since its importer chooses the spreading.

    Goal condition Housed endGoal
    Module action Build cost 5 effects Housed endModule
    Module action Rent cost 2 effects Housed 0.8 endModule
"""

from collections.abc import Iterator

from ebnlang.lint.analysis import Analysis, labels
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    costed = [module for module in analysis.network.modules if module.declares_cost]
    if not costed or analysis.is_library or analysis.network.parameters.reads_costs:
        return
    # One in the linted file comes first, since the writer may not be able to edit the others.
    root = analysis.linked.source
    first, *others = sorted(costed, key=lambda each: analysis.at(each.cost_span).source != root)
    if analysis.spreads:
        cause, cure = "Spreading local", "write `name Spreading value planned` in `Parameters`"
    else:
        cause, cure = "Arbitration reactive", "use `Spreading planned` with another `Arbitration`"
    message = f"`{cause}` does not read the cost of {quote(first.name)}"
    if others:
        message += f", nor {len(others):,} more"
    # The members of a family share one place.
    places = {each.cost_span: each.name for each in others if each.cost_span != first.cost_span}
    yield warning(
        "unused-cost",
        message,
        analysis.at(first.cost_span),
        *labels(*((span, f"nor that of {quote(name)}") for span, name in places.items())),
        hint=f"{cure}, or take the costs out",
    )
