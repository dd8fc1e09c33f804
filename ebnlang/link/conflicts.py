"""Who said what about one part, to find files that disagree with nothing above to settle it."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from ebnlang.link.imports import File
from ebnlang.source.diagnostic import Diagnostic, Label, error
from ebnlang.source.span import Span


class Claim(NamedTuple):
    file: File
    span: Span
    values: Mapping[Hashable, Hashable]  # by the key of each entry


class Claims:
    """A claim stands until its own file, or one above, makes another that covers it."""

    def __init__(self) -> None:
        self.removals: list[Claim] = []
        self._whole: dict[str, list[Claim]] = {}
        self._entries: dict[str, dict[Hashable, list[Claim]]] = {}

    def override(self, field: str, claim: Claim) -> None:
        self._drop_below(claim.file, field)
        self._whole.setdefault(field, []).append(claim)

    def extend(self, field: str, claim: Claim) -> None:
        entries = self._entries.setdefault(field, {})
        for key in claim.values:
            entries[key] = [*_outside(claim.file, entries.get(key, [])), claim]

    def remove(self, claim: Claim) -> None:
        for field in [*self._whole, *self._entries]:
            self._drop_below(claim.file, field)
        self.removals.append(claim)

    def disputes(self, subject: str, settlement: str) -> Iterator[Diagnostic]:
        """One for each field, with `settlement` as the words that would settle it."""
        for field in dict.fromkeys([*self._whole, *self._entries]):
            for pair in self._disagreements(field):
                first, second = sorted(pair, key=lambda claim: claim.file.index)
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
        standing = {key: _outside(file, claims) for key, claims in entries.items()}
        self._entries[field] = {key: claims for key, claims in standing.items() if claims}

    def _disagreements(self, field: str) -> Iterator[tuple[Claim, Claim]]:
        whole = self._whole.get(field, [])
        for claim in whole:
            yield from ((claim, removal) for removal in self.removals)
            if claim.values != whole[0].values:
                yield whole[0], claim
        for key, claims in self._entries.get(field, {}).items():
            for claim in claims:
                yield from ((claim, removal) for removal in self.removals)
                for other in (claims[0], *whole):
                    if other.values.get(key) != claim.values[key]:
                        yield other, claim


def _outside(file: File, claims: list[Claim]) -> list[Claim]:
    return [claim for claim in claims if not file.covers(claim.file)]
