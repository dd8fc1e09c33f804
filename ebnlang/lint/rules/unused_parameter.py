"""The file sets a parameter that its network does not read.

`Spreading planned` reads none of `Inertia`, `Transfer`, `TransferGain` and `TransferMidpoint`, in
`Parameters` or in a mood's `set`. `Arbitration reactive` ignores the trust that `Learning` moves.
What an imported file sets is not reported, since it may suit that file's own spreading.

    Goal condition Fed endGoal
    Module action Eat effects Fed endModule
    Parameters name Spreading value planned name Inertia value 0.8 endParameters
"""

from collections.abc import Iterator

from ebnlang.link.parameters import BY_KEY, LOCAL_FIELDS, NAMES
from ebnlang.lint.analysis import Analysis
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.syntax.fields import Namespace
from ebnlang.syntax.tree import occurrences


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    parameters = analysis.network.parameters
    causes = dict.fromkeys(LOCAL_FIELDS if parameters.is_planned else (), "Spreading planned")
    if parameters.learning > 0 and not analysis.spreads:
        causes["learning"] = "Arbitration reactive"
    if not causes or not analysis.linked.trees:
        return
    for found in occurrences(analysis.linked.trees[-1]):
        field = BY_KEY.get(found.word.key, "")
        if found.namespace is Namespace.PARAMETER and field in causes:
            message = f"`{causes[field]}` does not read `{NAMES[field]}`"
            hint = "take it out"
            if field == "inertia":
                hint += "; to keep a running module from being interrupted, raise `Commitment`"
            yield warning("unused-parameter", message, found.word.span, hint=hint)
