"""From text to tokens, counting as it goes so that a file past a limit is refused quickly."""

import math
import re
import unicodedata
from array import array
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import repeat
from typing import Any

from ebnlang.source import limits
from ebnlang.source.limits import Budget
from ebnlang.source.names import fold, is_name
from ebnlang.source.span import Source, Span
from ebnlang.syntax.grammar import EDITS, Token, keywords, terminal_pattern
from ebnlang.syntax.tree import Import

DOUBLE_QUOTES = '"“”„'
QUOTES = f"{DOUBLE_QUOTES}'‘’"

# Text is cut at white space first and understood afterwards, so that `60%` or `2Hands` is one
# mistake and not two tokens. A byte order mark counts as space, for files that were joined.
_RUN = rf"(?:[^\s\ufeff,;:\#/{QUOTES}]++|/(?!/))"
_PIECE = re.compile(
    rf"""(?:\#|//)[^\r\n]*
       | [+-]?[0-9]++,[0-9]{_RUN}*+
       | {_RUN}++
       | ["“”„][^"“”„\r\n]*+["“”]
       | ['‘’][^'‘’\r\n]*+['‘’]
       | [:{QUOTES}]""",
    re.VERBOSE,
)
_LITERAL_FIELDS = frozenset({"PRECONDITION", "EFFECTS", "CONDITION", "CONTEXT", "WHEN", "STRENGTH"})
_CONNECTIVES = frozenset({"NOT", "AND", "OR"})
_COUNTED_BLOCKS = {"MODULE": limits.MODULES, "GOAL": limits.GOALS}
_NOT_KEYWORDS = frozenset({"WORD", "NUMBER", "PATH", "BUNDLED", "BAD", ""})


@dataclass
class Scan:
    source: Source
    comments: list[Span] = field(default_factory=list)
    imports: list[Import] = field(default_factory=list)
    # Three columns, with a row for each token.
    types: list[str] = field(default_factory=list)
    values: list[Any] = field(default_factory=list)
    places: "array[int]" = field(default_factory=lambda: array("L"))  # a start, then an end

    @cached_property
    def tokens(self) -> list[Token]:
        """These take much more memory, so they wait until all files are within limits."""
        starts, ends = self.places[::2], self.places[1::2]
        rows = zip(self.types, self.values, repeat(self.source), starts, ends)
        return list(map(partial(tuple.__new__, Token), rows))  # quicker than Token._make


def scan(source: Source, budget: Budget) -> Scan:
    """A piece that is no token becomes one of type BAD, for the parser to stumble on."""
    found = Scan(source)
    types, values, places = found.types, found.values, found.places  # this loop sets the pace
    meanings: dict[str, tuple[str, Any]] = {}
    words, most_words = 0, budget.left(limits.WORDS)
    literals, most_literals = 0, budget.left(limits.LITERALS)
    previous, in_literals = "", False
    for match in _PIECE.finditer(source.text):
        piece = match[0]
        kind, value = meanings.get(piece) or meanings.setdefault(piece, _meaning(piece))
        if kind == "COMMENT":
            found.comments.append(Span(source, *match.span()))
            continue
        if (words := words + 1) > most_words:
            budget.spend(limits.WORDS, words, Span(source, *match.span()))
        if piece == ":" and previous not in _NOT_KEYWORDS:
            continue
        if previous == "IMPORT":
            kind, value = _import_target(piece, kind, value)
            if kind in ("PATH", "BUNDLED"):
                found.imports.append(Import(value, kind == "BUNDLED", Span(source, *match.span())))
        elif previous == "VALUE" and kind not in _NOT_KEYWORDS:
            kind, value = "WORD", (piece, fold(piece))
        types.append(kind)
        values.append(value)
        places.extend(match.span())
        if kind == "WORD":
            literals += in_literals
            if literals > most_literals:
                budget.spend(limits.LITERALS, literals, Span(source, *match.span()))
        elif kind not in _NOT_KEYWORDS and kind not in _CONNECTIVES:
            in_literals = kind in _LITERAL_FIELDS
            if kind in _COUNTED_BLOCKS and previous not in EDITS:
                budget.spend(_COUNTED_BLOCKS[kind], 1, Span(source, *match.span()))
        previous = kind
    budget.spend(limits.WORDS, words, Span(source, 0, 0))
    budget.spend(limits.LITERALS, literals, Span(source, 0, 0))
    return found


def is_quoted(piece: str) -> bool:
    return len(piece) > 1 and piece[0] in QUOTES


def looks_like_number(piece: str) -> bool:
    return re.fullmatch(terminal_pattern("NUMBER"), piece) is not None


def _meaning(piece: str) -> tuple[str, Any]:
    if piece.isascii() and piece.isidentifier():
        keyword = keywords().get(key := piece.lower())
        return (keyword.upper(), keyword) if keyword else ("WORD", (piece, key))
    name = unicodedata.normalize("NFC", piece[1:-1] if is_quoted(piece) else piece)
    if name.isidentifier() or (is_quoted(piece) and is_name(name)):
        return "WORD", (name, fold(name))
    if piece.startswith(("#", "//")):
        return "COMMENT", None
    if looks_like_number(piece) and math.isfinite(number := float(piece.replace(",", "."))):
        return "NUMBER", number
    return "BAD", None


def _import_target(piece: str, kind: str, value: Any) -> tuple[str, Any]:
    if is_quoted(piece):
        return "PATH", piece[1:-1].replace("\\", "/")
    if kind in ("WORD", "BAD") and re.fullmatch(terminal_pattern("BUNDLED"), piece):
        return "BUNDLED", piece
    return kind, value
