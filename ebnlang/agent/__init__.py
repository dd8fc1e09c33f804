"""Runs the measures and behaviours that a network names, for any game.

`Vector`, `travel` and `follow_crumbs` are the shooter's, so they are imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ebnlang.agent.decorators import action, measure
from ebnlang.agent.runner import Runner

if TYPE_CHECKING:
    from ebnlang.shooter.bot.behaviours.crumbs import follow_crumbs
    from ebnlang.shooter.bot.behaviours.travel import travel
    from ebnlang.shooter.common.vector import Vector

__all__ = ["Runner", "Vector", "action", "follow_crumbs", "measure", "travel"]

_IN_THE_SHOOTER = {
    "Vector": "ebnlang.shooter.common.vector",
    "follow_crumbs": "ebnlang.shooter.bot.behaviours.crumbs",
    "travel": "ebnlang.shooter.bot.behaviours.travel",
}


def __getattr__(name: str) -> Any:
    if name not in _IN_THE_SHOOTER:
        raise AttributeError(f"module 'ebnlang.agent' has no attribute {name!r}")
    return getattr(import_module(_IN_THE_SHOOTER[name]), name)


def __dir__() -> list[str]:
    return list(__all__)
