"""Runs the Python files that `--with` and `--game` name."""

import sys
import traceback
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ebnlang.agent.faults import FILE, calls_user_code, describe_error
from ebnlang.source.errors import UserError


class Script(NamedTuple):
    """A file, held whole so that it can be sent to a worker."""

    path: str
    source: bytes

    @classmethod
    def read(cls, path: Path | str) -> "Script":
        try:
            return cls(str(path), Path(path).read_bytes())
        except OSError as error:
            raise UserError(f"cannot read {path}: {error.strerror}") from error


def run_files(paths: Iterable[Path | str] | None) -> list[object]:
    return run_scripts(map(Script.read, paths or ()))


def run_scripts(scripts: Iterable[Script]) -> list[object]:
    """Everything that they define, for a Registry to search."""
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
