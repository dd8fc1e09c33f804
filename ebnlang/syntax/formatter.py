"""One layout for .ebn text. It changes white space and spelling, never the order of anything."""

import re
import unicodedata
from collections.abc import Iterator
from heapq import merge
from itertools import takewhile
from typing import NamedTuple

from ebnlang.source.diagnostic import CompileError, errors_among
from ebnlang.source.limits import Budget
from ebnlang.source.span import LINE_BREAK, Source
from ebnlang.syntax.fields import SPECS
from ebnlang.syntax.grammar import (
    CLOSERS,
    CONNECTIVES,
    EDITS,
    FIELD_WORDS,
    OPERATORS,
    RULE_WORDS,
    Token,
    soft_keyword,
    written,
)
from ebnlang.syntax.lexer import is_quoted, scan
from ebnlang.syntax.loops import nest_loops
from ebnlang.syntax.parser import parse_blocks, takes_a_name
from ebnlang.syntax.terms import is_number, normalised, number_spelling

WIDTH = 100
_INDENT, _HANGING = "  ", "    "
_SHORT_KINDS = {*EDITS, "IMPORT", "GOAL", "RESOURCE", "SENSOR"}
# Tidying what may be misread would hide these warnings about it.
_AMBIGUITIES = ("ambiguous-comma", "keyword-like-name")
_LINE_STARTERS = {spec.keyword.upper() for spec in SPECS if not spec.inline}
_SENTENCE = re.compile(
    "^" + "".join(rf"(?:{_INDENT}{step} [^#/\n]*\n)?" for step in ("given", "after", "expect")),
    re.MULTILINE,
)


class _Phrase(NamedTuple):
    """Words that stay on one line."""

    type: str  # of its first token
    text: str
    shares_a_line: bool  # it is a comment that follows code on its line


def format_source(source: Source) -> str:
    """Raises CompileError if the text does not parse."""
    scanned = scan(source, budget := Budget())
    tree = parse_blocks(scanned, nest_loops(scanned, budget))
    if errors := errors_among(tree.diagnostics):
        raise CompileError(errors)
    doubtful = {found.span.start for found in tree.diagnostics if found.code in _AMBIGUITIES}
    comments = [Token("COMMENT", span.text.rstrip(), *span) for span in scanned.comments]
    lines: list[str] = []
    previous: Token | None = None
    was_tall = False
    depth = 0  # the number of For blocks around
    opened = False  # the last item was the head of a For
    body = 0  # the line after the head of the last For
    heading: int | None = None  # the first of the comment lines just above
    for item in _items(scanned.blocks, comments):
        first, is_comment = item[0], item[0].type == "COMMENT"
        breaks = _breaks(previous, first) if previous else 1
        previous = item[-1]
        if is_comment and not breaks:
            lines[-1] += f"  {first.value}"
            continue
        closes = first.type == "ENDFOR"
        if (breaks > 1 or was_tall) and not (opened or closes):
            lines.append("")
            heading = None
        heading = len(lines) if heading is None else heading
        depth -= closes
        new = [first.value] if is_comment else _block(item, doubtful, _INDENT * depth)
        opened = first.type == "FOR"
        if (len(new) > 1 or opened) and heading and heading != body and lines[heading - 1]:
            lines.insert(heading, "")
        lines += [_INDENT * depth + new[0], *new[1:]]
        was_tall = closes or (len(new) > 1 and not opened)
        depth, body = depth + opened, len(lines) if opened else body
        heading = heading if is_comment else None
    return "".join(f"{line}\n" for line in lines)


def _items(blocks: list[list[Token]], comments: list[Token]) -> Iterator[list[Token]]:
    """Each block with the comments within it, and each other comment alone."""
    waiting = comments[::-1]
    for block in blocks:
        while waiting and waiting[-1].start < block[0].start:
            yield [waiting.pop()]
        within = []
        while waiting and waiting[-1].start < block[-1].start:
            within.append(waiting.pop())
        yield list(merge(block, within, key=lambda token: token.start))
    yield from ([comment] for comment in reversed(waiting))


def _breaks(first: Token, second: Token) -> int:
    return len(LINE_BREAK.findall(first.source.text, first.end, second.start))


