"""Words for a block that did not parse: the likeliest cause, and how to mend it."""

from ebnlang.source.diagnostic import Diagnostic, error
from ebnlang.source.names import nearest
from ebnlang.source.span import Span
from ebnlang.source.wording import quote, quoted_listing
from ebnlang.syntax.bad_pieces import explain_bad_piece
from ebnlang.syntax.grammar import (
    CLOSERS,
    EDITS,
    FIELD_WORDS,
    KINDS,
    OPENERS,
    PART_KINDS,
    Token,
    keywords,
)
from ebnlang.syntax.stumbles import Stumble


def explain_mistake(
    tokens: list[Token], index: int, expected: set[str], opens_the_file: bool
) -> Diagnostic:
    """The parser took a block's tokens up to `index`, where it wanted one of `expected`."""
    types = {token.type for token in tokens}
    if tokens[0].type == "IMPORT":
        return _bad_import(tokens)
    if index == 0:
        return _outside_any_block(tokens, opens_the_file)
    if opens_the_file and len(tokens) > 1 and not types & (FIELD_WORDS | CLOSERS | EDITS):
        return _loose_text(tokens, opens_the_file)
    if index < len(tokens) and tokens[index].type == "BAD":
        return explain_bad_piece(tokens[index].span)
    if tokens[0].type in EDITS and index == 1:
        return _bad_edit(tokens)
    kind = next(token.value for token in tokens if token.type in KINDS)
    return Stumble(tokens, index, expected, kind).explain()


def _bad_import(tokens: list[Token]) -> Diagnostic:
    hint = 'write `Import veteran` for a bundled file, or `Import "parts/mine.ebn"` for yours'
    if len(tokens) > 1 and tokens[1].type == "BAD" and len(path := tokens[1].span.text) > 1:
        message = "the path of an import goes in quotes"
        return error("syntax", message, tokens[1].span, hint=hint, replacement=f'"{path}"')
    return error("syntax", "`Import` needs a name, or a path in quotes", tokens[0].span, hint=hint)


def _bad_edit(tokens: list[Token]) -> Diagnostic:
    message = f"`{tokens[0].value}` must be followed by {quoted_listing(PART_KINDS, 'or')}"
    found = tokens[:2][-1]
    meant = nearest(found.span.text, PART_KINDS)
    hint = f"did you mean `{meant}`?" if meant else "as in `Remove Module Stand`"
    if found.type == "PARAMETERS":
        hint = "a plain `Parameters` block already wins over those that the file imports"
    return error("syntax", message, found.span, hint=hint, replacement=meant)


def _outside_any_block(tokens: list[Token], opens_the_file: bool) -> Diagnostic:
    first, last = tokens[0], tokens[-1]
    text = first.span.text
    if first.type == "BAD" and (len(tokens) == 1 or last.type in CLOSERS):
        return explain_bad_piece(first.span)
    meant = nearest(text, [keywords()[opener.lower()] for opener in sorted(OPENERS)])
    if first.type == "WORD" and meant and (last.type in CLOSERS or meant in ("Import", "Remove")):
        message, hint = f"{quote(text)} opens no block", f"did you mean `{meant}`?"
        return error("syntax", message, first.span, hint=hint, replacement=meant)
    if last.type in CLOSERS:
        hint = f"open it with `{last.value.removeprefix('end')}`, or delete what is left over"
        return error("syntax", f"{quote(text)} is outside any block", first.span, hint=hint)
    if first.type in FIELD_WORDS and not opens_the_file:
        hint = "move it above the word that closes its block"
        return error("syntax", f"{quote(text)} is outside any block", first.span, hint=hint)
    return _loose_text(tokens, opens_the_file)


def _loose_text(tokens: list[Token], opens_the_file: bool) -> Diagnostic:
    first = tokens[0]
    line, column = first.span.position
    text = first.source.line_text(line)[column - 1 :].rstrip()
    span = Span(first.source, first.start, min(first.start + len(text), tokens[-1].end))
    where = "above the first block" if opens_the_file else "outside any block"
    hint = "if it is a title or a note, start the line with `#`"
    replacement = f"# {text}" if span.text == text else None
    return error("loose-text", f"text {where}", span, hint=hint, replacement=replacement)
