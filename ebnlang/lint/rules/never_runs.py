"""A module can never be selected.

It needs more of a resource than exists, or one of its preconditions comes only from modules that
can never run. In a library only the first counts, since an importer may add what is missing.

    Resource name Hands amount 2 endResource
    Module action Juggle using Hands 3 endModule
"""

from collections.abc import Iterator

from ebnlang.lint.obstacles import obstacle
from ebnlang.lint.subject import Subject, labels
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote


def check(subject: Subject) -> Iterator[Diagnostic]:
    reach = subject.reach
    for module in subject.network.modules:
        if module.name in reach.runnable or (subject.is_library and not reach.excesses(module)):
            continue
        reason, places, hint = obstacle(subject, module)
        message = f"module {quote(module.name)} can never run: it {reason}"
        yield warning("never-runs", message, subject.at(module.span), *labels(*places), hint=hint)
