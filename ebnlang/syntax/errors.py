"""The error for a block that did not parse: the likeliest cause, and how to mend it.

The cause lies outside any block, within one that opened well, or in a single stray token.
"""

import re
import unicodedata
from dataclasses import dataclass, replace

from ebnlang.source.diagnostic import Diagnostic, Label, error
from ebnlang.source.names import nearest
from ebnlang.source.span import Span
from ebnlang.source.wording import listing, quote, quoted_listing
from ebnlang.syntax.fields import EFFECTS, FIELDS, PART_KINDS, PRECONDITION, THROUGH, Kind
from ebnlang.syntax.grammar import (
    CLOSERS,
    CONNECTIVES,
    EDITS,
    FIELD_WORDS,
    KINDS,
    Token,
    is_terminal,
    keywords,
    soft_keyword,
    soft_keywords,
)
from ebnlang.syntax.lexer import is_quoted
from ebnlang.syntax.punctuation_errors import field_at, punctuation_error
from ebnlang.syntax.recovery import is_split_closer, on_one_line
from ebnlang.syntax.terms import hundredth

_VALUES = {"WORD": "a name", "NUMBER": "a number"}
_EXAMPLES = {
    Kind.MODULE: "Module precondition Hungry action Eat effects Not Hungry 0.8 using Hands 1",
    Kind.GOAL: "Goal condition Not Hungry strength 0.6 context Hungry",
    Kind.RESOURCE: "Resource name Hands amount 2",
    Kind.SENSOR: "Sensor name Hungry input Food trueAt 0 falseAt 20",
    Kind.MOOD: "Mood name Frenzy when Hurt set Inertia 0.1 strength EnemyHurt 1",
    Kind.PARAMETERS: "Parameters name Inertia value 0.5",
    Kind.SCENARIO: "Scenario name Eats given Hungry 1 after 3 expect Eat",
    Kind.RULE: "Rule name FleesFirst when Danger expect Flee Not Eat within 3",
}
_NAMES = "a name holds letters, digits and underscores, and does not start with a digit"
NO_LIST_BRACKETS = "a list of values has no brackets, as in `For ore in Coal Iron`"
_DASH = "write a plain `-` for a minus sign"
_SIGNS = {"≥": ">=", "⩾": ">=", "≧": ">=", "≤": "<=", "⩽": "<=", "≦": "<=", "＞": ">", "＜": "<"}
_CHANGES = "an effect changes a measure only by a number, as in `Wood += 1` or `Wood -= 1`"
_NO_ARITHMETIC = "a network does no arithmetic: do it in the game, and give the result as a measure"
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
    "[": "the arguments of a term go in round brackets, as in `Near(1)`",
    "+": _CHANGES,
    "*": _CHANGES,
    "{": _BLOCKS,
    "}": _BLOCKS,
    "−": _DASH,
    "–": _DASH,
}


def syntax_error(
    tokens: list[Token], index: int, expected: set[str], opens_the_file: bool
) -> Diagnostic:
    """The parser took a block's tokens up to `index`, where it wanted one of `expected`."""
    types = {token.type for token in tokens}
    if tokens[0].type == "IMPORT":
        return _bad_import(tokens)
    if index == 0 or tokens[0].type == "FOR":  # a For that parses never comes here
        return _outside_any_block(tokens, opens_the_file)
    if opens_the_file and len(tokens) > 1 and not types & {*FIELD_WORDS, *CLOSERS, *EDITS}:
        return _loose_text(tokens, opens_the_file)
    if index < len(tokens) and (found := punctuation_error(tokens, index)):
        return found
    if index < len(tokens) and tokens[index].type == "STRAY":
        return _stray_in_a_block(tokens, index)
    if tokens[0].type in EDITS and index == 1:
        return _bad_edit(tokens)
    kind = next(KINDS[token.type] for token in tokens if token.type in KINDS)
    return _InBlock(tokens, index, expected, kind).explain()


