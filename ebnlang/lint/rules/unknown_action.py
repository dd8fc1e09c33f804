"""An action is close to a standard one, but is not it.

Standard names are suggested only to a network for the shooter: one that imports a bundled file, or
whose actions are at least three in four standard, or a `.bdi` agent that uses a bundled sensor.

With `--with`, this is any action that neither your files nor the standard behaviours provide.
A term such as `Attack(3)` is provided if its functor is, and a missing functor is reported once.

    Import senses
    Module precondition EnemyInSight action ShootEnemey effects EnemyHurt endModule
"""

from collections.abc import Iterator

from ebnlang.link.actions import action_term
from ebnlang.lint.analysis import Analysis
from ebnlang.lint.unknown_names import unknown_names
from ebnlang.source.diagnostic import Diagnostic


def check(analysis: Analysis) -> Iterator[Diagnostic]:
    network = analysis.network
    named = [(action_term(network, module), module.action_span) for module in network.modules]
    hint = 'mark a generator with `@action("{}")`'
    return unknown_names(analysis, "action", named, lambda known: known.actions, hint)