def _block(tokens: list[Token], doubtful: set[int], margin: str) -> list[str]:
    """Every line but the first has the margin."""
    first, last = tokens[0], tokens[-1]
    if any(token.start in doubtful for token in tokens):
        return [
            line.rstrip() for line in LINE_BREAK.split(first.source.text[first.start : last.end])
        ]
    types = [token.type for token in tokens]
    is_short = first.type in _SHORT_KINDS or types.count("VALUE") == 1
    phrases = list(_phrases(tokens))
    line = " ".join(phrase.text for phrase in phrases)
    width = WIDTH - len(margin)
    fits = len(line) <= width or last.type not in CLOSERS
    if is_short and fits and "COMMENT" not in types:
        return [line]
    lines = _tall(phrases, width)
    lines = _join_steps(lines, width) if first.type == "SCENARIO" else lines
    return [lines[0], *(margin + line for line in lines[1:])]


def _tall(phrases: list[_Phrase], width: int) -> list[str]:
    """The layout with a field on each line."""
    lines = [phrases[0].text]
    ends_in_a_comment = False
    for index, (kind, text, shares_a_line) in enumerate(phrases[1:], 1):
        is_first_field = kind in FIELD_WORDS and len(lines) == 1
        if kind == "COMMENT" and shares_a_line and not ends_in_a_comment:
            lines[-1] += f"  {text}"
        elif kind in CLOSERS:
            lines.append(text)
        elif kind == "COMMENT" or kind in _LINE_STARTERS or is_first_field:
            lines.append(_INDENT + text)
        elif ends_in_a_comment or (index > 1 and len(lines[-1]) + 1 + len(text) > width):
            lines.append(_HANGING + text)
        else:
            lines[-1] += f" {text}"
        ends_in_a_comment = kind == "COMMENT"
    return lines


def _join_steps(lines: list[str], width: int) -> list[str]:
    """`given ... after ... expect ...` reads as one sentence, so it has one line if it fits."""

    def join(sentence: re.Match[str]) -> str:
        line = _INDENT + " ".join(sentence[0].split())
        return f"{line}\n" if sentence[0] and len(line) <= width else sentence[0]

    return _SENTENCE.sub(join, "\n".join(lines)).split("\n")


def _phrases(tokens: list[Token]) -> Iterator[_Phrase]:
    phrase: list[str] = []
    kind, shares_a_line = "", False
    before: list[Token] = []  # without the comments
    for previous, token in zip([tokens[0], *tokens], tokens, strict=False):
        if not _joins(before, token) or previous.type == "COMMENT":
            if phrase:
                yield _Phrase(kind, " ".join(phrase), shares_a_line)
            phrase, kind = [], token.type
            shares_a_line = kind == "COMMENT" and not _breaks(previous, token)
        phrase.append(_spelling(token, before))
        if token.type != "COMMENT":
            before.append(token)
    yield _Phrase(kind, " ".join(phrase), shares_a_line)


def _joins(before: list[Token], token: Token) -> bool:
    """Whether a token stays on the line of the one before it."""
    if not before or token.type == "COMMENT":
        return False
    if before[0].type == "FOR":
        return len(before) < 3 or "TO" in (before[-1].type, token.type)
    if token.type != "NUMBER":
        return token.type in OPERATORS or before[-1].type in CONNECTIVES
    numbers = sum(1 for _ in takewhile(lambda each: each.type == "NUMBER", reversed(before)))
    return before[-1 - numbers].type != "THROUGH" or not numbers or numbers % 2 == 1


def _word(token: Token, before: list[Token]) -> str:
    """From the source, since the token of a variable holds its first value."""
    text = token.span.text
    if is_number(text.replace(",", ".")):
        return number_spelling(text)
    quoted = is_quoted(text)
    name = unicodedata.normalize("NFC", text[1:-1]) if quoted else normalised(text)
    if before[-1].type == "VALUE" and name.isidentifier():
        return name
    ends_a_header = before[0].type == "FOR" and name.lower() in ("to", "endfor")
    ends_a_list = before[0].type == "RULE" and name.lower() in map(str.lower, RULE_WORDS)
    needs_quotes = "(" in name or ends_a_header or ends_a_list
    return f'"{name}"' if quoted and needs_quotes else written(name)


def _spelling(token: Token, before: list[Token]) -> str:
    match token.type:
        case "WORD" | "NUMBER":
            return _word(token, before)
        case "FOR" if not before:
            return "For"
        case "ROW":
            return normalised(token.span.text).replace(",", ", ")
        case "PATH" if is_quoted(f'"{token.value}"'):
            return f'"{token.value}"'
        case "PATH":
            return f"'{token.value}'"
        case "BUNDLED":
            return str(token.value).lower()
        case "WITHIN":
            return "within"
        case _ if token.type in FIELD_WORDS and soft_keyword(token.span) and takes_a_name(before):
            return f"{token.value}:"
    return str(token.value)
