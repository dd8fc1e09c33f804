"""In a .bdi file, a belief that is stated at the start changes nothing.

No desire or act mentions it, or a sensor gives it anew in every cycle.

    identity(bot).
    bel(bot, Hungry).
    des(bot, Feast).
"""

from collections.abc import Iterator

from ebnlang.lint.analysis import Analysis
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.names import fold
from ebnlang.source.wording import quote


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    if analysis.is_library or not analysis.stated:
        return
    mentioned = set(map(fold, analysis.network.inputs))
    for word in analysis.stated:
        if word.key in analysis.sensed:
            message = f"{quote(word.text)} is sensed in every cycle, so stating it changes nothing"
            yield warning("idle-belief", message, word.span, hint="remove this clause")
        elif word.key not in mentioned:
            message = f"no desire or act mentions {quote(word.text)}"
            yield warning(
                "idle-belief", message, word.span, hint="check its spelling, or remove it"
            )
