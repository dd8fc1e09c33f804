"""Words for a block that did not parse: the likeliest cause, and how to mend it."""

from dataclasses import dataclass, replace

from ebnlang.source.diagnostic import Diagnostic, Label, error
from ebnlang.source.names import nearest
from ebnlang.source.span import Span
from ebnlang.source.wording import listing, quote, quoted_listing
from ebnlang.syntax.bad_pieces import explain_bad_piece
from ebnlang.syntax.cutting import is_split_closer, on_one_line
from ebnlang.syntax.grammar import (
    BLOCK_FIELDS,
    CLOSERS,
    EDITS,
    FIELD_WORDS,
    KINDS,
    OPENERS,
    Token,
    keywords,
)

_VALUES = {"WORD": "a name", "NUMBER": "a number"}
_EXAMPLES = {
    "Module": "Module precondition Hungry action Eat effects Not Hungry 0.8 using Hands 1",
    "Goal": "Goal condition Not Hungry strength 0.6 context Hungry",
    "Resource": "Resource name Hands amount 2",
    "Sensor": "Sensor name Hungry input Food trueAt 0 falseAt 20",
    "Mood": "Mood name Frenzy when Hurt set Inertia 0.1 strength EnemyHurt 1",
    "Parameters": "Parameters name Inertia value 0.5",
    "Scenario": "Scenario name Eats given Hungry 1 after 3 expect Eat",
}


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
    return _Stumble(tokens, index, expected, kind).explain()


def _bad_import(tokens: list[Token]) -> Diagnostic:
    hint = 'write `Import veteran` for a bundled file, or `Import "parts/mine.ebn"` for yours'
    if len(tokens) > 1 and tokens[1].type == "BAD" and len(path := tokens[1].span.text) > 1:
        message = "the path of an import goes in quotes"
        return error("syntax", message, tokens[1].span, hint=hint, replacement=f'"{path}"')
    return error("syntax", "`Import` needs a name, or a path in quotes", tokens[0].span, hint=hint)


def _bad_edit(tokens: list[Token]) -> Diagnostic:
    kinds = list(BLOCK_FIELDS)[:5]
    message = f"`{tokens[0].value}` must be followed by {quoted_listing(kinds, 'or')}"
    found = tokens[:2][-1]
    meant = nearest(found.span.text, kinds)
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


@dataclass
class _Stumble:
    """Where the parser stopped inside a block."""

    tokens: list[Token]
    index: int
    expected: set[str]
    kind: str

    def explain(self) -> Diagnostic:
        if self.index == len(self.tokens):
            return self._unfinished()
        token, previous = self.tokens[self.index], self.tokens[self.index - 1]
        if len(self.tokens) - self.index <= 2 and is_split_closer(*self.tokens[-2:]):
            span = self.tokens[-2].span._replace(end=self.tokens[-1].end)
            return self._unclosed(span, f"`{self.closer}` is one word", self.closer)
        if token.type == "OR" and self._field() == "precondition":
            hint = "write two modules that share the action, each with a `name` of its own"
            message = "a precondition cannot hold `Or`: all of its literals are needed"
            return error("or-in-precondition", message, token.span, hint=hint)
        if token is self.tokens[-1] and token.type in CLOSERS and self._may_close():
            return self._unclosed(token.span, f"{quote(token.value)} closes another kind of block")
        return self._reserved_word(token, previous) or self._unknown_field() or self._unexpected()

    @property
    def closer(self) -> str:
        return f"end{self.kind}"

    def _may_close(self) -> bool:
        return self.closer.upper() in self.expected

    def _field(self) -> str | None:
        before = reversed(self.tokens[: self.index])
        return next((token.value for token in before if token.type in FIELD_WORDS), None)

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
        return token.value[1] == "end" or nearest(token.value[0], [self.closer]) is not None

    def _unclosed(self, span: Span, hint: str, replacement: str | None = None) -> Diagnostic:
        message = f"expected `{self.closer}`, but found {quote(span.text)}"
        label = Label(self.tokens[0].span, "the block opens here")
        mended = replacement or self.closer
        return error("unclosed-block", message, span, label, hint=hint, replacement=mended)

    def _reserved_word(self, token: Token, previous: Token) -> Diagnostic | None:
        text = token.span.text
        if token.type in _VALUES or token.type in ("NOT", "AND", "OR", self.closer.upper()):
            return None
        is_own_field = token.value in BLOCK_FIELDS[self.kind]
        if "WORD" not in self.expected or (is_own_field and not text.istitle()):
            return None
        hint = f'to use it as a name, write it in quotes: "{text}"'
        if token.type in FIELD_WORDS and not (text.istitle() and on_one_line(previous, token)):
            hint += f"; as a field, a {self.kind} has only {self._own_fields()}"
        message = f"{quote(text)} is a reserved word"
        return error("reserved-word", message, token.span, hint=hint, replacement=f'"{text}"')

    def _own_fields(self) -> str:
        return quoted_listing(BLOCK_FIELDS[self.kind])

    def _unknown_field(self) -> Diagnostic | None:
        token = self.tokens[self.index]
        fields = BLOCK_FIELDS[self.kind]
        if token.type == "WORD" and token is self.tokens[-1] and self._is_a_closer_misspelt(token):
            return self._unclosed(token.span, f"did you mean `{self.closer}`?")
        # In a list, a misspelt field passes for a name, and the parser stumbles only later.
        for suspect in reversed(self.tokens[max(1, self.index - 2) : self.index + 1]):
            could_be = suspect is token or suspect.span.text.islower()
            if suspect.type == "WORD" and could_be and (meant := nearest(suspect.value[0], fields)):
                return unknown_field(self.kind, suspect.span, meant)
        is_foreign = token.type in FIELD_WORDS and token.value not in fields
        previous = self.tokens[self.index - 1]
        leads = previous.type in KINDS or not on_one_line(previous, token)
        if is_foreign or (token.type == "WORD" and leads and self.kind != "Parameters"):
            found = unknown_field(self.kind, token.span, None)
            return replace(found, hint=f"its fields are {self._own_fields()}")
        return None

    def _unexpected(self) -> Diagnostic:
        token, previous = self.tokens[self.index], self.tokens[self.index - 1]
        wanted = [words for kind, words in _VALUES.items() if kind in self.expected]
        fields = sorted(keywords()[kind.lower()] for kind in self.expected & FIELD_WORDS)
        wanted += ["a field"] if len(fields) > 1 else map(quote, fields)
        wanted += [quote(self.closer)] if self._may_close() else []
        after = f"after {quote(previous.span.text)}"
        message = f"expected {listing(wanted, 'or')} {after}, but found {quote(token.span.text)}"
        hint = f"a {self.kind} looks like `{_EXAMPLES[self.kind]} {self.closer}`"
        if self.tokens[0].type == "REMOVE":
            hint = "only the name follows, as in `Remove Module Stand` or `Remove Goal Not Hurt`"
        return error("syntax", message, token.span, hint=hint)


def unknown_field(kind: str, span: Span, meant: str | None) -> Diagnostic:
    message = f"a {kind} has no field {quote(span.text)}"
    return error("unknown-field", message, span, hint=f"did you mean `{meant}`?", replacement=meant)
