"""Runs the measures and behaviours that a network names, for any game.

`Vector`, `travel` and `follow_crumbs` are the shooter's, so they are imported on first use.
"""

from typing import TYPE_CHECKING

from ebnlang.agent.decorators import action, game, measure
from ebnlang.agent.runner import Failed, Runner
from ebnlang.lazy_names import on_first_use

if TYPE_CHECKING:
    from ebnlang.shooter.bot.behaviours.crumbs import follow_crumbs
    from ebnlang.shooter.bot.behaviours.travel import travel
    from ebnlang.shooter.common.vector import Vector

__all__ = ["Failed", "Runner", "Vector", "action", "follow_crumbs", "game", "measure", "travel"]

_IN_THE_SHOOTER = {
    "Vector": "ebnlang.shooter.common.vector",
    "follow_crumbs": "ebnlang.shooter.bot.behaviours.crumbs",
    "travel": "ebnlang.shooter.bot.behaviours.travel",
}
__getattr__ = on_first_use(__name__, _IN_THE_SHOOTER)
__dir__ = __all__.copy
