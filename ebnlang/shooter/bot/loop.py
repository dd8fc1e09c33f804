"""The shooter's agent: messages in, commands out, with one cycle at the end of each batch."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ebnlang.agent.faults import Reporter, report_to_stderr
from ebnlang.agent.loop import Agent
from ebnlang.agent.registry import Registry
from ebnlang.link.network import Network
from ebnlang.shooter.bot.bot import Bot
from ebnlang.shooter.bot.knowledge import Knowledge
from ebnlang.shooter.bot.orders import Orders
from ebnlang.shooter.gamebots.commands import Command
from ebnlang.shooter.gamebots.messages import Message


class Cycle(NamedTuple):
    """What an observer may know of one turn of the loop."""

    time: float
    fresh: bool  # the mind was reset before it
    inputs: dict[str, float]
    states: dict[str, str]  # of the selected modules, in declaration order
    commands: list[Command]


class BotAgent(Agent):
    def __init__(
        self,
        network: Network,
        registry: Registry,
        seed: int | str = 0,
        report: Reporter = report_to_stderr,
    ) -> None:
        self._known = Knowledge()
        self._orders = Orders()
        self.bot = Bot(self._known, self._orders, seed, report)
        super().__init__(network, registry, self.bot, report=report)
        self._is_fresh = True  # there has been no cycle since the mind was made or reset
        self.selections: Counter[str] = Counter()
        self.cycle: Cycle | None = None  # None when the last messages held no batch

    def react(self, messages: Iterable[Message]) -> list[Command]:
        known = self._known
        known.learn(messages)
        if known.has_died:
            self.reset()
        if not known.has_batch:
            self.cycle = None
            return []

        fresh, self._is_fresh = self._is_fresh, False
        states = self.step(None, known.time)
        commands = self._orders.take(known.me, known.time) + known.questions.unsent
        known.questions.unsent.clear()

        for module in states:
            self.selections[module] += 1
        self.cycle = Cycle(known.time, fresh, self._inputs, states, commands)
        return commands

    def reset(self) -> None:
        super().reset()
        self._orders.forget()
        self._is_fresh = True
