"""Error recovery: splits tokens into blocks, guessing where one ends if it is broken."""

from collections.abc import Iterator

from ebnlang.syntax.fields import FIELDS, Kind
from ebnlang.syntax.grammar import (
    CLOSERS,
    CONNECTIVES,
    EDITS,
    FIELD_WORDS,
    KINDS,
    OPENERS,
    RULE_WORDS,
    Token,
    soft_keyword,
)

_WANTING_A_NAME = FIELD_WORDS | CONNECTIVES
_LOOK_AHEAD = 200  # tokens: more than most blocks hold, and few enough to keep this linear


def split_into_blocks(tokens: list[Token]) -> Iterator[list[Token]]:
    start = 0
    while start < len(tokens):
        if soft_keyword(tokens[start].span) in ("Rule", "endRule"):
            _mark_rule(tokens, start)
        end = _end_of_block(tokens, start)
        yield tokens[start:end]
        start = end


def _mark_rule(tokens: list[Token], start: int) -> None:
    """Make keywords of a Rule's own words, so that it is split like any other block."""
    for index in range(start, len(tokens)):
        token = tokens[index]
        if index > start and (token.type in OPENERS or _is_a_later_rule(tokens, index)):
            return
        keyword = soft_keyword(token.span)
        is_a_name = keyword == "within" and tokens[index - 1].type in _WANTING_A_NAME
        if keyword and (index == start or keyword in RULE_WORDS) and not is_a_name:
            tokens[index] = token._replace(type=keyword.upper(), value=keyword)
        if tokens[index].type in CLOSERS:
            return


def _may_open_a_rule(tokens: list[Token], index: int) -> bool:
    if tokens[index].type != "WORD" or tokens[index].key != "rule":
        return False
    after = tokens[index + 1].span.text.lower() if index + 1 < len(tokens) else ""
    return soft_keyword(tokens[index].span) == "Rule" and after in FIELDS[Kind.RULE]


def _is_a_later_rule(tokens: list[Token], index: int) -> bool:
    """After a block that was left open. Elsewhere on a line, `Rule` is a name."""
    return _may_open_a_rule(tokens, index) and not on_one_line(*tokens[index - 1 : index + 1])


def on_one_line(first: Token, second: Token) -> bool:
    between = first.source.text[first.end : second.start]
    return "\n" not in between and "\r" not in between


def is_split_closer(first: Token, second: Token) -> bool:
    """Whether these are `end Module` or the like."""
    is_end = first.type == "WORD" and first.key == "end"
    return is_end and second.type in KINDS and on_one_line(first, second)


def starts_a_loop(tokens: list[Token], index: int, is_sure: bool) -> bool:
    """`is_sure` says that nothing else could start with `for` here, such as a title or a field."""
    if tokens[index].type != "FOR":
        return False
    header = tokens[index + 1 : index + 4]
    has_in = any(each.span.text.partition("(")[0].lower() == "in" for each in header)
    return has_in or (is_sure and _type_at(tokens, index + 1) != "NUMBER")


def ends_a_loop(token: Token) -> bool:
    return token.type in ("WORD", "ENDFOR") and soft_keyword(token.span) == "endFor"


def _end_of_header(tokens: list[Token], start: int) -> int:
    for index in range(start + 2, len(tokens)):
        token = tokens[index]
        if token.type in OPENERS or token.type == "FOR" or ends_a_loop(token):
            return index
        if _may_open_a_rule(tokens, index):
            return index
        # A word before a field is a block's opening word, misspelt.
        leads = token.type == "WORD" and not on_one_line(tokens[index - 1], token)
        if leads and _type_at(tokens, index + 1) in FIELD_WORDS - {"FOR"}:
            return index
    return len(tokens)


def _end_of_block(tokens: list[Token], start: int) -> int:
    if starts_a_loop(tokens, start, is_sure=start > 0):
        return _end_of_header(tokens, start)
    if ends_a_loop(tokens[start]):
        return start + 1
    types = [token.type for token in tokens[start : start + 6]]
    match types:
        case ["IMPORT", "PATH" | "BUNDLED", *_]:
            return start + 2
        case ["REMOVE", _, "WORD", "COMPARE", "NUMBER" | "WORD", *_]:
            return start + 5
        case ["REMOVE", _, "NOT", "WORD", "COMPARE", "NUMBER" | "WORD"]:
            return start + 6
        case ["REMOVE", _, "WORD", *_]:
            return start + 3
        case ["REMOVE", _, "NOT", "WORD", *_]:
            return start + 4
        case [edit, kind, *_] if edit in EDITS and kind in KINDS:
            start += 1
    kind = tokens[start].type
    if kind in CLOSERS:
        return start + 1
    is_closed = False
    for index in range(start + 1, len(tokens)):
        found = tokens[index].type
        if found in CLOSERS:
            if not _is_a_misplaced_closer(tokens, index, kind):
                return index + 1
        elif found in OPENERS:
            if _ends_in_two_words(tokens, index):
                return index + 1
            if _opens_a_block(tokens, index, kind):
                return index
        elif not is_closed and _is_a_later_rule(tokens, index):
            if not (is_closed := _is_closed(tokens, index, kind)):
                return index
        elif found == "FOR" and starts_a_loop(tokens, index, is_sure=False):
            is_a_block = kind in KINDS and not _closes_later(tokens, index, kind)
            if is_a_block or (
                kind not in KINDS and not on_one_line(*tokens[index - 1 : index + 1])
            ):
                return index
    return len(tokens)


def _type_at(tokens: list[Token], index: int) -> str:
    return tokens[index].type if index < len(tokens) else "$END"


def _ends_in_two_words(tokens: list[Token], index: int) -> bool:
    follows = _type_at(tokens, index + 1)
    return follows not in FIELD_WORDS and is_split_closer(tokens[index - 1], tokens[index])


def _is_a_misplaced_closer(tokens: list[Token], index: int, kind: str) -> bool:
    """Whether another block's closing word stands in the middle of this one."""
    is_foreign = kind in KINDS and tokens[index].type != f"END{kind}"
    return is_foreign and _closes_later(tokens, index, kind)


def _opens_a_block(tokens: list[Token], index: int, within: str) -> bool:
    """An opening word before the last block has closed: a new block, or a name?"""
    previous, token = tokens[index - 1 : index + 1]
    starts_a_line = not on_one_line(previous, token)
    follows = _type_at(tokens, index + 1)
    if within not in KINDS:  # prose, such as a title, may hold any word
        return starts_a_line or follows in FIELD_WORDS or follows in KINDS
    if token.type in EDITS and follows in KINDS:
        return True
    if token.type != within:
        return not _closes_later(tokens, index, within)
    return starts_a_line or (previous.type not in _WANTING_A_NAME and follows in FIELD_WORDS)


def _is_closed(tokens: list[Token], index: int, kind: str) -> bool:
    """As `_closes_later`, with no limit: in a block that is closed, `Rule` is a valid name."""
    for later in range(index + 1, len(tokens)):
        if tokens[later].type in CLOSERS or tokens[later].type in OPENERS:
            return tokens[later].type == f"END{kind}"
    return False


def _closes_later(tokens: list[Token], index: int, kind: str) -> bool:
    """Whether the open block's closing word comes soon, and before another block of its kind."""
    for token in tokens[index + 1 : index + _LOOK_AHEAD]:
        if token.type in CLOSERS or token.type == kind:
            return token.type == f"END{kind}"
    return False
