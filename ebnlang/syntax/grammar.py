"""The Lark parser for grammar/ebn.lark, which builds the tree as it goes, and its terminals."""

import re
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from lark import Lark, Transformer
from lark.lexer import PatternStr

from ebnlang.source.bundled import bundled_folder
from ebnlang.source.files import cache_folder
from ebnlang.source.span import Source, Span
from ebnlang.syntax.fields import FIELDS, NAMING, SPECS, Kind
from ebnlang.syntax.tree import (
    Definition,
    Edit,
    Entry,
    Field,
    Number,
    ParametersBlock,
    ScenarioBlock,
    Setting,
    Verb,
    Word,
)

# Types of token. A keyword's is the keyword in capitals.
KINDS = {kind.upper(): kind for kind in Kind}
EDITS = {verb.upper(): verb for verb in Verb}
OPENERS = frozenset({*KINDS, *EDITS, "IMPORT"})
CLOSERS = frozenset(f"END{kind}" for kind in KINDS)
FIELD_WORDS = frozenset(spec.keyword.upper() for spec in SPECS)
CONNECTIVES = frozenset({"NOT", "AND", "OR"})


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
    """Has a method for each rule. A field stays a list until its block says which kind it is of."""

    def number(self, tokens: list[Token]) -> Number:
        return Number(tokens[0].value, tokens[0].span)

    def entry(self, tokens: list[Token]) -> Entry:
        first, last = tokens[0], tokens[-1]
        negated = first.type == "NOT"
        _, (text, key), source, start, end = tokens[negated]
        word = Word(text, key, Span(source, start, end))
        number = Number(last.value, last.span) if last.type == "NUMBER" else None
        return Entry(Span(source, first.start, last.end), word, number, negated)

    def field(self, parts: list[Any]) -> list[Any]:
        return parts

    def part(self, parts: list[Any]) -> Definition | Edit:
        if verb := EDITS.get(parts[0].type):
            kind = KINDS[parts[1].type]
            head, whole = _span(parts[0], parts[1]), _span(parts[0], parts[-1])
            return Edit(verb, kind, _fields(kind, parts[2:-1]), head, whole)
        kind = KINDS[parts[0].type]
        return Definition(
            kind, _fields(kind, parts[1:-1]), parts[0].span, _span(parts[0], parts[-1])
        )

    def remove(self, parts: list[Any]) -> Edit:
        verb, kind_word, entry = parts
        kind, head = KINDS[kind_word.type], _span(verb, kind_word)
        field = Field(NAMING[kind][0], head, (entry,))
        return Edit(Verb.REMOVE, kind, (field,), head, _span(verb, entry.span))

    def parameter(self, parts: list[Any]) -> Setting:
        _, name, _, value = parts
        return Setting(name, value)

    def parameters(self, parts: list[Any]) -> ParametersBlock:
        return ParametersBlock(tuple(parts[1:-1]), parts[0].span, _span(parts[0], parts[-1]))

    def scenario(self, parts: list[Any]) -> ScenarioBlock:
        steps = _fields(Kind.SCENARIO, parts[1:-1])
        return ScenarioBlock(steps, parts[0].span, _span(parts[0], parts[-1]))


def _span(first: Token, last: Token | Span) -> Span:
    return Span(first.source, first.start, last.end)


def _fields(kind: Kind, written: list[list[Any]]) -> tuple[Field, ...]:
    fields = []
    for keyword, *parts in written:
        entries, number, conjoined = [], None, False
        for part in parts:
            if isinstance(part, Entry):
                entries.append(part._replace(conjoined=True) if conjoined else part)
            elif isinstance(part, Number):
                number = part
            conjoined = isinstance(part, Token) and part.type == "AND"
        fields.append(Field(FIELDS[kind][keyword.value], keyword.span, tuple(entries), number))
    return tuple(fields)


@cache
def block_parser() -> Lark:
    grammar = (bundled_folder("grammar") / "ebn.lark").read_text(encoding="utf-8")
    # Building the parser is a tenth of a small lint. Lark builds it again if the file is damaged.
    folder = cache_folder("parsers")
    kept = str(folder / sha256(grammar.encode()).hexdigest()[:16]) if folder else False
    return Lark(grammar, parser="lalr", lexer="basic", transformer=_TreeBuilder(), cache=kept)


@cache
def keywords(reserved: bool = True) -> dict[str, str]:
    """The proper spelling of each reserved word, or else each soft keyword, by its lower case."""
    meant = {spec.synonym: spec.keyword for spec in SPECS}
    return {
        terminal.pattern.value.lower(): meant.get(terminal.pattern.value, terminal.pattern.value)
        for terminal in block_parser().terminals
        if isinstance(terminal.pattern, PatternStr) and (terminal.priority >= 0) == reserved
    }


def terminal_pattern(name: str) -> str:
    return block_parser().get_terminal(name).pattern.to_regexp()


def is_terminal(name: str, text: str) -> bool:
    return re.fullmatch(terminal_pattern(name), text) is not None


def written(name: str) -> str:
    """A name as it must stand in a file: in quotes, if it is a reserved word or a term."""
    return f'"{name}"' if name.lower() in keywords() or not name.isidentifier() else name
