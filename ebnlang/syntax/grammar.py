"""The Lark parser for grammar/ebn.lark, which builds the tree as it goes, and its vocabulary."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Transformer
from lark.lexer import Lexer, PatternStr

from ebnlang.source.bundled import bundled_folder
from ebnlang.source.span import Source, Span
from ebnlang.syntax.tree import Block, Entry, Field, Number, Word

# The fields of each kind of block, in the order in which people write them.
BLOCK_FIELDS = {
    "Module": ("name", "precondition", "action", "effects", "using", "priority"),
    "Goal": ("condition", "strength", "context"),
    "Resource": ("name", "amount"),
    "Sensor": ("name", "input", "trueAt", "falseAt"),
    "Mood": ("name", "when", "set", "strength"),
    "Parameters": ("name", "value"),
    "Scenario": ("name", "given", "after", "expect", "for"),
}
# The kinds that have a name, and that an edit can change.
PART_KINDS = ("Module", "Goal", "Resource", "Sensor", "Mood")
TWINS = {"preconditions": "precondition", "effect": "effects"}

# Types of token: a keyword's is the keyword in capitals.
KINDS = frozenset(kind.upper() for kind in BLOCK_FIELDS)
EDITS = frozenset({"OVERRIDE", "EXTEND", "REMOVE"})
OPENERS = KINDS | EDITS | {"IMPORT"}
CLOSERS = frozenset(f"END{kind}" for kind in KINDS)
FIELD_WORDS = frozenset(field.upper() for fields in BLOCK_FIELDS.values() for field in fields)


class Token(NamedTuple):
    """Lighter than Lark's own, of which the parser reads only the type."""

    type: str
    value: Any  # a keyword's proper spelling, a float, a path, or a word's text and key
    source: Source
    start: int
    end: int

    @property
    def span(self) -> Span:
        return Span(self.source, self.start, self.end)


class _TreeBuilder(Transformer[Any, Any]):
    def entry(self, tokens: list[Token]) -> Entry:
        word = number = None
        for kind, value, source, start, end in tokens:
            if kind == "WORD":
                word = Word(value[0], value[1], Span(source, start, end))
            elif kind == "NUMBER":
                number = Number(value, Span(source, start, end))
        first = tokens[0]
        span = Span(first.source, first.start, tokens[-1].end)
        return Entry(span, word, number, first.type == "NOT")

    def field(self, parts: list[Any]) -> Field:
        entries = []
        conjoined = False
        for part in parts[1:]:
            if isinstance(part, Entry):
                entries.append(part._replace(conjoined=True) if conjoined else part)
            conjoined = isinstance(part, Token) and part.type == "AND"
        return Field(parts[0].value, parts[0].span, tuple(entries))

    def block(self, parts: list[Any]) -> Block:
        first = parts[0]
        edit = first.value if first.type in EDITS else None
        kind, *fields, closer = parts[1:] if edit else parts
        head = Span(first.source, first.start, kind.end)
        return Block(kind.value, edit, tuple(fields), head, head._replace(end=closer.end))

    def remove(self, parts: list[Any]) -> Block:
        edit, kind, entry = parts
        head = Span(edit.source, edit.start, kind.end)
        field = Field(BLOCK_FIELDS[kind.value][0], head, (entry,))
        return Block(kind.value, edit.value, (field,), head, head._replace(end=entry.span.end))


class _FedByHand(Lexer):
    """Tokens come from the scanner, so Lark need not spend time building a lexer."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *arguments: object) -> Iterator[Any]:
        return iter(())


@cache
def block_parser() -> Lark:
    grammar = (bundled_folder("grammar") / "ebn.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer=_FedByHand, transformer=_TreeBuilder())


@cache
def keywords() -> dict[str, str]:
    """The proper spelling of each reserved word, by its lower case."""
    patterns = [terminal.pattern for terminal in block_parser().terminals]
    words = [pattern.value for pattern in patterns if isinstance(pattern, PatternStr)]
    return {word.lower(): word for word in words} | TWINS


def terminal_pattern(name: str) -> str:
    return block_parser().get_terminal(name).pattern.to_regexp()


def written(name: str) -> str:
    """A name as it must stand in a file: in quotes, if it is a reserved word or a term."""
    return f'"{name}"' if name.lower() in keywords() or not name.isidentifier() else name
