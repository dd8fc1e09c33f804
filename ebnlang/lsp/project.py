"""A workspace's networks: which file imports which, and each one's report, kept until stale."""

import os
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import networkx as nx

from ebnlang.link.imports import Reader, resolved
from ebnlang.link.linker import Linked, link
from ebnlang.lint.linter import Report, check
from ebnlang.lint.vocabulary import NO_NAMES, Vocabulary, uses_vocabulary
from ebnlang.loading import read_network
from ebnlang.lsp.documents import Documents
from ebnlang.source.bundled import bundled_networks
from ebnlang.source.errors import UserError
from ebnlang.source.limits import Budget
from ebnlang.source.names import fold
from ebnlang.source.span import Source
from ebnlang.syntax.front_ends import draft, sources_in

_NOT_SEARCHED = ("node_modules", "site-packages", "__pycache__")


class Project:
    def __init__(self, documents: Documents, standard: Vocabulary) -> None:
        self.documents = documents
        self._standard = standard
        self._listed: list[Path] = []
        self._imports: dict[Path, tuple[Hashable, list[Path]]] = {}
        self._reports: dict[Path, tuple[dict[Path, Hashable], Report]] = {}

    def search(self, folders: list[Path]) -> None:
        """Finds the workspace's files. This is too slow to do at every key press."""
        self.documents.folders = folders
        self._listed = [
            self.documents.resolve(path)
            for folder in folders
            for path in sources_in(folder, lambda name: name not in _NOT_SEARCHED)
        ]

    def report(self, root: Path) -> Report:
        """Raises UserError if the root itself cannot be read."""
        stamp = self.documents.stamp
        if root in self._reports:
            stamps, report = self._reports[root]
            if all(stamp(path) == old for path, old in stamps.items()):
                return report
        stamps = {root: stamp(root)}

        def read(path: Path) -> str:
            stamps[path] = stamp(path)  # first, so that a write meanwhile is not missed
            return self.documents.read(path)

        report = check(_link(root, read), self._standard)
        self._reports[root] = {path: stamp(path) for path in report.linked.paths} | stamps, report
        return report

    def reports(self, keys: list[Path]) -> dict[Path, Report]:
        """The reports of these files and then of their importers, less any that cannot be read."""
        graph = self._import_graph()
        importers = {importer for key in keys for importer in _ancestors(graph, key)}
        found = {}
        for root in dict.fromkeys([*keys, *sorted(importers)]):
            with suppress(UserError):
                found[root] = self.report(root)
        return found

    def vocabulary(self, networks: Iterable[Linked]) -> Vocabulary:
        """The standard names, if any of these networks is for the game that has them."""
        applies = any(uses_vocabulary(linked, self._standard) for linked in networks)
        return self._standard if applies else NO_NAMES

    def keep_only(self, roots: set[Path]) -> None:
        self._reports = {root: kept for root, kept in self._reports.items() if root in roots}

    def _import_graph(self) -> "nx.DiGraph[Path]":
        opened = self.documents.buffers
        folders = {key.parent for key in opened if key.is_absolute()}
        beside = [resolved(path) for each in folders for path in sources_in(each, lambda _: False)]
        graph: nx.DiGraph[Path] = nx.DiGraph()
        waiting, seen = {*opened, *beside, *self._listed}, set()
        while waiting:
            seen.add(key := waiting.pop())
            for imported in self._imported_by(key):
                graph.add_edge(key, imported)
                if imported not in seen:
                    waiting.add(imported)
        return graph

    def _imported_by(self, key: Path) -> list[Path]:
        stamp = self.documents.stamp(key)
        if key not in self._imports or self._imports[key][0] != stamp:
            self._imports[key] = stamp, list(self._read_imports(key))
        return self._imports[key][1]

    def _read_imports(self, key: Path) -> Iterator[Path]:
        if key not in self.documents.buffers and not os.path.isfile(key):  # noqa: PTH113
            return
        with suppress(UserError):
            for wanted in draft(self.documents.source(key), Budget()).imports:
                if not wanted.bundled:
                    # For its spelling: the import may lead through a linked folder.
                    self.documents.resolve(self.documents.spelling(key).parent / wanted.target)
                    yield resolved(key.parent / wanted.target)
                elif path := bundled_networks().get(fold(wanted.target)):
                    yield resolved(path)


def _link(root: Path, read: Reader) -> Linked:
    if root.is_absolute():
        return read_network(root, read)
    return link(Source(str(root), read(root)), None, read)


def _ancestors(graph: "nx.DiGraph[Path]", key: Path) -> set[Path]:
    return nx.ancestors(graph, key) if key in graph else set()
