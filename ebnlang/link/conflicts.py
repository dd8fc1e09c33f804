"""Finds the files whose edits of one part disagree, where no file that imports both settles it."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from ebnlang.link.imports import File
from ebnlang.source.diagnostic import Diagnostic, Label, error
from ebnlang.source.span import Span


class Change(NamedTuple):
    file: File
    span: Span
    values: Mapping[Hashable, Hashable]  # by the key of each entry


class Conflicts:
    """The changes to one part. Each stands until its own file, or an importer, replaces it."""

    def __init__(self) -> None:
        self.removals: list[Change] = []
        self._whole: dict[str, list[Change]] = {}
        self._entries: dict[str, dict[Hashable, list[Change]]] = {}

    def override(self, field: str, change: Change) -> None:
        self._drop_below(change.file, field)
        self._whole.setdefault(field, []).append(change)

    def extend(self, field: str, change: Change) -> None:
        entries = self._entries.setdefault(field, {})
        for key in change.values:
            entries[key] = [*_outside(change.file, entries.get(key, [])), change]

    def remove(self, change: Change) -> None:
        for field in [*self._whole, *self._entries]:
            self._drop_below(change.file, field)
        self.removals.append(change)

    def errors(self, subject: str, settlement: str) -> Iterator[Diagnostic]:
        """One for each field, with `settlement` as the words that would settle it."""
        for field in dict.fromkeys([*self._whole, *self._entries]):
            for pair in self._disagreements(field):
                first, second = sorted(pair, key=lambda change: change.file.index)
                if not second.file.covers(first.file):
                    yield error(
                        "conflicting-imports",
                        f"two files disagree on `{field}` of {subject}, "
                        "and neither imports the other",
                        second.span,
                        Label(first.span, "the other file says this"),
                        hint=f"settle it with {settlement} in a file that imports both",
                    )
                    break

    def _drop_below(self, file: File, field: str) -> None:
        self._whole[field] = _outside(file, self._whole.get(field, []))
        entries = self._entries.get(field, {})
        standing = {key: _outside(file, changes) for key, changes in entries.items()}
        self._entries[field] = {key: changes for key, changes in standing.items() if changes}

    def _disagreements(self, field: str) -> Iterator[tuple[Change, Change]]:
        whole = self._whole.get(field, [])
        for change in whole:
            yield from ((change, removal) for removal in self.removals)
            if change.values != whole[0].values:
                yield whole[0], change
        for key, changes in self._entries.get(field, {}).items():
            for change in changes:
                yield from ((change, removal) for removal in self.removals)
                for other in (changes[0], *whole):
                    if other.values.get(key) != change.values[key]:
                        yield other, change


def _outside(file: File, changes: list[Change]) -> list[Change]:
    return [change for change in changes if not file.covers(change.file)]
