"""Words for a mistake within a block that opened well: a wrong field, value or closing word."""

from dataclasses import dataclass, replace

from ebnlang.source.diagnostic import Diagnostic, Label, error
from ebnlang.source.names import nearest
from ebnlang.source.span import Span
from ebnlang.source.wording import listing, quote, quoted_listing
from ebnlang.syntax.grammar import (
    BLOCK_FIELDS,
    CLOSERS,
    FIELD_WORDS,
    KINDS,
    Token,
    keywords,
)
from ebnlang.syntax.recovery import is_split_closer, on_one_line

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


@dataclass
class Stumble:
    """Where the parser stopped inside a block."""

    tokens: list[Token]
    index: int
    expected: set[str]
    kind: str

    def explain(self) -> Diagnostic:
        if lacking := self._lacking_value():
            return lacking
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
        hint = f"this kind of block looks like `{_EXAMPLES[self.kind]} {self.closer}`"
        if token.type == "FOR" and self.kind == "Scenario":
            hint = "`for` comes straight after the modules of an `expect`"
        if self.tokens[0].type == "REMOVE":
            hint = "only the name follows, as in `Remove Module Stand` or `Remove Goal Not Hurt`"
        return error("syntax", message, token.span, hint=hint)


def unknown_field(kind: str, span: Span, meant: str | None) -> Diagnostic:
    message = f"a {kind} has no field {quote(span.text)}"
    return error("unknown-field", message, span, hint=f"did you mean `{meant}`?", replacement=meant)
