"""The cycle of an agent in any game: sense, select, act, report."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Literal

from ebnlang.agent.beliefs import Beliefs
from ebnlang.agent.binding import Binding
from ebnlang.agent.faults import Faults, Reporter, calls_user_code, report_to_stderr
from ebnlang.agent.registry import Registry
from ebnlang.agent.runner import FINISHED, Runner, report_outcomes
from ebnlang.engine.errors import RefusalError
from ebnlang.engine.mind import Mind
from ebnlang.engine.spellings import Spellings
from ebnlang.link.network import Network

# A game that gives no time is taken to step as often as the shooter does.
CYCLES_A_SECOND = 20

_ANY_NUMBER, _A_TRUTH = (-math.inf, math.inf), (0.0, 1.0)


class Agent:
    """A mind, with the marked functions that sense and act for it. Each is passed `body`.

    `functions` is a list of them, or a module, a dict or any object that has them.
    """

    __module__ = "ebnlang"

    def __init__(
        self,
        network: Network,
        functions: Any,
        body: object,
        *,
        unknown: Literal["error", "ignore"] = "error",
        report: Reporter = report_to_stderr,
    ) -> None:
        if not isinstance(functions, Registry):
            functions = Registry(_members(functions), takes_inputs=True)
        self._mind = Mind(network, unknown=unknown)
        self._registry: Registry = functions
        self._body = body
        self._report = report
        self._faults = Faults(report)
        self._beliefs = Beliefs(network)
        self._bind_inputs(network, functions.providers(network))
        behaviours = (each.function for each in functions.actions.values())
        self._runner = Runner(network, behaviours, body, report=report)
        self._inputs: dict[str, float] = {}  # of the last cycle
        # The last time that was given, and the cycles since. A sum of twentieths would drift.
        self._time, self._cycles = 0.0, -1
        self._is_stepping = False
        self._waiting: list[Callable[[], None]] = []

    @property
    def mind(self) -> Mind:
        return self._mind

    @property
    def network(self) -> Network:
        return self._mind.network

    @property
    def observer(self) -> Any:
        """What `observe` gave for this agent, while that is open; or else None."""
        listener = self._mind._listener
        return listener.observer if listener else None

    def step(
        self, inputs: Mapping[str, float] | None = None, time: float | None = None
    ) -> dict[str, str]:
        """Run one cycle, and give the state of each selected module's behaviour.

        `inputs` add to the measures, and outrank them. `time` is in seconds. A bad input raises
        ValueError, and no behaviour runs.
        """
        if inputs is not None and not hasattr(inputs, "keys"):
            raise TypeError(
                f"inputs is a dict, not {inputs!r:.60}: for a time, write step(time=...)"
            )
        if time is not None and not -math.inf < time < math.inf:
            raise RefusalError(f"time must be a finite number of seconds, not {time!r}")
        mind = self._mind
        if listener := mind._listener:
            listener.before_step(self)
        self._is_stepping = True
        try:
            values = self._sense(inputs)
            selected = mind.step(values)
            self._inputs = values
            self._time, self._cycles = (self._time, self._cycles + 1) if time is None else (time, 0)
            now = self._time + self._cycles / CYCLES_A_SECOND
            states = self._runner.step(selected, now)
            if listener:
                listener.acted(states, now)
            else:
                report_outcomes(mind, states)
            if self._keeps_beliefs:
                self._beliefs.note_done(name for name in selected if states[name] == FINISHED)
        finally:
            self._is_stepping = False
            while self._waiting:
                self._waiting.pop(0)()
        return states

    def adopt(self, network: Network) -> None:
        """Change networks in mid-play. One that cannot be played raises, and changes nothing."""
        self._between_steps(partial(self._change_to, network, self._registry.providers(network)))

    def reset(self) -> None:
        """Close the behaviours and start from a fresh mind, as at death."""
        self._runner.reset()
        self._between_steps(self._mind.reset)

    def _between_steps(self, change: Callable[[], None]) -> None:
        """A change that a behaviour or a measure asks for waits until the step is over.

        Otherwise the step's outcomes would go to a mind that had not selected them.
        """
        if self._is_stepping:
            self._waiting.append(change)
        else:
            change()

    def _change_to(self, network: Network, providers: dict[str, Binding]) -> None:
        self._mind.adopt(network)
        self._bind_inputs(network, providers)
        self._runner.adopt(network)

    def _bind_inputs(self, network: Network, providers: dict[str, Binding]) -> None:
        """An input with no provider is left to the game or the belief store."""
        numbers = set(network.measures)
        self._measures = [
            (name, each.function, each.arguments, *(_ANY_NUMBER if name in numbers else _A_TRUTH))
            for name, each in providers.items()
        ]
        self._unmeasured = self._registry.unmeasured(network)
        self._keeps_beliefs = network.beliefs is not None
        self._beliefs.adopt(network, [*providers, *(sensor.name for sensor in network.sensors)])
        self._spellings = Spellings("input", network.givable)
        # The names that the game gave last, and the same as the network spells them.
        self._given_names: list[str] = []
        self._overridden: set[str] = set()

    @calls_user_code("measure")
    def _sense(self, given: Mapping[str, float] | None) -> dict[str, float]:
        """A measure that fails is left out, which makes whatever depends on it false."""
        if given is None and self._unmeasured:
            self._report("\n".join(self._unmeasured))
        self._unmeasured = []  # a game that gives inputs may well leave some out
        body, values = self._body, {}
        for name, function, arguments, least, most in self._measures:
            try:
                returned = function(body, *arguments) if arguments else function(body)
                if returned is None:
                    raise TypeError("it gave None, which is not a number: does it lack a `return`?")
                if not least <= (value := float(returned)) <= most:
                    raise ValueError(f"it gave {value}, which is not from {least:g} to {most:g}")
                values[name] = value
            except Exception as error:
                self._faults.note(f"measure {name}", error)
        if self._keeps_beliefs:
            values |= self._beliefs.truths()
        if not given:
            return values
        if (names := [*given]) != self._given_names:
            self._given_names = names
            self._overridden = {self._spellings[n] for n in names if n in self._spellings}
        for name in self._overridden:
            values.pop(name, None)
        values.update(given)
        return values


def _members(functions: Any) -> Iterable[object]:
    if isinstance(functions, Mapping):
        return functions.values()
    if isinstance(functions, Iterable):
        return functions
    # Only what can be called is fetched, so that no property of a game's object is run.
    names = (name for name, each in inspect.getmembers_static(functions) if _is_function(each))
    return [functions, *(getattr(functions, name) for name in names)]


def _is_function(member: object) -> bool:
    return callable(member) or isinstance(member, classmethod)
