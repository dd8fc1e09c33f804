"""The `--with` files of a run, and the files beside them that they import."""

import ast
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ebnlang.agent.repertoire import Repertoire, Script


class Scripts(NamedTuple):
    given: tuple[Script, ...] = ()
    neighbours: tuple[Script, ...] = ()

    @classmethod
    def read(cls, paths: Iterable[Path | str]) -> "Scripts":
        given = [Script.read(path) for path in paths]
        neighbours: dict[Path, Script] = {}
        waiting = list(given)
        for script in waiting:
            for name in _imported_names(script):
                path = Path(script.path).resolve().with_name(f"{name}.py")
                if path not in neighbours and path.is_file():
                    neighbours[path] = Script.read(path)
                    waiting.append(neighbours[path])
        return cls(tuple(given), tuple(neighbours.values()))

    @contextmanager
    def fresh_repertoire(self) -> Iterator[Repertoire]:
        """Runs every file anew, so that no match sees what an earlier one left in a global."""
        search_path = sys.path.copy()
        try:
            with self._copied_neighbours() as folder:
                sys.path.append(folder)
                yield Repertoire.from_scripts(self.given)
        finally:
            sys.path[:] = search_path

    @contextmanager
    def _copied_neighbours(self) -> Iterator[str]:
        # A Windows path splits at either slash, and a worker may run on another system.
        names = {PureWindowsPath(each.path).stem: each for each in reversed(self.neighbours)}
        with TemporaryDirectory(prefix="ebn-") as folder:
            for name, script in names.items():
                Path(folder, f"{name}.py").write_bytes(script.source)
            try:
                yield folder
            finally:
                sys.path_importer_cache.pop(folder, None)
                for name in names:
                    if str(getattr(sys.modules.get(name), "__file__", "")).startswith(folder):
                        del sys.modules[name]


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
