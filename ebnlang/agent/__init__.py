"""What a bot knows, its measures and behaviours, and the loop that senses, selects and acts."""

from ebnlang.agent.behaviours.crumbs import follow_crumbs
from ebnlang.agent.behaviours.travel import travel
from ebnlang.agent.marks import action, measure
from ebnlang.agent.runner import Runner
from ebnlang.game.vector import Vector

__all__ = ["Runner", "Vector", "action", "follow_crumbs", "measure", "travel"]
