"""The tree that every front end yields, with the span of each part, and the names in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ebnlang.source.diagnostic import Diagnostic
from ebnlang.source.span import Source, Span
from ebnlang.syntax.fields import ACTION, NAMING, PARAMETER_NAME, FieldSpec, Kind, Namespace


class Word(NamedTuple):
    text: str  # without its quotes, in NFC
    key: str  # folded, for comparing
    span: Span


class Number(NamedTuple):
    value: float
    span: Span


class Entry(NamedTuple):
    """A name in a field, with what belongs to it, as in `Not LowAmmo 0.3`."""

    span: Span
    name: Word
    number: Number | None = None
    negated: bool = False
    conjoined: bool = False  # written after And

    @property
    def opposite(self) -> "Entry":
        return self._replace(negated=not self.negated)

    @property
    def literal_span(self) -> Span:
        return Span(self.span.source, self.span.start, self.name.span.end)

    @property
    def literal_key(self) -> str:
        return f"not {self.name.key}" if self.negated else self.name.key

    @property
    def literal_text(self) -> str:
        return f"Not {self.name.text}" if self.negated else self.name.text


class Field(NamedTuple):
    """It holds entries, or a lone number, or nothing."""

    spec: FieldSpec
    span: Span  # of the keyword
    entries: tuple[Entry, ...] = ()
    number: Number | None = None

    @property
    def value(self) -> Entry | Number | None:
        """The last thing in it, which is the only one unless it is a list."""
        return self.entries[-1] if self.entries else self.number

    @property
    def whole_span(self) -> Span:
        """Of the keyword and all that it holds."""
        return self.span._replace(end=self.value.span.end) if self.value else self.span


class Verb(StrEnum):
    OVERRIDE = "Override"
    EXTEND = "Extend"
    REMOVE = "Remove"


class Definition(NamedTuple):
    """Of a module, goal, resource, sensor or mood."""

    kind: Kind
    fields: tuple[Field, ...]
    head: Span  # of the opening words, as in every block
    span: Span


class Edit(NamedTuple):
    """Of one of those. A removal has only the field that names it."""

    verb: Verb
    kind: Kind
    fields: tuple[Field, ...]
    head: Span
    span: Span


class Setting(NamedTuple):
    name: Entry
    value: Entry | Number


class ParametersBlock(NamedTuple):
    settings: tuple[Setting, ...]
    head: Span
    span: Span
    kind: Kind = Kind.PARAMETERS


class ScenarioBlock(NamedTuple):
    fields: tuple[Field, ...]  # its steps in order, with its name anywhere among them
    head: Span
    span: Span
    kind: Kind = Kind.SCENARIO


Block = Definition | Edit | ParametersBlock | ScenarioBlock


def naming_field(block: Block) -> Field | None:
    """The field that says what the block defines or edits."""
    fields: Sequence[Field] = () if isinstance(block, ParametersBlock) else block.fields
    for spec in NAMING[block.kind]:
        for field in fields:
            if field.spec is spec and field.entries:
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


class Occurrence(NamedTuple):
    """A place where a tree mentions a name."""

    namespace: Namespace
    entry: Entry
    spec: FieldSpec  # of the field that it stands in
    names_block: bool = False  # it is the name of the block that it stands in
    defines: bool = False  # and that block is no edit

    @property
    def word(self) -> Word:
        return self.entry.name


def occurrences(tree: Tree) -> Iterator[Occurrence]:
    for block in tree.blocks:
        yield from occurrences_in(block)


def occurrences_in(block: Block) -> Iterator[Occurrence]:
    """In the order of the text. An action that also names its module occurs in both namespaces."""
    if isinstance(block, ParametersBlock):
        for entry, _ in block.settings:
            yield Occurrence(Namespace.PARAMETER, entry, PARAMETER_NAME)
        return
    naming = naming_field(block)
    for field in block.fields:
        spec, names = field.spec, field is naming
        defines = names and not isinstance(block, Edit)
        for entry in field.entries:
            if spec.namespace:
                yield Occurrence(spec.namespace, entry, spec, names, defines)
            if names and spec is ACTION:
                yield Occurrence(Namespace.MODULE, entry, spec, names, defines)
