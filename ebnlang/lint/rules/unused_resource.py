"""No module uses a resource.

One that comes from a bundled library is not reported: not every agent needs all of a body.

    Resource name Tail endResource
    Goal condition Fed endGoal
    Module action Eat effects Fed endModule
"""

from collections.abc import Iterator
from pathlib import Path

from ebnlang.lint.analysis import Analysis
from ebnlang.source.bundled import bundled_folder
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    if analysis.is_library:
        return
    used = {use.resource for module in analysis.network.modules for use in module.uses}
    library = bundled_folder("stdlib")
    for resource in analysis.network.resources:
        span = resource.span  # a compiled network no longer knows where it came from
        if span and resource.name not in used and Path(span.source.path).parent != library:
            message = f"no module uses resource {quote(resource.name)}"
            hint = "add it to the `using` of the modules that must take turns, or remove it"
            yield warning("unused-resource", message, span, hint=hint)
