"""An action is close to a standard one, but is not it.

With `--with`, this is any action that neither your files nor the standard behaviours provide.

    Module precondition EnemyInSight action ShootEnemey effects EnemyHurt endModule
"""

from collections.abc import Iterator

from ebnlang.lint.strangers import strangers
from ebnlang.lint.subject import Subject
from ebnlang.source.diagnostic import Diagnostic, warning
from ebnlang.source.wording import quote


def check(subject: Subject) -> Iterator[Diagnostic]:
    provided = subject.provided
    named = [(module.action, module.action_span) for module in subject.network.modules]
    for name, span, meant in strangers(named, provided.actions, provided.complete):
        if provided.complete:
            message = f"nothing provides the action {quote(name)}"
            hint = f'mark a generator with `@action("{name}")`'
        else:
            message = f"{quote(name)} is not a standard action"
            hint = "if it is your own, name its file with `--with`"
        hint = f"did you mean `{meant}`? Or, {hint}" if meant else hint
        yield warning("unknown-action", message, subject.at(span), hint=hint, replacement=meant)
