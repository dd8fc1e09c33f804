"""From tokens to a tree, one block at a time, with one error for each block that is broken."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from lark import UnexpectedToken

from ebnlang.source.diagnostic import CompileError, Diagnostic, error, warning
from ebnlang.source.limits import Budget
from ebnlang.source.span import Source, Span
from ebnlang.source.wording import quote
from ebnlang.syntax.errors import syntax_error
from ebnlang.syntax.fields import Shape
from ebnlang.syntax.grammar import Token, feed
from ebnlang.syntax.lexer import Scan, scan
from ebnlang.syntax.loops import Item, Loop, nest_loops, rounds
from ebnlang.syntax.recovery import ends_a_loop
from ebnlang.syntax.scopes import Scopes, variable_error
from ebnlang.syntax.terms import number_name
from ebnlang.syntax.tree import Block, BrokenBlock, Definition, Field, ParametersBlock, Tree
from ebnlang.syntax.variables import Bindings, replaced

# A file with more broken blocks than this is in some other language.
MOST_SYNTAX_ERRORS = 100

_LIKE_THOUSANDS = re.compile(r",[0-9]{3}(?![0-9])")
_ANY_COMMA = re.compile(",")  # among the values of a For, `1,2` may well be meant as two


def parse(source: Source) -> Tree:
    """Errors are in the tree's diagnostics. Only a file past a limit raises CompileError."""
    budget = Budget()
    scanned = scan(source, budget)
    return parse_blocks(scanned, nest_loops(scanned, budget))


def parse_blocks(scanned: Scan, items: Sequence[Item]) -> Tree:
    """Leaves the tokens of `scanned` as they were parsed: in a For, with its first values."""
    scopes = Scopes(items)  # while the variables are still in the tokens
    parsed = _BlockParser(scanned)
    parsed.read(items, {})
    for tokens, read in parsed.first_rounds.values():
        tokens[:] = read
    loops, warnings = scopes.finish(parsed.values, is_sound=not parsed.broken)
    return Tree(
        scanned.source,
        tuple(scanned.imports),
        tuple(parsed.blocks),
        tuple(scanned.comments),
        tuple(parsed.broken.values()),
        (*parsed.diagnostics, *warnings),
        parsed.complete,
        loops=loops,
    )


def takes_a_name(tokens: list[Token]) -> bool:
    """Whether a name may follow this start of a block, so that a soft keyword needs its colon."""
    parser, taken = feed(tokens)
    return taken == len(tokens) and "WORD" in parser.accepts()


