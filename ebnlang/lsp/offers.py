"""The names and files that completion can offer."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ebnlang.link.linker import Linked
from ebnlang.lint.vocabulary import standard
from ebnlang.lsp.navigation import entry_of
from ebnlang.source.names import fold
from ebnlang.source.span import Span
from ebnlang.syntax.front_ends import is_source
from ebnlang.syntax.grammar import written
from ebnlang.syntax.occurrences import Namespace, Occurrence, occurrences


class Offer(NamedTuple):
    text: str
    kind: str  # what it is, in a word: "module", "measure", "keyword", "file"


class Names:
    """Those written in some networks, but for the one that is being typed."""

    def __init__(self, networks: list[Linked], typed: Span) -> None:
        self._seen = [
            found
            for linked in networks
            for tree in linked.trees
            for found in occurrences(tree)
            if found.word.span.start != typed.start or tree.source.path != typed.source.path
        ]

    def of(self, namespace: Namespace) -> list[Offer]:
        seen = [each for each in self._seen if each.namespace is namespace]
        if namespace is Namespace.ACTION:
            return _named(namespace, seen, standard().actions)
        if namespace is Namespace.PROPOSITION:
            return _named(namespace, [each for each in seen if not each.is_measure])
        return _named(namespace, [each for each in seen if each.defines])

    def measures(self) -> list[Offer]:
        return _named(
            "measure", (each for each in self._seen if each.is_measure), standard().measures
        )

    def defined(self, kind: str, negated: bool) -> list[Offer]:
        """The parts of one kind. After `Not`, only the goals that have one."""
        seen = [each for each in self._seen if each.defines and each.block.kind == kind]
        plain, opposite = (
            _named(kind.lower(), [each for each in seen if entry_of(each).negated == wanted])
            for wanted in (False, True)
        )
        return opposite if negated else plain + [Offer(f"Not {t}", k) for t, k in opposite]


def _named(kind: str, seen: Iterable[Occurrence], more: Iterable[str] = ()) -> list[Offer]:
    spellings: dict[str, str] = {}
    for name in (*more, *(each.word.text for each in seen)):
        spellings.setdefault(fold(name), name)
    return [Offer(written(name), kind) for name in spellings.values()]


def files_beside(importer: Path, folder: str) -> list[Offer]:
    """What an import in quotes may name next."""
    if not importer.is_absolute():
        return []
    where = importer.parent / folder
    _, folders, files = next(os.walk(where), ("", [], []))
    offers = [Offer(f"{name}/", "folder") for name in folders]
    offers += [Offer(n, "file") for n in files if is_source(where / n) and where / n != importer]
    return sorted(offer for offer in offers if offer.text[0] != ".")
