"""The behaviours and measures that an agent may use: a game's standard ones, and the user's."""

from collections.abc import Iterable, Sequence

from ebnlang.agent.binding import Binding, MisfitError, bind_action, bind_measure, bind_optional
from ebnlang.agent.decorators import find_providers
from ebnlang.engine.errors import RefusalError
from ebnlang.link.network import Network, Sensor
from ebnlang.loading import load
from ebnlang.source.errors import UserError
from ebnlang.source.names import did_you_mean, fold, functor, other_functors


class Registry:
    """A function of the user's `own` replaces a game's `standard` one of the same name.

    `sensor_hint` follows "it needs a Sensor" in an error, to say where the game's sensors are.
    If the game `takes_inputs`, it may pass them to each step, so an input needs no measure.
    """

    def __init__(
        self,
        own: Iterable[object] = (),
        standard: Sequence[object] = (),
        sensor_hint: str = "",
        takes_inputs: bool = False,
    ) -> None:
        own = list(own)
        if standard and find_providers("game", own):  # its functions expect another kind of body
            raise UserError("a --with file has a @game of its own: name it with --game")
        self._sensor_hint, self._takes_inputs = sensor_hint, takes_inputs
        self._own_measures = find_providers("measure", own)
        self.measures = find_providers("measure", standard) | self._own_measures
        self.actions = find_providers("action", [*standard, *own])

    @property
    def action_names(self) -> tuple[str, ...]:
        return tuple(provider.name for provider in self.actions.values())

    @property
    def measure_names(self) -> tuple[str, ...]:
        return tuple(provider.name for provider in self.measures.values())

    def providers(self, network: Network) -> dict[str, Binding]:
        """The measure for each input that the network reads, and for any other that has one.

        Those others change no selection, but a trace of them shows what the effects achieve.
        It raises as `check` does.
        """
        self.check(network)
        found = {n: bind_measure(self.measures, network, n) for n in self._needed(network)}
        found |= {n: bind_optional(self.measures, n) for n in network.inputs if n not in found}
        return {name: binding for name, binding in found.items() if binding}

    def measured_terms(self, network: Network) -> tuple[str, ...]:
        """The terms that a functor's measure gives, in place of a sensor or of the belief store."""
        names = [name for name in network.inputs if bind_optional(self.measures, name)]
        names += [sensor.name for sensor in network.sensors if self._replaces(sensor)]
        return tuple(name for name in names if fold(name) not in self.measures)

    def load_playable(self, nets: Iterable[str]) -> list[Network]:
        networks = [load(net) for net in nets]
        for network in networks:
            self.check(network)
        return networks

    def check(self, network: Network) -> None:
        """Refuse a network if an action, or an input that it reads, has no function that fits."""
        of_inputs = self._input_problems(network, needs_all=not self._takes_inputs)
        if problems := dict.fromkeys(self._action_problems(network) + of_inputs):
            raise RefusalError("\n".join(f"{network.name}: {each}" for each in problems))

    def unmeasured(self, network: Network) -> list[str]:
        """A sentence for each input that the network reads, and that has no measure."""
        return [f"{network.name}: {each}" for each in self._input_problems(network, needs_all=True)]

    def _action_problems(self, network: Network) -> list[str]:
        problems, missing = [], []
        for module in network.modules:
            try:
                if not bind_action(self.actions, network, module):
                    missing.append(module.action)
            except MisfitError as error:
                problems.append(str(error))
        problems += _unprovided("action", missing, self.action_names, f"an @action{self._where}")
        if missing and network.beliefs is not None and not self._takes_inputs:
            problems.append("give it behaviours with --with, or a game's log with `ebn score run`")
        return problems

    @property
    def _where(self) -> str:
        return "" if self._takes_inputs else " in --with FILE.py"

    def _input_problems(self, network: Network, needs_all: bool) -> list[str]:
        problems, missing = [], []
        for name in self._needed(network):
            try:
                if not bind_measure(self.measures, network, name):
                    missing.append(name)
            except MisfitError as error:
                problems.append(str(error))
        known = [*self.measure_names, *(sensor.name for sensor in network.sensors)]
        cure = f"a Sensor{self._sensor_hint} or a @measure{self._where}"
        cure += ", or a value in `step(inputs)`" * self._takes_inputs
        return problems + _unprovided("input", missing if needs_all else (), known, cure)

    def _needed(self, network: Network) -> list[str]:
        """The inputs that must have a measure."""
        measure_of = {s.name: s.measure for s in network.sensors if not self._replaces(s)}
        read = (name for name in network.read_propositions if name not in network.comparisons)
        names = [measure_of.get(name, name) for name in read]
        if network.beliefs is not None:  # the belief store gives inputs that have no sensor
            kept = set(network.inputs).difference(network.measures)
            # A belief may share its name with a standard measure that needs arguments.
            measured = {name for name in kept if bind_optional(self.measures, name)}
            kept -= measured | {name for name in kept if fold(name) in self._own_measures}
            names = [name for name in names if name not in kept]
        names += [name for name, _ in network.read_measures]
        return list(dict.fromkeys(names))

    def _replaces(self, sensor: Sensor) -> bool:
        """Whether a function of the user's gives this sensor's truth."""
        if fold(sensor.name) in self._own_measures:
            return True
        is_its_input = fold(functor(sensor.name)) == fold(functor(sensor.measure))
        return not is_its_input and bind_optional(self._own_measures, sensor.name) is not None


def _unprovided(kind: str, terms: Iterable[str], known: Sequence[str], cure: str) -> list[str]:
    """One problem for each functor."""
    functors = {fold(name): name for name in map(functor, terms)}
    return [
        f"nothing provides the {kind} {name}"
        + (did_you_mean(name, other_functors(name, known)) or f"; it needs {cure}")
        for name in functors.values()
    ]
