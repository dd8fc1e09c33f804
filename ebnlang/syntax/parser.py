"""From tokens to a tree, one block at a time, with one error for each block that is broken."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from lark import UnexpectedToken

from ebnlang.source.diagnostic import Diagnostic, error, warning
from ebnlang.source.limits import Budget
from ebnlang.source.span import Source, Span
from ebnlang.source.wording import quote
from ebnlang.syntax.errors import syntax_error
from ebnlang.syntax.grammar import Token, block_parser
from ebnlang.syntax.lexer import Scan, scan, soft_keyword
from ebnlang.syntax.tree import Block, BrokenBlock, Definition, Edit, Field, ScenarioBlock, Tree

# A file with more broken blocks than this is in some other language.
MOST_SYNTAX_ERRORS = 100

_LIKE_THOUSANDS = re.compile(r",[0-9]{3}(?![0-9])")


def parse(source: Source) -> Tree:
    """Errors are in the tree's diagnostics. Only a file past a limit raises CompileError."""
    return parse_tokens(scan(source, Budget()))


def parse_tokens(scanned: Scan) -> Tree:
    blocks: list[Block] = []
    broken: list[BrokenBlock] = []
    diagnostics: list[Diagnostic] = []
    complete = True
    for number, tokens in enumerate(scanned.blocks):
        if len(broken) == MOST_SYNTAX_ERRORS:
            message = f"stopped reading after {MOST_SYNTAX_ERRORS} broken blocks"
            hint = "check that this is an .ebn file"
            diagnostics.append(error("syntax", message, tokens[0].span, hint=hint))
            complete = False
            break
        parsed = _parse_block(tokens, opens_the_file=number == 0)
        if isinstance(parsed, Diagnostic):
            diagnostics.append(parsed)
            broken.append(_broken_block(tokens))
            complete = complete and not _may_be_an_import(tokens, parsed)
        elif isinstance(parsed, Block):
            blocks.append(parsed)
            diagnostics += _ambiguous_commas(tokens)
            if isinstance(parsed, Definition | Edit | ScenarioBlock):
                diagnostics += _keywords_meant_as_names(parsed.fields)
    return Tree(
        scanned.source,
        tuple(scanned.imports),
        tuple(blocks),
        tuple(scanned.comments),
        tuple(broken),
        tuple(diagnostics),
        complete,
    )


def takes_a_name(tokens: list[Token]) -> bool:
    """Whether a name may follow this start of a block, so that a soft keyword needs its colon."""
    parser, taken = _feed(tokens)
    return taken == len(tokens) and "WORD" in parser.accepts()


def _feed(tokens: list[Token]) -> tuple[Any, int]:
    """A parser that has taken as many of the tokens as fit, and how many those are.

    A word that fits only as a soft keyword is replaced by that keyword, in `tokens` too.
    """
    parser: Any = block_parser().parse_interactive("")
    feed = parser.parser_state.feed_token
    for index, token in enumerate(tokens):
        try:
            feed(token)
        except UnexpectedToken:
            keyword = soft_keyword(token.span)
            if not keyword or keyword.upper() not in parser.accepts():
                return parser, index
            tokens[index] = token._replace(type=keyword.upper(), value=keyword)
            feed(tokens[index])
    return parser, len(tokens)


def _parse_block(tokens: list[Token], opens_the_file: bool) -> object:
    parser, taken = _feed(tokens)
    if taken == len(tokens):
        with suppress(UnexpectedToken):
            return parser.parser_state.feed_token(tokens[-1]._replace(type="$END"), is_end=True)
    return syntax_error(tokens, taken, parser.accepts(), opens_the_file)


def _broken_block(tokens: list[Token]) -> BrokenBlock:
    span = Span(tokens[0].source, tokens[0].start, tokens[-1].end)
    keys = {token.value[1] for token in tokens if token.type == "WORD"}
    # A name may be the very thing that is wrong: a reserved word, or one beside a stray mark.
    keys.update(re.findall(r"\w+", span.text.casefold()))
    return BrokenBlock(span, frozenset(keys))


def _may_be_an_import(tokens: list[Token], found: Diagnostic) -> bool:
    return tokens[0].type == "IMPORT" or found.replacement == "Import"


def _ambiguous_commas(tokens: list[Token]) -> Iterator[Diagnostic]:
    if not _LIKE_THOUSANDS.search(tokens[0].source.text, tokens[0].start, tokens[-1].end):
        return
    for token in tokens:
        if token.type == "NUMBER" and _LIKE_THOUSANDS.search(text := token.span.text):
            decimal, whole = text.replace(",", "."), text.replace(",", "")
            yield warning(
                "ambiguous-comma",
                f"{quote(text)} is read as {token.value:g}: its comma is a decimal comma",
                token.span,
                hint=f"write {quote(decimal)} or {quote(whole)}, whichever you mean",
                replacement=decimal,
            )


def _keywords_meant_as_names(fields: Sequence[Field]) -> Iterator[Diagnostic]:
    """`effects Priority 0.5` parses, as two fields. Only its capital letter gives it away."""
    for empty, field in pairwise(fields):
        if empty.value or empty.span.position[0] != field.span.position[0]:
            continue
        word, emptied = field.span.text, empty.spec.keyword
        if empty.span.text.islower() and word.istitle():
            yield warning(
                "keyword-like-name",
                f"{quote(word)} is reserved, so it starts a field and `{emptied}` is empty",
                field.span,
                hint=f'to use it as a name, write it in quotes: "{word}"',
                replacement=f'"{word}"',
            )