def bad_header(tokens: list[Token], index: int) -> Diagnostic:
    """The parser took the tokens of a For's first words up to `index`."""
    hint = "as in `For ore in Coal Iron`, `For slot in 1 to 8` or `For (a, b) in (A, 1) (B, 2)`"
    token, previous = tokens[min(index, len(tokens) - 1)], tokens[index - 1]
    text = token.span.text
    if token.type == "STRAY" and index < len(tokens) and text != "=":
        if re.fullmatch(r"[0-9]+(\.\.+|-)[0-9]+", text):
            mended = re.sub(r"[.-]+", " to ", text)
            message = f"{quote(text)} is not a range"
            return error(
                "bad-range", message, token.span, hint=f"write `{mended}`", replacement=mended
            )
        if text[0] in "[{":
            return replace(_stray_token(token.span), hint=NO_LIST_BRACKETS)
        return punctuation_error(tokens, index) or _stray_token(token.span)
    if text.lower() in keywords() and index < len(tokens):
        message, hint = f"{quote(text)} is a reserved word", f'choose another, or write "{text}"'
        return error("reserved-word", message, token.span, hint=hint, replacement=f'"{text}"')
    wanted = {1: "a variable", 2: "`in`"}.get(index, "a value")
    message = f"expected {wanted} after {quote(previous.span.text)}"
    message += f", but found {quote(text)}" if index < len(tokens) else ""
    if index == 2 and text.lower().startswith("in("):
        hint = "put a space between `in` and its first row"
    return error("syntax", message, token.span, hint=hint)


def _bad_import(tokens: list[Token]) -> Diagnostic:
    hint = 'write `Import veteran` for a bundled file, or `Import "parts/mine.ebn"` for yours'
    if len(tokens) > 1 and tokens[1].type == "STRAY" and len(path := tokens[1].span.text) > 1:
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
    if first.type == "STRAY" and (len(tokens) == 1 or last.type in CLOSERS):
        return _stray_token(first.span)
    if first.type == "WORD" and len(tokens) == 1 and nearest(text, ["endFor"], 0.8):
        message, hint = f"{quote(text)} closes no block", "did you mean `endFor`?"
        return error("syntax", message, first.span, hint=hint, replacement="endFor")
    meant = nearest(text, sorted([*Kind, *EDITS.values(), "Import"]))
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


