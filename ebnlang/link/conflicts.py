"""Finds the files whose edits of one part disagree, where no file that imports both settles it."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from ebnlang.link.imports import File
from ebnlang.source.diagnostic import Diagnostic, Label, error
from ebnlang.source.span import Span


class FieldEdit(NamedTuple):
    file: File
    span: Span
    values: Mapping[Hashable, Hashable]  # by the key of each entry


class Conflicts:
    """The edits to one part. Each stands until its own file, or an importer, replaces it."""

    def __init__(self) -> None:
        self.removals: list[FieldEdit] = []
        self._whole: dict[str, list[FieldEdit]] = {}
        self._entries: dict[str, dict[Hashable, list[FieldEdit]]] = {}

    def override(self, field: str, edit: FieldEdit) -> None:
        self._drop_below(edit.file, field)
        self._whole.setdefault(field, []).append(edit)

    def extend(self, field: str, edit: FieldEdit) -> None:
        entries = self._entries.setdefault(field, {})
        for key in edit.values:
            entries[key] = [*_outside(edit.file, entries.get(key, [])), edit]

    def remove(self, edit: FieldEdit) -> None:
        for field in [*self._whole, *self._entries]:
            self._drop_below(edit.file, field)
        self.removals.append(edit)

    def errors(self, subject: str, settlement: str) -> Iterator[Diagnostic]:
        """One for each field, with `settlement` as the words that would settle it."""
        for field in dict.fromkeys([*self._whole, *self._entries]):
            for pair in self._disagreements(field):
                first, second = sorted(pair, key=lambda edit: edit.file.index)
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
        standing = {key: _outside(file, edits) for key, edits in entries.items()}
        self._entries[field] = {key: edits for key, edits in standing.items() if edits}

    def _disagreements(self, field: str) -> Iterator[tuple[FieldEdit, FieldEdit]]:
        whole = self._whole.get(field, [])
        for edit in whole:
            yield from ((edit, removal) for removal in self.removals)
            if edit.values != whole[0].values:
                yield whole[0], edit
        for key, edits in self._entries.get(field, {}).items():
            for edit in edits:
                yield from ((edit, removal) for removal in self.removals)
                for other in (edits[0], *whole):
                    if other.values.get(key) != edit.values[key]:
                        yield other, edit


def _outside(file: File, edits: list[FieldEdit]) -> list[FieldEdit]:
    return [edit for edit in edits if not file.covers(edit.file)]
