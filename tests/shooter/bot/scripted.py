"""A server that says what a test tells it to, and answers a bot's questions."""

import pytest

from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.vector import ZERO, Rotation
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m

AHEAD = Rotation(0, 0)


class ScriptedServer:
    """Holds a bot at the origin, facing along X."""

    def __init__(self, network, clear_ways=True):
        self.agent = BotAgent(network, standard_registry(), report=pytest.fail)
        self.bot = self.agent.bot
        self.time = 0.0
        self.clear_ways = clear_ways
        self.pending = []

    def batch(self, *seen, after=0.05, **state):
        self.time += after
        me = m.SelfState("me", ZERO, AHEAD, **{"weapon": "Enforcer", "ammo": 30} | state)
        commands = self.agent.react(
            [*self.pending, m.Begin(self.time), me, *seen, m.End(self.time)]
        )
        self.pending = [
            m.PathFound(each.id, ())
            if isinstance(each, c.GetPath)
            else m.ReachChecked(each.id, self.clear_ways, ZERO)
            for each in commands
            if isinstance(each, c.GetPath | c.CheckReach)
        ]
        return {type(command): command for command in commands}
