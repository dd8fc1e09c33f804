"""The Lark parser for grammar/ebn.lark, which builds the tree as it goes, and its terminals."""

import io
import re
import sys
from functools import cache
from typing import Any, NamedTuple

import lark
from lark import Lark, Transformer, UnexpectedToken
from lark.lexer import PatternStr

from ebnlang.source.bundled import bundled_folder
from ebnlang.source.cache import CacheEntry, cache_folder
from ebnlang.source.span import Source, Span
from ebnlang.syntax.fields import FIELDS, NAMING, SPECS, Kind
from ebnlang.syntax.terms import fault_in, is_number, normalised, number_name, number_spelling
from ebnlang.syntax.tree import (
    Definition,
    Edit,
    Entry,
    Field,
    Number,
    ParametersBlock,
    Relation,
    RuleBlock,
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
OPERATORS = frozenset({"COMPARE", "CHANGE"})
# Soft keywords that end a list inside a Rule.
RULE_WORDS = frozenset({"within", "endRule"})


class Token(NamedTuple):
    """Lighter than Lark's Token, and enough for its parser, which reads only the type."""

    type: str
    value: Any  # a keyword's spelling, a float, a path, an operator, or a word's text and key
    source: Source
    start: int
    end: int

    @property
    def span(self) -> Span:
        return Span(self.source, self.start, self.end)

    @property
    def word(self) -> Word:
        return Word(self.value[0], self.value[1], self.span)

    @property
    def key(self) -> str:
        """A word's folded name."""
        key: str = self.value[1]
        return key

    @property
    def name(self) -> str:
        """A word or a number, as it would stand in a term."""
        if self.type == "WORD":
            return str(self.value[0])
        text = number_spelling(self.span.text)
        return text if is_number(text) else number_name(self.value)  # else it was a variable


class _TreeBuilder(Transformer[Any, Any]):
    """Has a method for each rule. A field stays a list until its block says which kind it is of."""

    def number(self, tokens: list[Token]) -> Number:
        return Number(tokens[0].value, tokens[0].span)

    def entry(self, tokens: list[Token]) -> Entry:
        first, last = tokens[0], tokens[-1]
        negated = first.type == "NOT"
        _, (text, key), source, start, end = tokens[negated]
        word = Word(text, key, Span(source, start, end))
        rest, relation = tokens[negated + 1 :], None
        if len(rest) > 1:
            relation = Relation(rest[0].value, self.number(rest[1:]))
        number = self.number(rest[-1:]) if len(rest) % 2 else None
        return Entry(Span(source, first.start, last.end), word, number, negated, False, relation)

    def point(self, tokens: list[Token]) -> Entry:
        at = number_name(tokens[0].value)
        return Entry(_span(*tokens), Word(at, at, tokens[0].span), self.number(tokens[1:]))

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

    def rule(self, parts: list[Any]) -> RuleBlock:
        return RuleBlock(_fields(Kind.RULE, parts[1:-1]), parts[0].span, _span(parts[0], parts[-1]))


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
    # Building the parser is a tenth of a small lint. Lark's own cache does not notice all damage.
    versions = lark.__version__, sys.implementation.cache_tag
    entry = CacheEntry(cache_folder("parsers"), f"{versions} {grammar}".encode())
    if parser := entry.load(_saved_parser):
        return parser
    parser = Lark(grammar, parser="lalr", lexer="basic", transformer=_TreeBuilder())
    parser.save(saved := io.BytesIO(), exclude_options=["transformer"])
    entry.store(saved.getvalue())
    return parser


def _saved_parser(saved: bytes) -> Lark:
    """Lark.load, but with our transformer."""
    return Lark.__new__(Lark)._load(io.BytesIO(saved), transformer=_TreeBuilder())


@cache
def keywords() -> dict[str, str]:
    """The proper spelling of each reserved word, by its lower case."""
    return _spellings(reserved=True)


@cache
def soft_keywords() -> dict[str, str]:
    """The same for the words that are keywords only where a name could not stand."""
    return _spellings(reserved=False)


def _spellings(reserved: bool) -> dict[str, str]:
    meant = {spec.synonym: spec.keyword for spec in SPECS}
    return {
        terminal.pattern.value.lower(): meant.get(terminal.pattern.value, terminal.pattern.value)
        for terminal in block_parser().terminals
        if isinstance(terminal.pattern, PatternStr) and (terminal.priority >= 0) == reserved
    }


def soft_keyword(word: Span) -> str | None:
    """The keyword that this word can be, in the right place. One in quotes is always a name."""
    return soft_keywords().get(word.text.lower())


def feed(tokens: list[Token]) -> tuple[Any, int]:
    """A parser that has taken as many of a block's tokens as fit, and how many those are.

    A word that fits only as a soft keyword is replaced by that keyword, in `tokens` too.
    """
    parser: Any = block_parser().parse_interactive("")
    take = parser.parser_state.feed_token
    for index, token in enumerate(tokens):
        try:
            take(token)
        except UnexpectedToken:
            keyword = soft_keyword(token.span)
            if not keyword or keyword.upper() not in parser.accepts():
                return parser, index
            tokens[index] = token._replace(type=keyword.upper(), value=keyword)
            take(tokens[index])
    return parser, len(tokens)


def terminal_pattern(name: str) -> str:
    return block_parser().get_terminal(name).pattern.to_regexp()


def is_terminal(name: str, text: str) -> bool:
    return re.fullmatch(terminal_pattern(name), text) is not None


def written(name: str) -> str:
    """A name as it must stand in a file: in quotes, if it would not be read back without."""
    if name.isidentifier():
        return f'"{name}"' if name.lower() in keywords() else name
    term = name.replace(",", ", ")
    is_read_back = is_terminal("WORD", term) and not fault_in(term) and normalised(term) == name
    return term if is_read_back else f'"{name}"'


def written_literal(literal: str) -> str:
    """The same for a literal, which may be a comparison."""
    words = literal.split(" ")
    place = 1 - len(words) % 2  # after any Not
    return " ".join([*words[:place], written(words[place]), *words[place + 1 :]])