class _BlockParser:
    def __init__(self, scanned: Scan) -> None:
        self._first = scanned.blocks[0] if scanned.blocks else None
        self._gave_up = False
        self.blocks: list[Block] = []
        self.diagnostics: list[Diagnostic] = []
        self.complete = True
        # By where each block starts, or each variable is named.
        self.broken: dict[int, BrokenBlock] = {}
        self.first_rounds: dict[int, tuple[list[Token], list[Token]]] = {}
        self.values: dict[int, dict[str, None]] = defaultdict(dict)

    def read(self, items: Sequence[Item], bindings: Bindings) -> None:
        for item in items:
            tokens = item.header if isinstance(item, Loop) else item
            if self._gave_up or tokens[0].start in self.broken:
                continue
            if len(self.broken) == MOST_SYNTAX_ERRORS:
                message = f"stopped reading after {MOST_SYNTAX_ERRORS} broken blocks"
                hint = "check that this is an .ebn file"
                self.diagnostics.append(error("syntax", message, tokens[0].span, hint=hint))
                self._gave_up, self.complete = True, False
            elif isinstance(item, Loop):
                self._read_loop(item, bindings)
            elif bindings:
                self._read_round(tokens, bindings)
            else:
                self._keep(tokens, _parse_block(tokens, opens_the_file=tokens is self._first))

    def _read_loop(self, loop: Loop, outer: Bindings) -> None:
        if loop.fault:
            self._break(loop.header, loop.fault, may_define_anything=True)
            return
        if not outer:
            self.diagnostics += _ambiguous_commas(loop.header, _ANY_COMMA)
        for bindings in rounds(loop, outer):
            for variable in loop.variables:
                self.values[variable.start][bindings[variable.key].text] = None
            self.read(loop.body, bindings)

    def _read_round(self, template: list[Token], bindings: Bindings) -> None:
        try:
            tokens = [replaced(token, bindings) for token in template]
        except CompileError as refusal:
            self._break(template, refusal.diagnostics[0], may_define_anything=True)
            return
        if tokens[0].type == "IMPORT":
            message, hint = "an import cannot be inside a For", "move it above the For"
            self._break(tokens, error("syntax", message, tokens[0].span, hint=hint), True)
            return
        parsed = _parse_block(tokens, opens_the_file=False, bindings=bindings)
        if isinstance(parsed, Diagnostic):
            self._break(tokens, parsed, may_define_anything=True)
            return
        is_first = tokens[0].start not in self.first_rounds
        self.first_rounds.setdefault(tokens[0].start, (template, tokens))
        if isinstance(parsed, Definition):
            parsed = parsed._replace(in_loop=True)
        self._keep(tokens, parsed, warns=is_first)

    def _keep(self, tokens: list[Token], parsed: object, warns: bool = True) -> None:
        if isinstance(parsed, Diagnostic):
            self._break(tokens, parsed, _may_be_an_import(tokens, parsed))
        elif isinstance(parsed, Block):
            self.blocks.append(parsed)
            self.diagnostics += _ambiguous_commas(tokens) if warns else ()
            if warns and not isinstance(parsed, ParametersBlock):
                self.diagnostics += _keywords_meant_as_names(parsed.fields)

    def _break(self, tokens: list[Token], found: Diagnostic, may_define_anything: bool) -> None:
        self.diagnostics.append(found)
        self.broken[tokens[0].start] = _broken_block(tokens)
        self.complete = self.complete and not may_define_anything


def _parse_block(
    tokens: list[Token], opens_the_file: bool, bindings: Bindings | None = None
) -> object:
    if ends_a_loop(tokens[0]):
        hint = "open it with `For`, or delete it"
        return error("syntax", "this `endFor` closes no For", tokens[0].span, hint=hint)
    parser, taken = feed(tokens)
    if taken == len(tokens):
        with suppress(UnexpectedToken):
            return parser.parser_state.feed_token(tokens[-1]._replace(type="$END"), is_end=True)
    expected = parser.accepts()
    if (
        bindings
        and taken < len(tokens)
        and (found := variable_error(tokens, taken, expected, bindings))
    ):
        return found
    return syntax_error(tokens, taken, expected, opens_the_file)


def _broken_block(tokens: list[Token]) -> BrokenBlock:
    span = Span(tokens[0].source, tokens[0].start, tokens[-1].end)
    keys = {token.key for token in tokens if token.type == "WORD"}
    # A name may be the very thing that is wrong: a reserved word, or one beside a stray mark.
    keys.update(re.findall(r"\w+", span.text.casefold()))
    return BrokenBlock(span, frozenset(keys))


def _may_be_an_import(tokens: list[Token], found: Diagnostic) -> bool:
    return tokens[0].type == "IMPORT" or found.replacement == "Import"


def _ambiguous_commas(
    tokens: list[Token], doubtful: re.Pattern[str] = _LIKE_THOUSANDS
) -> Iterator[Diagnostic]:
    if not doubtful.search(tokens[0].source.text, tokens[0].start, tokens[-1].end):
        return
    for token in tokens:
        if token.type == "NUMBER" and doubtful.search(text := token.span.text):
            decimal, read_as = text.replace(",", "."), number_name(token.value)
            whole = text.replace(",", " " if doubtful is _ANY_COMMA else "")
            yield warning(
                "ambiguous-comma",
                f"{quote(text)} is read as {read_as}: its comma is a decimal comma",
                token.span,
                hint=f"write {quote(decimal)} or {quote(whole)}, whichever you mean",
                replacement=decimal,
            )


def _keywords_meant_as_names(fields: Sequence[Field]) -> Iterator[Diagnostic]:
    """`effects Priority 0.5` parses as two fields, but its capital letter suggests a name."""
    for empty, field in pairwise(fields):
        if (
            empty.value
            or empty.spec.shape is Shape.FLAG
            or empty.span.position[0] != field.span.position[0]
        ):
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
