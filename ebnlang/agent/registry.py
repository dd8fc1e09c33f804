"""The behaviours and measures at a bot's disposal: the standard ones, and the user's files."""

import pkgutil
import sys
import traceback
from collections.abc import Iterable
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ebnlang.agent.decorators import Mark, marked
from ebnlang.link.network import Network
from ebnlang.shooter.bot import behaviours, measures
from ebnlang.source.errors import UserError
from ebnlang.source.names import did_you_mean, fold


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
    """A user's function replaces a standard one of the same name."""

    def __init__(self, functions: Iterable[object] = ()) -> None:
        own = list(functions)
        self._own_measures = marked("measure", own)
        self.measures = marked("measure", _standard()) | self._own_measures
        self.actions = marked("action", [*_standard(), *own])

    @classmethod
    def load(cls, paths: Iterable[Path | str] | None = None) -> "Registry":
        return cls.from_scripts(map(Script.read, paths or ()))

    @classmethod
    def from_scripts(cls, scripts: Iterable[Script]) -> "Registry":
        return cls(value for script in scripts for value in vars(_execute(script)).values())

    @property
    def action_names(self) -> tuple[str, ...]:
        return tuple(mark.name for mark in self.actions.values())

    @property
    def measure_names(self) -> tuple[str, ...]:
        return tuple(mark.name for mark in self.measures.values())

    def providers(self, network: Network) -> dict[str, Mark]:
        """The measure for each input that the network reads, and for any other that has one.

        Those others change no selection, but a trace of them shows what the effects achieve.
        """
        self.check(network)
        names = [*self._needed(network), *network.inputs]
        return {name: self.measures[fold(name)] for name in names if fold(name) in self.measures}

    def check(self, network: Network) -> None:
        """Refuse a network that names an action, or reads an input, which nothing provides."""
        lacks = [
            f"nothing provides the action {name}"
            + (did_you_mean(name, self.action_names) or "; it needs an @action in --with FILE.py")
            for name in dict.fromkeys(module.action for module in network.modules)
            if fold(name) not in self.actions
        ]
        if lacks and network.beliefs is not None:
            lacks.append("give it behaviours with --with, or a game's log with `ebn score run`")
        known = [*self.measure_names, *(sensor.name for sensor in network.sensors)]
        lacks += [
            f"nothing provides the input {name}"
            + (
                did_you_mean(name, known)
                or "; it needs a Sensor (Import senses) or a @measure in --with FILE.py"
            )
            for name in self._needed(network)
            if fold(name) not in self.measures
        ]
        if lacks:
            raise UserError("\n".join(f"{network.name}: {lack}" for lack in lacks))

    def _needed(self, network: Network) -> list[str]:
        through = {
            sensor.name: sensor.measure
            for sensor in network.sensors
            if fold(sensor.name) not in self._own_measures
        }
        names = [through.get(name, name) for name in network.read_propositions]
        if network.beliefs is not None:  # whatever has no sensor and no measure is in the store
            kept = set(network.inputs).difference(network.measures)
            names = [name for name in names if name not in kept]
        names += [each.amount for each in network.resources if isinstance(each.amount, str)]
        return list(dict.fromkeys(names))


@cache
def _standard() -> tuple[object, ...]:
    modules = [
        import_module(f"{package.__name__}.{module.name}")
        for package in (behaviours, measures)
        for module in pkgutil.iter_modules(package.__path__)
    ]
    return tuple(value for module in modules for value in vars(module).values())


def _execute(script: Script) -> ModuleType:
    path = Path(script.path)
    module = ModuleType(f"ebnlang_with_{path.stem}")
    module.__file__ = script.path
    sys.modules[module.__name__] = module  # dataclasses look their module up here
    # As under `python FILE`, the file may import its neighbours; but they shadow nothing.
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
    try:
        with redirect_stdout(sys.stderr):  # standard output may be promised to JSON
            exec(compile(script.source, script.path, "exec"), vars(module))
    except SyntaxError as error:
        place = f"{error.filename or path}:{error.lineno or 1}"
        raise UserError(f"{place}: SyntaxError: {error.msg}") from error
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == script.path] or [1]
        raise UserError(f"{path}:{lines[-1]}: {type(error).__name__}: {error}") from error
    return module
