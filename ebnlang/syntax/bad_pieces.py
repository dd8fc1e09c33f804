"""Words for a piece of text that is neither a keyword, a name nor a number."""

import re
import unicodedata

from ebnlang.source.diagnostic import Diagnostic, error
from ebnlang.source.span import Span
from ebnlang.source.wording import quote
from ebnlang.syntax.lexer import QUOTES, is_quoted, looks_like_number

_NAMES = "a name holds letters, digits and underscores, and does not start with a digit"
_DASH = "write a plain `-` for a minus sign"
_BRACKETS = "there are no brackets: `And` binds tighter than `Or`"
_BLOCKS = "a block runs from a word such as `Module` to its `endModule`, with no braces"
_HINTS = {
    "!": "write `Not` before the name",
    "~": "write `Not` before the name",
    "¬": "write `Not` before the name",
    "&": "write `And`",
    "|": "write `Or`",
    "=": "a value follows its name after a space, with no `=`",
    ":": "a colon may follow only a keyword",
    "-": "a name cannot hold a hyphen; use `_`, or `Not` for the opposite",
    "/": "a comment starts with `#` or `//`, and runs to the end of its line",
    "(": _BRACKETS,
    ")": _BRACKETS,
    "{": _BLOCKS,
    "}": _BLOCKS,
    "−": _DASH,
    "–": _DASH,
}


def explain_bad_piece(span: Span) -> Diagnostic:
    text = span.text
    if is_quoted(text):
        return error("syntax", f"{quote(text)} is not a name", span, hint=_NAMES)
    if text in QUOTES:
        hint = "close it on the same line, or delete it"
        return error("stray-character", f"{_describe(text)} is never closed", span, hint=hint)
    if looks_like_number(text):
        hint = "numbers are finite, and at most about 1e308"
        return error("bad-number", f"{quote(text)} is too large", span, hint=hint)
    if looks_like_number(plain := unicodedata.normalize("NFKC", text)):
        message, hint = f"{quote(text)} is not in plain digits", f"write {quote(plain)}"
        return error("bad-number", message, span, hint=hint, replacement=plain)
    if text.endswith("%") and looks_like_number(text[:-1]):
        fraction = f"{float(text[:-1].replace(',', '.')) / 100:g}"
        message, hint = f"{quote(text)} is a percentage", f"write it as a fraction: `{fraction}`"
        return error("bad-number", message, span, hint=hint, replacement=fraction)
    if re.fullmatch(r"[+-]?\.?[0-9][\w.,+/-]*", text):
        if any(character.isalpha() for character in text):
            message = f"in {quote(text)}, a number touches a letter"
            hint = "put a space between a number and a name; a number has no unit"
        else:
            message = f"{quote(text)} is not a number"
            hint = "numbers look like `2`, `-0.6` or `6e-1`, with no mark between thousands"
        return error("bad-number", message, span, hint=hint)
    return _stray_character(span)


def _stray_character(span: Span) -> Diagnostic:
    text = span.text
    number = re.match(r"[+-]?[0-9][0-9.,]*", text)
    places = range(number.end() if number else 0, len(text))
    offset = next((place for place in places if not f"_{text[place]}".isidentifier()), 0)
    character = text[offset]
    place = Span(span.source, span.start + offset, span.start + offset + 1)
    message = f"stray character {_describe(character)}"
    if not character.isprintable():
        hint = "it cannot be seen, and often comes with pasted text; delete it"
        return error("stray-character", message, place, hint=hint, replacement="")
    return error("stray-character", message, place, hint=_HINTS.get(character, _NAMES))


def _describe(character: str) -> str:
    code = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return f"`{character}` ({code})" if character.isprintable() else code
