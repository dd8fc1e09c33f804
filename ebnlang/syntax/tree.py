"""The tree that every front end yields, with the span of each part, and the names in it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ebnlang.source.diagnostic import Diagnostic
from ebnlang.source.span import Source, Span
from ebnlang.syntax.fields import ACTION, NAMING, PARAMETER_NAME, FieldSpec, Kind, Namespace
from ebnlang.syntax.terms import number_name


class Word(NamedTuple):
    text: str  # without its quotes, in NFC
    key: str  # folded, for comparing
    span: Span


class Number(NamedTuple):
    value: float
    span: Span


class Relation(NamedTuple):
    """What follows a measure: the `>= 3` of a comparison, or the `+= 1` of a change."""

    operator: str
    number: Number

    def __str__(self) -> str:
        return f"{self.operator} {number_name(self.number.value)}"

    @property
    def is_change(self) -> bool:
        return self.operator in ("+=", "-=")


class Entry(NamedTuple):
    """A name in a field, with what belongs to it, as in `Not LowAmmo 0.3`.

    In a point of `through`, the name is the measure's value.
    """

    span: Span
    name: Word
    number: Number | None = None
    negated: bool = False
    conjoined: bool = False  # written after And
    relation: Relation | None = None

    @property
    def opposite(self) -> "Entry":
        return self._replace(negated=not self.negated)

    @property
    def literal_span(self) -> Span:
        last = self.relation.number if self.relation else self.name
        return Span(self.span.source, self.span.start, last.span.end)

    @property
    def proposition_key(self) -> str:
        return f"{self.name.key} {self.relation}" if self.relation else self.name.key

    @property
    def literal_key(self) -> str:
        return f"not {self.proposition_key}" if self.negated else self.proposition_key

    @property
    def literal_text(self) -> str:
        text = f"{self.name.text} {self.relation}" if self.relation else self.name.text
        return f"Not {text}" if self.negated else text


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
        """The span of the keyword and all that follows it."""
        return self.span._replace(end=self.value.span.end) if self.value else self.span


class Verb(StrEnum):
    OVERRIDE = "Override"
    EXTEND = "Extend"
    REMOVE = "Remove"


class Definition(NamedTuple):
    """A block that defines a module, goal, resource, sensor or mood."""

    kind: Kind
    fields: tuple[Field, ...]
    head: Span  # of the opening words, as in every block
    span: Span
    in_loop: bool = False


class Edit(NamedTuple):
    """An Override, Extend or Remove. A removal has only the field that names it."""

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


class RuleBlock(NamedTuple):
    fields: tuple[Field, ...]
    head: Span
    span: Span
    kind: Kind = Kind.RULE


Block = Definition | Edit | ParametersBlock | ScenarioBlock | RuleBlock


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


class Variable(NamedTuple):
    word: Word  # where the For names it
    uses: tuple[Span, ...]
    values: tuple[str, ...]  # all that it stands for, each once


class ForBlock(NamedTuple):
    """What is left of a For. Its blocks are among the tree's, once for each round."""

    variables: tuple[Variable, ...]
    head: Span  # up to its last value
    span: Span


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
    loops: tuple[ForBlock, ...] = ()  # in the order in which they open

    @cached_property
    def written_blocks(self) -> Sequence[Block]:
        """The blocks in the order of the text. Of a For, only its first round."""
        if not self.loops:
            return self.blocks
        first = {block.span.start: block for block in reversed(self.blocks)}
        return [first[start] for start in sorted(first)]

    def loop_at(self, span: Span) -> ForBlock | None:
        """The outermost For that holds this place."""
        index = bisect_right(self._outermost, span.start, key=lambda loop: loop.span.start)
        loop = self._outermost[index - 1] if index else None
        return loop if loop and span.start < loop.span.end else None

    def holds_a_variable(self, span: Span) -> bool:
        return bisect_left(self._uses, span.start) < bisect_left(self._uses, span.end)

    @cached_property
    def _outermost(self) -> list[ForBlock]:
        found: list[ForBlock] = []
        for loop in self.loops:
            if not found or loop.span.start >= found[-1].span.end:
                found.append(loop)
        return found

    @cached_property
    def _uses(self) -> list[int]:
        variables = (each for loop in self.loops for each in loop.variables)
        return sorted(use.start for each in variables for use in each.uses)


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

    @property
    def is_measure(self) -> bool:
        return self.spec.is_measure or self.entry.relation is not None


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