@dataclass
class _InBlock:
    """Where the parser stopped inside a block."""

    tokens: list[Token]
    index: int
    expected: set[str]
    kind: Kind

    def explain(self) -> Diagnostic:
        if lacking := self._lacking_value():
            return lacking
        if self.index == len(self.tokens):
            return self._unfinished()
        token, previous = self.tokens[self.index], self.tokens[self.index - 1]
        if len(self.tokens) - self.index <= 2 and is_split_closer(*self.tokens[-2:]):
            span = self.tokens[-2].span._replace(end=self.tokens[-1].end)
            return self._unclosed(span, f"`{self.closer}` is one word", self.closer)
        if token.type == "OR" and field_at(self.tokens, self.index) == PRECONDITION.keyword:
            hint = "write two modules that share the action, each with a `name` of its own"
            message = "a precondition cannot hold `Or`: all of its literals are needed"
            return error("or-in-precondition", message, token.span, hint=hint)
        if token is self.tokens[-1] and token.type in CLOSERS and self._may_close():
            return self._unclosed(token.span, f"{quote(token.value)} closes another kind of block")
        is_soft = previous.type == "WORD" and soft_keyword(previous.span) in FIELDS[self.kind]
        if is_soft and token.type == "NUMBER":
            return missing_colon(previous.span)
        if previous.type == "LATCH" and token.span.text.lower() in ("true", "false", "on", "off"):
            hint = "write `latch` alone, or `latch 0` to turn it off"
            message = f"`latch` takes no {quote(token.span.text)}"
            return error("syntax", message, token.span, hint=hint)
        return self._reserved_word(token, previous) or self._unknown_field() or self._unexpected()

    @property
    def closer(self) -> str:
        return f"end{self.kind}"

    def _may_close(self) -> bool:
        return self.closer.upper() in self.expected

    def _lacking_value(self) -> Diagnostic | None:
        """The word after `value` is never a keyword, so a gap there swallows the next one."""
        keyword, word = self.tokens[max(0, self.index - 2)], self.tokens[self.index - 1]
        if keyword.type != "VALUE" or word.span.text.lower() not in ("name", "endparameters"):
            return None
        hint = "write a number or a choice after it, as in `name Inertia value 0.5`"
        return error("syntax", "this `value` is empty", keyword.span, hint=hint)

    def _unfinished(self) -> Diagnostic:
        last = self.tokens[-1]
        if self.tokens[0].type == "REMOVE":
            message = f"`Remove {self.kind}` needs the name of what to remove"
            return error("syntax", message, last.span, hint="as in `Remove Module Stand`")
        if last.type == "WORD" and self._is_a_closer_misspelt(last):
            return self._unclosed(last.span, f"did you mean `{self.closer}`?", self.closer)
        label = Label(last.span, f"expected `{self.closer}` after this")
        message = f"this {self.kind} has no `{self.closer}`"
        hint = f"add `{self.closer}` after its last field"
        return error("unclosed-block", message, self.tokens[0].span, label, hint=hint)

    def _is_a_closer_misspelt(self, token: Token) -> bool:
        return token.key == "end" or nearest(token.name, [self.closer]) is not None

    def _unclosed(self, span: Span, hint: str, replacement: str | None = None) -> Diagnostic:
        message = f"expected `{self.closer}`, but found {quote(span.text)}"
        label = Label(self.tokens[0].span, "the block opens here")
        mended = replacement or self.closer
        return error("unclosed-block", message, span, label, hint=hint, replacement=mended)

    def _reserved_word(self, token: Token, previous: Token) -> Diagnostic | None:
        text = token.span.text
        if token.type in _VALUES or token.type in (*CONNECTIVES, self.closer.upper()):
            return None
        is_own_field = token.value in FIELDS[self.kind]
        if "WORD" not in self.expected or (is_own_field and not text.istitle()):
            return None
        hint = f'to use it as a name, write it in quotes: "{text}"'
        if token.type in FIELD_WORDS and not (text.istitle() and on_one_line(previous, token)):
            hint += f"; as a field, a {self.kind} has only {self._own_fields()}"
        message = f"{quote(text)} is a reserved word"
        return error("reserved-word", message, token.span, hint=hint, replacement=f'"{text}"')

    def _own_fields(self) -> str:
        return quoted_listing([*FIELDS[self.kind]])

    def _unknown_field(self) -> Diagnostic | None:
        token = self.tokens[self.index]
        fields = FIELDS[self.kind]
        if token.type == "WORD" and token is self.tokens[-1] and self._is_a_closer_misspelt(token):
            return self._unclosed(token.span, f"did you mean `{self.closer}`?")
        # In a list, a misspelt field passes for a name, and the parser stops only later.
        for suspect in reversed(self.tokens[max(1, self.index - 2) : self.index + 1]):
            if soft_keyword(suspect.span) in fields:
                continue  # it is spelt right
            could_be = suspect is token or suspect.span.text.islower()
            if suspect.type == "WORD" and could_be and (meant := nearest(suspect.name, fields)):
                return unknown_field(self.kind, suspect.span, meant)
        is_foreign = token.type in FIELD_WORDS and token.value not in fields
        previous = self.tokens[self.index - 1]
        leads = previous.type in KINDS or not on_one_line(previous, token)
        if is_foreign or (token.type == "WORD" and leads and self.kind is not Kind.PARAMETERS):
            found = unknown_field(self.kind, token.span, None)
            return replace(found, hint=f"its fields are {self._own_fields()}")
        return None

    def _unexpected(self) -> Diagnostic:
        token, previous = self.tokens[self.index], self.tokens[self.index - 1]
        wanted = [words for kind, words in _VALUES.items() if kind in self.expected]
        fields = sorted(word for word in FIELDS[self.kind] if word.upper() in self.expected)
        wanted += ["a field"] if len(fields) > 1 else map(quote, fields)
        wanted += [quote(self.closer)] if self._may_close() else []
        after = f"after {quote(previous.span.text)}"
        message = f"expected {listing(wanted, 'or')} {after}, but found {quote(token.span.text)}"
        hint = f"this kind of block looks like `{_EXAMPLES[self.kind]} {self.closer}`"
        if token.type == "FOR" and self.kind is Kind.SCENARIO:
            hint = "`for` follows an `expect`; a For goes around a whole block"
        if token.type == "OR" and self.kind is Kind.RULE:
            hint = "all of `expect` must hold; to allow either, rule out their rivals with `Not`"
        if field_at(self.tokens, self.index) == THROUGH.keyword:
            hint = "each point is a value and then its truth, as in `through 20 0.9 50 0.2`"
        if token.span.text.lower() in ("true", "false") and "NUMBER" in self.expected:
            hint = "a truth is a number: write `1` for true, and `0` for false"
        if self.tokens[0].type == "REMOVE":
            hint = "only the name follows, as in `Remove Module Stand` or `Remove Goal Not Hurt`"
        return error("syntax", message, token.span, hint=hint)


