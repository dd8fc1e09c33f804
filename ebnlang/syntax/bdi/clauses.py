"""From the text of a .bdi file to its clauses, with one error for each that is broken."""

import math
import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedToken

from ebnlang.source import limits
from ebnlang.source.bundled import bundled_folder
from ebnlang.source.diagnostic import CompileError, Diagnostic, error
from ebnlang.source.limits import Budget, past_limit
from ebnlang.source.names import fold
from ebnlang.source.span import Source, Span
from ebnlang.syntax.bdi.errors import syntax_error
from ebnlang.syntax.parser import MOST_SYNTAX_ERRORS
from ebnlang.syntax.tree import Entry, Word

_UNCLOSED_COMMENT = r"/\*[\s\S]*"
_COUNTED = {limits.LITERALS: r"\b(?i:bel|des|act)\b", limits.WORDS: r"\w+|\S"}


class Clause(NamedTuple):
    kind: str  # "identity", "bel", "des" or "act"
    subject: Entry  # the agent, or what is believed, desired or done
    agents: tuple[Word, ...]  # the first argument, wherever there is one
    span: Span
    priority: float = 1.0
    conditions: tuple[Entry, ...] = ()
    effects: tuple[Entry, ...] = ()


@dataclass
class Reading:
    clauses: list[Clause] = field(default_factory=list)
    comments: list[Span] = field(default_factory=list)
    errors: list[Diagnostic] = field(default_factory=list)


class _Token(NamedTuple):
    """A token that knows its file."""

    type: str
    span: Span


def word_at(text: str, span: Span) -> Word:
    text = unicodedata.normalize("NFC", text)
    return Word(text, fold(text), span)


class _Builder(Transformer[Any, Any]):
    """A belief is built as a clause of its own, wherever it stands."""

    def term(self, parts: list[Any]) -> Entry:
        text = "".join(p.name.text if isinstance(p, Entry) else p.span.text for p in parts)
        span = parts[0].span._replace(end=parts[-1].span.end)
        if len(text) > limits.TERM_LENGTH.most:
            raise CompileError([past_limit(limits.TERM_LENGTH, span)])
        return Entry(span, word_at(text, span))

    def denied(self, parts: list[Any]) -> Entry:
        entry: Entry = parts[1]
        return entry.opposite

    def denied_belief(self, parts: list[Any]) -> Clause:
        belief: Clause = parts[1]
        return belief._replace(subject=belief.subject.opposite)

    def bracketed(self, parts: list[Any]) -> Any:
        return parts[0]

    clause = bracketed

    def priority(self, parts: list[_Token]) -> float:
        return float(parts[0].span.text)

    def qualifiers(self, parts: list[Any]) -> float:
        return next((part for part in parts if isinstance(part, float)), 1.0)

    def beliefs(self, parts: list[Clause]) -> list[Clause]:
        return parts

    def conditions(self, parts: list[list[Clause]]) -> list[Clause]:
        return parts[0] if parts else []

    def identity(self, parts: list[Any]) -> Clause:
        return _clause(parts[0], parts[1], self.term(parts[1:]))

    def belief(self, parts: list[Any]) -> Clause:
        return _clause(*parts[:3])

    def desire(self, parts: list[Any]) -> Clause:
        return self.act([*parts[:4], [], parts[4]])

    def act(self, parts: list[Any]) -> Clause:
        head, (priority, effects, conditions) = _clause(*parts[:3]), parts[3:]
        return head._replace(
            agents=(*head.agents, *(each.agents[0] for each in effects + conditions)),
            priority=priority,
            conditions=tuple(each.subject for each in conditions),
            effects=tuple(each.subject for each in effects),
        )


def _clause(keyword: _Token, agent: _Token, subject: Entry) -> Clause:
    agents = (word_at(agent.span.text, agent.span),)
    return Clause(keyword.type.lower(), subject, agents, keyword.span)


@cache
def _parser() -> Lark:
    grammar = (bundled_folder("grammar") / "bdi.lark").read_text(encoding="utf-8")
    return Lark(grammar, start="clause", parser="lalr", lexer="basic", transformer=_Builder())


def read_clauses(source: Source, budget: Budget) -> Reading:
    _count_against_limits(source, budget)
    found = Reading()
    for tokens in _split_into_clauses(source, found.comments):
        span = Span(source, tokens[0].start_pos or 0, tokens[-1].end_pos or 0)
        if len(found.errors) == MOST_SYNTAX_ERRORS:
            message = f"stopped reading after {MOST_SYNTAX_ERRORS} broken clauses"
            found.errors.append(error("syntax", message, span, hint="is this a .bdi file?"))
            break
        parsed = _parse(source, tokens)
        if isinstance(parsed, Diagnostic):
            found.errors.append(parsed)
        elif not math.isfinite(parsed.priority):
            found.errors.append(error("bad-number", "this priority is too large", span))
        else:
            found.clauses.append(parsed._replace(span=span))
    return found


def _count_against_limits(source: Source, budget: Budget) -> None:
    """Before any clause is read, since Lark would take many seconds to come to a limit."""
    comment = _parser().get_terminal("COMMENT").pattern.to_regexp()
    for limit, pattern in _COUNTED.items():
        matches = re.finditer(rf"{comment}|{_UNCLOSED_COMMENT}|(?P<counted>{pattern})", source.text)
        counted = islice(filter(itemgetter("counted"), matches), budget.left(limit) + 1)
        for amount, last in deque(enumerate(counted, 1), maxlen=1):
            budget.spend(limit, amount, Span(source, *last.span()))


def _split_into_clauses(source: Source, comments: list[Span]) -> Iterator[list[Token]]:
    tokens: list[Token] = []
    for token in _parser().lex(source.text, dont_ignore=True):
        if token.type == "COMMENT":
            comments.append(_span_of(source, token))
        elif token.type != "SPACE":
            tokens.append(token)
            if token.type == "_STOP":
                yield tokens
                tokens = []
    if tokens:
        yield tokens


def _span_of(source: Source, token: Token) -> Span:
    return Span(source, token.start_pos or 0, token.end_pos or 0)


def _parse(source: Source, tokens: list[Token]) -> Clause | Diagnostic:
    parser: Any = _parser().parse_interactive("")
    placed = [_Token(token.type, _span_of(source, token)) for token in tokens]
    index = 0
    try:
        for token in placed:
            parser.parser_state.feed_token(token)
            index += 1
        clause: Clause = parser.parser_state.feed_token(Token("$END", ""), is_end=True)
    except UnexpectedToken:
        return syntax_error([token.span for token in placed], index, parser.choices())
    return clause
