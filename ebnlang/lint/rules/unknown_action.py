"""An action is close to a standard one, but is not it.

With `--with`, this is any action that neither your files nor the standard behaviours provide.

    Module precondition EnemyInSight action ShootEnemey effects EnemyHurt endModule
"""

from collections.abc import Iterator

from ebnlang.lint.analysis import Subject
from ebnlang.lint.unknown_names import strangers
from ebnlang.source.diagnostic import Diagnostic


def check(subject: Subject) -> Iterator[Diagnostic]:
    provided = subject.provided
    named = [(module.action, module.action_span) for module in subject.network.modules]
    for stranger in strangers(named, provided.actions, provided.complete):
        hint = f'mark a generator with `@action("{stranger.name}")`'
        yield stranger.report(subject, "action", hint)
