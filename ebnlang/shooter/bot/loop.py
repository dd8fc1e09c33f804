"""An agent: messages in, commands out. At the end of each batch it senses, selects and acts."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ebnlang.agent.beliefs import Beliefs
from ebnlang.agent.faults import Faults, Report, report_to_stderr
from ebnlang.agent.registry import Registry
from ebnlang.agent.runner import FINISHED, Runner
from ebnlang.agent.senses import Senses
from ebnlang.engine.mind import Mind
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


class Agent:
    def __init__(
        self,
        network: Network,
        registry: Registry,
        seed: int | str = 0,
        report: Report = report_to_stderr,
    ) -> None:
        self._registry = registry
        self._faults = Faults(report)
        providers = registry.providers(network)
        self._senses = Senses(network, providers, self._faults)
        self._beliefs = Beliefs(network, _sensed(network, providers))
        self._known = Knowledge()
        self._orders = Orders()
        self._fresh = True
        self.network = network
        self.bot = Bot(self._known, self._orders, seed)
        self.mind = Mind(network)
        behaviours = (each.function for each in registry.actions.values())
        self._runner = Runner(network, behaviours, self.bot, report=report)
        self.selections: Counter[str] = Counter()
        self.cycle: Cycle | None = None  # None when the last messages held no batch

    def react(self, messages: Iterable[Message]) -> list[Command]:
        known = self._known
        known.learn(messages)
        if known.has_died:
            self.stop()
        if not known.has_batch:
            self.cycle = None
            return []

        inputs = self._senses.read(self.bot)
        keeps_beliefs = self.network.beliefs is not None
        if keeps_beliefs:
            inputs |= self._beliefs.truths()
        selected = self.mind.step(inputs)
        states = self._runner.step(selected, known.time)
        if keeps_beliefs:
            self._beliefs.note_done(name for name in selected if states[name] == FINISHED)
        commands = self._orders.take(known.me, known.time) + known.questions.unsent
        known.questions.unsent.clear()

        for module in selected:
            self.selections[module] += 1
        self.cycle = Cycle(known.time, self._fresh, inputs, states, commands)
        self._fresh = False
        return commands

    def adopt(self, network: Network) -> None:
        """Change networks in mid-play. One that cannot be played is refused whole."""
        providers = self._registry.providers(network)
        self._senses = Senses(network, providers, self._faults)
        self._beliefs.adopt(network, _sensed(network, providers))
        self.mind.adopt(network)
        self._runner.adopt(network)
        self.network = network

    def stop(self) -> None:
        """Close the behaviours and start from a fresh mind, as at death."""
        self._runner.reset()
        self.mind.reset()
        self._orders.forget()
        self._fresh = True


def _sensed(network: Network, measured: Iterable[str]) -> list[str]:
    return [*measured, *(sensor.name for sensor in network.sensors)]
