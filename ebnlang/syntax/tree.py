"""What one file says, with the span of every part. Every front end yields this tree."""

from dataclasses import dataclass
from typing import NamedTuple

from ebnlang.source.diagnostic import Diagnostic
from ebnlang.source.span import Source, Span


class Word(NamedTuple):
    text: str  # without its quotes, in NFC
    key: str  # folded, for comparing
    span: Span


class Number(NamedTuple):
    value: float
    span: Span


class Entry(NamedTuple):
    """One item of a field: a name, a number or both, as in `Not LowAmmo 0.3`."""

    span: Span
    word: Word | None = None
    number: Number | None = None
    negated: bool = False
    conjoined: bool = False  # written after And

    @property
    def name(self) -> Word:
        assert self.word is not None, "the grammar puts a name here"
        return self.word

    @property
    def opposite(self) -> "Entry":
        return self._replace(negated=not self.negated)

    @property
    def literal_span(self) -> Span:
        return Span(self.span.source, self.span.start, self.name.span.end)

    @property
    def literal_key(self) -> str:
        return f"not {self.name.key}" if self.negated else self.name.key


class Field(NamedTuple):
    keyword: str  # as the grammar spells it: "precondition", "trueAt"
    span: Span  # of the keyword
    entries: tuple[Entry, ...]

    @property
    def whole_span(self) -> Span:
        """Of the keyword and its entries."""
        return self.span._replace(end=self.entries[-1].span.end) if self.entries else self.span


class Block(NamedTuple):
    """A Parameters block's fields alternate `name` and `value`. A Scenario's are its steps."""

    kind: str  # "Module", "Goal", "Resource", "Sensor", "Mood", "Parameters" or "Scenario"
    edit: str | None  # "Override", "Extend" or "Remove"; None for a definition
    fields: tuple[Field, ...]
    head: Span  # of the opening words
    span: Span

    @property
    def naming_field(self) -> Field | None:
        """The field that says which part this block defines or edits."""
        if self.kind == "Parameters":
            return None
        for keyword in ("name", "condition", "action"):
            for field in self.fields:
                if field.keyword == keyword and field.entries:
                    return field
        return None


class Import(NamedTuple):
    target: str
    bundled: bool
    span: Span  # of the target


class BrokenBlock(NamedTuple):
    """Text that could not be parsed. It may have been meant to define any name in it."""

    span: Span
    keys: frozenset[str]


@dataclass(frozen=True, eq=False)
class Tree:
    source: Source
    imports: tuple[Import, ...] = ()
    blocks: tuple[Block, ...] = ()
    comments: tuple[Span, ...] = ()
    broken: tuple[BrokenBlock, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    complete: bool = True  # false when an import or the rest of the file could not be parsed
    beliefs: tuple[Entry, ...] | None = None  # those stated at the start; None but for a .bdi file
