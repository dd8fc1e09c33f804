"""From text to tokens, counting as it goes so that a file past a limit is refused quickly.

The tokens are the terminals of grammar/ebn.lark, tried in order of priority as Lark's lexer does.
That lexer makes an object for every token and space, which is too slow for refusing a huge file.
"""

import math
import re
import unicodedata
from array import array
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from itertools import repeat
from typing import Any

from lark.lexer import PatternRE

from ebnlang.source import limits
from ebnlang.source.limits import Budget, Limit
from ebnlang.source.names import fold, is_name
from ebnlang.source.span import Source, Span
from ebnlang.syntax.fields import SPECS, Namespace
from ebnlang.syntax.grammar import (
    CONNECTIVES,
    EDITS,
    OPERATORS,
    Token,
    block_parser,
    is_terminal,
    keywords,
    soft_keyword,
    terminal_pattern,
)
from ebnlang.syntax.recovery import split_into_blocks
from ebnlang.syntax.terms import argument_places, fault_in, is_number, normalised
from ebnlang.syntax.tree import Import

_IMPORT_TARGETS = ("PATH", "BUNDLED")
_NOT_KEYWORDS = frozenset({"WORD", "NUMBER", "ROW", "STRAY", "", *OPERATORS, *_IMPORT_TARGETS})
_COUNTED_BLOCKS = {"MODULE": limits.MODULES, "GOAL": limits.GOALS}
_LITERAL_FIELDS = frozenset(
    spec.keyword.upper()
    for spec in SPECS
    if spec.takes_not and spec.namespace is Namespace.PROPOSITION
)


@dataclass
class Scan:
    source: Source
    comments: list[Span] = field(default_factory=list)
    imports: list[Import] = field(default_factory=list)
    # Three columns, with a row for each token.
    types: list[str] = field(default_factory=list)
    values: list[Any] = field(default_factory=list)
    places: "array[int]" = field(default_factory=lambda: array("L"))  # a start, then an end
    # Where each module, goal and literal starts, so that a For can count its own.
    counted: dict[Limit, list[int]] = field(default_factory=dict)

    @cached_property
    def blocks(self) -> list[list[Token]]:
        """The tokens of each block. They take much memory, so they wait for the limits to pass."""
        starts, ends = self.places[::2], self.places[1::2]
        rows = zip(self.types, self.values, repeat(self.source), starts, ends)
        tokens = list(map(partial(tuple.__new__, Token), rows))  # quicker than Token._make
        return list(split_into_blocks(tokens))


@cache
def _any_token() -> re.Pattern[str]:
    """A keyword is found as a WORD, and an import's target by its place."""
    groups = "|".join(
        f"(?P<{terminal.name}>{terminal.pattern.to_regexp()})"
        for terminal in sorted(block_parser().terminals, key=lambda each: -each.priority)
        if isinstance(terminal.pattern, PatternRE)
        and terminal.name not in ("SPACE", *_IMPORT_TARGETS)
    )
    # Taking the space after a token saves trying every terminal on it.
    return re.compile(f"(?:{groups})(?:{terminal_pattern('SPACE')})?+")


def scan(source: Source, budget: Budget) -> Scan:
    """Text that is no token becomes one of type STRAY, for the parser to report."""
    found = Scan(source)
    types, values, places = found.types, found.values, found.places  # locals are quicker
    meanings: dict[str, tuple[str, Any]] = {}
    words, most_words = 0, budget.left(limits.WORDS)
    most_literals = budget.left(limits.LITERALS)
    found.counted = {limit: [] for limit in (*_COUNTED_BLOCKS.values(), limits.LITERALS)}
    literals = found.counted[limits.LITERALS]
    previous, in_literals = "", False
    for match in _any_token().finditer(source.text):
        terminal = match.lastgroup or ""
        text, place = match[terminal], match.span(terminal)
        kind, value = meanings.get(text) or meanings.setdefault(text, _meaning(terminal, text))
        if kind == "COMMENT":
            found.comments.append(Span(source, *place))
            continue
        if (words := words + 1) > most_words:
            budget.spend(limits.WORDS, words, Span(source, *place))
        if kind == "COLON":
            if previous == "WORD" and (keyword := soft_keyword(Span(source, *places[-2:]))):
                types[-1], values[-1] = keyword.upper(), keyword
                del literals[len(literals) - in_literals :]
                previous, in_literals = types[-1], types[-1] in _LITERAL_FIELDS
            if previous not in _NOT_KEYWORDS:
                continue
            kind = "STRAY"
        if previous == "IMPORT":
            kind, value = _import_target(text, kind, value)
            if kind in _IMPORT_TARGETS:
                found.imports.append(Import(value, kind == "BUNDLED", Span(source, *place)))
        elif previous == "VALUE" and kind not in _NOT_KEYWORDS:
            kind, value = "WORD", (text, fold(text))
        types.append(kind)
        values.append(value)
        places.extend(place)
        if kind == "WORD":
            if in_literals and previous not in OPERATORS:
                literals.append(place[0])
                if len(literals) > most_literals:
                    budget.spend(limits.LITERALS, len(literals), Span(source, *place))
        elif kind not in _NOT_KEYWORDS and kind not in CONNECTIVES:
            in_literals = kind in _LITERAL_FIELDS
            if kind in _COUNTED_BLOCKS and previous not in EDITS:
                budget.spend(_COUNTED_BLOCKS[kind], 1, Span(source, *place))
                found.counted[_COUNTED_BLOCKS[kind]].append(place[0])
        previous = kind
    budget.spend(limits.WORDS, words, Span(source, 0, 0))
    budget.spend(limits.LITERALS, len(literals), Span(source, 0, 0))
    return found


def cells_of(row: Token) -> list[Token]:
    """Within brackets, a reserved word is a name like any other."""
    text, found = row.span.text, []
    for start, end in argument_places(text):
        name = normalised(text[start:end])
        kind, value = ("NUMBER", float(name)) if is_number(name) else ("WORD", (name, fold(name)))
        found.append(Token(kind, value, row.source, row.start + start, row.start + end))
    return found


def is_quoted(text: str) -> bool:
    return is_terminal("PATH", text)


def _meaning(kind: str, text: str) -> tuple[str, Any]:
    if kind == "NUMBER":
        number = float(text.replace(",", "."))
        return (kind, number) if math.isfinite(number) else ("STRAY", None)
    if kind == "ROW":
        return ("STRAY" if fault_in(text) else kind), None
    if kind != "WORD":
        return ("STRAY" if kind == "QUOTE" else kind), text if kind in OPERATORS else None
    if text.isascii() and text.isidentifier():
        keyword = keywords().get(key := text.lower())
        return (keyword.upper(), keyword) if keyword else (kind, (text, key))
    quoted = not text.isidentifier() and is_quoted(text)
    if "(" in text and not quoted:
        is_term = not fault_in(text) and is_name(name := normalised(text))
        return (kind, (name, fold(name))) if is_term else ("STRAY", None)
    name = unicodedata.normalize("NFC", text[1:-1] if quoted else text)
    is_valid = is_name(name) if quoted else name.isidentifier()
    return (kind, (name, fold(name))) if is_valid else ("STRAY", None)


def _import_target(text: str, kind: str, value: Any) -> tuple[str, Any]:
    if is_quoted(text):
        return "PATH", text[1:-1].replace("\\", "/")
    if kind in ("WORD", "STRAY") and is_terminal("BUNDLED", text):
        return "BUNDLED", text
    return kind, value