def unknown_field(kind: Kind, span: Span, meant: str | None) -> Diagnostic:
    message = f"a {kind} has no field {quote(span.text)}"
    if meant and kind is not Kind.RULE and meant.lower() in soft_keywords():
        meant += ":"  # or else, in a list, the mended word would still be a name
    return error("unknown-field", message, span, hint=f"did you mean `{meant}`?", replacement=meant)


def missing_colon(word: Span) -> Diagnostic:
    """For a soft keyword that stands where a name could."""
    message, mended = f"{quote(word.text)} is read as a name here", f"{soft_keyword(word)}:"
    hint = f"for the field, write `{mended}`, with a colon"
    return error("missing-colon", message, word, hint=hint, replacement=mended)


def _stray_in_a_block(tokens: list[Token], index: int) -> Diagnostic:
    found = _stray_token(tokens[index].span)
    before_a_number = any(each.type == "NUMBER" for each in tokens[index + 1 : index + 2])
    is_sum = found.span.text in ("+", "*") or (found.span.text in ("-", "/") and before_a_number)
    follows_a_value = tokens[index - 1].type in _VALUES
    if is_sum and follows_a_value and field_at(tokens, index) != EFFECTS.keyword:
        return replace(found, hint=_NO_ARITHMETIC)
    return found


def _stray_token(span: Span) -> Diagnostic:
    text = span.text
    if is_quoted(text):
        return error("syntax", f"{quote(text)} is not a name", span, hint=_NAMES)
    if is_terminal("QUOTE", text):
        hint = "close it on the same line, or delete it"
        return error("stray-character", f"{_describe(text)} is never closed", span, hint=hint)
    if is_terminal("NUMBER", text):
        hint = "numbers are finite, and at most about 1e308"
        return error("bad-number", f"{quote(text)} is too large", span, hint=hint)
    if is_terminal("NUMBER", plain := unicodedata.normalize("NFKC", text)):
        message, hint = f"{quote(text)} is not in plain digits", f"write {quote(plain)}"
        return error("bad-number", message, span, hint=hint, replacement=plain)
    if text.endswith("%") and is_terminal("NUMBER", text[:-1]):
        fraction = hundredth(float(text[:-1].replace(",", ".")))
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
    if plain := _SIGNS.get(character):
        return error("stray-character", message, place, hint=f"write `{plain}`", replacement=plain)
    if not character.isprintable():
        hint = "it cannot be seen, and often comes with pasted text; delete it"
        return error("stray-character", message, place, hint=hint, replacement="")
    return error("stray-character", message, place, hint=_HINTS.get(character, _NAMES))


def _describe(character: str) -> str:
    code = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    return f"`{character}` ({code})" if character.isprintable() else code
