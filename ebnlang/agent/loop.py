"""The cycle of an agent in any game: sense, select, act, report."""

import math

from ebnlang.agent.beliefs import Beliefs
from ebnlang.agent.faults import Faults, Report, report_to_stderr
from ebnlang.agent.registry import Registry
from ebnlang.agent.runner import FINISHED, Runner, report_outcomes
from ebnlang.engine.mind import Mind
from ebnlang.link.network import Network

_ANY_NUMBER, _A_TRUTH = (-math.inf, math.inf), (0.0, 1.0)


class Agent:
    """`body` is any object. It is what the registry's measures and behaviours are passed."""

    def __init__(
        self, network: Network, registry: Registry, body: object, report: Report = report_to_stderr
    ) -> None:
        self._registry = registry
        self._body = body
        self._faults = Faults(report)
        self._beliefs = Beliefs(network)
        self._bind_inputs(network)
        behaviours = (each.function for each in registry.actions.values())
        self._runner = Runner(network, behaviours, body, report=report)
        self.network = network
        self.mind = Mind(network)
        self.inputs: dict[str, float] = {}  # of the last cycle
        self.is_fresh = True  # there has been no cycle since the mind was made or reset

    def step(self, time: float) -> dict[str, str]:
        """Run one cycle, and give the state of each selected module's behaviour."""
        self.inputs = self._sense()
        keeps_beliefs = self.network.beliefs is not None
        if keeps_beliefs:
            self.inputs |= self._beliefs.truths()
        selected = self.mind.step(self.inputs)
        states = self._runner.step(selected, time)
        report_outcomes(self.mind, states)
        if keeps_beliefs:
            self._beliefs.note_done(name for name in selected if states[name] == FINISHED)
        self.is_fresh = False
        return states

    def adopt(self, network: Network) -> None:
        """Change networks in mid-play. One that cannot be played raises, and changes nothing."""
        self._bind_inputs(network)
        self.mind.adopt(network)
        self._runner.adopt(network)
        self.network = network

    def reset(self) -> None:
        """Close the behaviours and start from a fresh mind, as at death."""
        self._runner.reset()
        self.mind.reset()
        self.is_fresh = True

    def _bind_inputs(self, network: Network) -> None:
        """Find the measure for each input, and leave the rest to the belief store."""
        providers, numbers = self._registry.providers(network), network.measures
        self._measures = [
            (name, each.function, each.arguments, *(_ANY_NUMBER if name in numbers else _A_TRUTH))
            for name, each in providers.items()
        ]
        self._beliefs.adopt(network, [*providers, *(sensor.name for sensor in network.sensors)])

    def _sense(self) -> dict[str, float]:
        """A measure that fails is left out, which makes whatever depends on it false."""
        body, values = self._body, {}
        for name, function, arguments, least, most in self._measures:
            try:
                value = float(function(body, *arguments) if arguments else function(body))
                if not least <= value <= most:
                    raise ValueError(f"it gave {value}, which is not from {least:g} to {most:g}")
                values[name] = value
            except Exception as error:
                self._faults.note(f"measure {name}", error)
        return values
