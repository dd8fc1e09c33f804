"""The `--with` files of a run, and the files beside them that they import."""

import ast
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ebnlang.agent.user_files import Script, run_scripts
from ebnlang.source.working_folder import working_in


class Scripts(NamedTuple):
    given: tuple[Script, ...]
    neighbours: Mapping[str, Script]  # by the name that imports each

    @classmethod
    def read(cls, paths: Iterable[Path | str]) -> "Scripts":
        given = [Script.read(path) for path in paths]
        neighbours: dict[str, Script] = {}
        waiting = list(given)
        for script in waiting:
            for name in _imported_names(script):
                path = Path(script.path).resolve().with_name(f"{name}.py")
                if name not in neighbours and path.is_file() and not _is_shadowed(path):
                    neighbours[name] = Script.read(path)
                    waiting.append(neighbours[name])
        return cls(tuple(given), neighbours)

    @contextmanager
    def run_afresh(self) -> Iterator[list[object]]:
        """Gives all that the files define. No match sees what an earlier one left in a global."""
        importer, search_path = _Importer(self.neighbours), sys.path.copy()
        hidden = {name: sys.modules.pop(name) for name in self.neighbours if name in sys.modules}
        sys.meta_path.insert(0, importer)
        try:
            with working_in():
                yield run_scripts(self.given)
        finally:
            sys.meta_path.remove(importer)
            sys.path[:] = search_path
            for name in self.neighbours:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)


class _Importer(MetaPathFinder, Loader):
    """Imports neighbours as they were when the run began, whether or not this disk has them."""

    def __init__(self, neighbours: Mapping[str, Script]) -> None:
        self._neighbours = neighbours

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._neighbours else None

    def exec_module(self, module: ModuleType) -> None:
        path, source = self._neighbours[module.__name__]
        module.__file__ = path
        exec(compile(source, path, "exec"), vars(module))


def _is_shadowed(path: Path) -> bool:
    """As in any other match, an installed module wins over a neighbour of its name."""
    found = PathFinder.find_spec(path.stem)
    is_installed = found and found.origin and Path(found.origin).resolve() != path
    return bool(is_installed) or path.stem in sys.stdlib_module_names


def _imported_names(script: Script) -> Iterator[str]:
    try:
        tree = ast.parse(script.source)
    except (SyntaxError, ValueError):
        return  # running the file reports it, with its line
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
