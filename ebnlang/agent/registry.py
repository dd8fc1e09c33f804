"""The behaviours and measures that an agent may use: a game's standard ones, and the user's."""

import sys
import traceback
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ebnlang.agent.binding import Binding, MisfitError, bind, bind_action, bind_if_meant
from ebnlang.agent.decorators import find_providers
from ebnlang.agent.faults import FILE, calls_user_code, describe_error
from ebnlang.engine.errors import RefusalError
from ebnlang.link.network import Network, Sensor
from ebnlang.loading import load
from ebnlang.source.errors import UserError
from ebnlang.source.names import did_you_mean, fold, functor, other_functors


class Script(NamedTuple):
    """A `--with` file, held whole so that it can be sent to a worker."""

    path: str
    source: bytes

    @classmethod
    def read(cls, path: Path | str) -> "Script":
        try:
            return cls(str(path), Path(path).read_bytes())
        except OSError as error:
            raise UserError(f"cannot read {path}: {error.strerror}") from error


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
        """
        self.check(network)
        sparingly = network.beliefs is not None
        found = {n: bind(self.measures, n, sparingly=sparingly) for n in self._needed(network)}
        found |= {n: bind_if_meant(self.measures, n) for n in network.inputs if n not in found}
        return {name: binding for name, binding in found.items() if binding}

    def measured_terms(self, network: Network) -> tuple[str, ...]:
        """The terms that a functor's measure gives, in place of a sensor or of the belief store."""
        names = [name for name in network.inputs if bind_if_meant(self.measures, name)]
        names += [sensor.name for sensor in network.sensors if self._replaces(sensor)]
        return tuple(name for name in names if fold(name) not in self.measures)

    def load_playable(self, nets: Iterable[str]) -> list[Network]:
        networks = [load(net) for net in nets]
        for network in networks:
            self.check(network)
        return networks

    def check(self, network: Network) -> None:
        """Refuse a network if an action, or an input that it reads, has no function that fits."""
        problems = dict.fromkeys(
            [
                *self._action_problems(network),
                *self._input_problems(network, not self._takes_inputs),
            ]
        )
        if problems:
            raise RefusalError("\n".join(f"{network.name}: {each}" for each in problems))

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

    def unmeasured(self, network: Network) -> list[str]:
        """A sentence for each input that the network reads, and that has no measure."""
        return [f"{network.name}: {each}" for each in self._input_problems(network, True)]

    @property
    def _where(self) -> str:
        return "" if self._takes_inputs else " in --with FILE.py"

    def _input_problems(self, network: Network, needs_all: bool) -> list[str]:
        problems, missing = [], []
        for name in self._needed(network):
            try:
                if not bind(self.measures, name, sparingly=network.beliefs is not None):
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
            measured = {name for name in kept if bind_if_meant(self.measures, name)}
            kept -= measured | {name for name in kept if fold(name) in self._own_measures}
            names = [name for name in names if name not in kept]
        names += [name for name, _ in network.read_measures]
        return list(dict.fromkeys(names))

    def _replaces(self, sensor: Sensor) -> bool:
        """Whether a function of the user's gives this sensor's truth."""
        if fold(sensor.name) in self._own_measures:
            return True
        is_its_input = fold(functor(sensor.name)) == fold(functor(sensor.measure))
        return not is_its_input and bind_if_meant(self._own_measures, sensor.name) is not None


def _unprovided(kind: str, terms: Iterable[str], known: Sequence[str], cure: str) -> list[str]:
    """One problem for each functor."""
    functors = {fold(name): name for name in map(functor, terms)}
    return [
        f"nothing provides the {kind} {name}"
        + (did_you_mean(name, other_functors(name, known)) or f"; it needs {cure}")
        for name in functors.values()
    ]


def run_files(paths: Iterable[Path | str] | None) -> list[object]:
    return run_scripts(map(Script.read, paths or ()))


def run_scripts(scripts: Iterable[Script]) -> list[object]:
    """Run `--with` files, and give everything that they define, for a Registry to search."""
    # All are found before any runs, since one may change the working folder.
    found = [(*script, Path(script.path).absolute()) for script in scripts]
    return [value for each in found for value in vars(_execute(*each)).values()]


@calls_user_code(FILE)
def _execute(name: str, source: bytes, whole_path: Path) -> ModuleType:
    path = Path(name)
    module = ModuleType(f"ebnlang_with_{path.stem}")
    module.__file__ = str(whole_path)
    sys.modules[module.__name__] = module  # dataclasses look their module up here
    # As under `python FILE`, the file may import files beside it, but installed modules win.
    if (folder := str(whole_path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        with redirect_stdout(sys.stderr):  # with --json, standard output must hold only JSON
            exec(compile(source, name, "exec"), vars(module))
    except SyntaxError as error:
        place = f"{error.filename or path}:{error.lineno or 1}"
        raise UserError(f"{place}: SyntaxError: {error.msg}") from error
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == name] or [1]
        raise UserError(f"{path}:{lines[-1]}: {describe_error(error)}") from error
    return module
