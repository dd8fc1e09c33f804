"""The error for a clause that does not follow the grammar."""

from collections.abc import Collection, Sequence

from ebnlang.source.diagnostic import Diagnostic, error
from ebnlang.source.names import fold, nearest
from ebnlang.source.span import Span
from ebnlang.source.wording import listing, quote

_FORMS = {
    "identity": "identity(AGENT).",
    "bel": "bel(AGENT, TERM).",
    "des": "des(AGENT, TERM, [PRIORITY]) if bel(...), bel(...).",
    "act": "act(AGENT, TERM) causes bel(...) if bel(...).",
}
_KEYWORDS = (*_FORMS, "causes", "if")
_EXPECTED = {
    "NAME": "a name",
    "NUMBER": "a number",
    "BEL": "`bel`",
    "_CAUSES": "`causes`",
    "_IF": "`if`",
    "_OPEN": "`(`",
    "_COMMA": "`,`",
    "_CLOSE": "`)`",
    "_RIGHT": "`]`",
    "_STOP": "`.`",
}


def syntax_error(tokens: Sequence[Span], index: int, accepted: Collection[str]) -> Diagnostic:
    """`index` is that of the first token which does not fit, or past the last."""
    opener = fold(tokens[0].text)
    text = tokens[index].text if index < len(tokens) else ""
    before = tokens[index - 1]
    if "_STOP" in accepted and (not text or fold(text) in _FORMS):
        hint = "end each clause with `.`, and put `,` between the beliefs within one"
        message = "this clause has no full stop"
        return error("syntax", message, before, hint=hint, replacement=f"{before.text}.")
    span = tokens[index] if text else before
    hint = f"the form is `{_FORMS.get(opener, _FORMS['bel'])}`"
    expected = listing([said for name, said in _EXPECTED.items() if name in accepted], "or")
    found = quote(text) if text.isprintable() else f"U+{ord(text[0]):04X}"
    message = f"expected {expected}, but found {found if text else 'the end of the file'}"
    meant = None if fold(text) in _KEYWORDS else nearest(text, _KEYWORDS)
    if text.startswith("/*"):
        message, hint = "this comment is never closed", "end it with `*/`"
        span, meant = span._replace(end=span.start + 2), None
    elif index == 0:
        message = f"a clause cannot start with {found}"
        hint = "it starts with `identity`, `bel`, `des` or `act`; a comment starts with `%`"
    elif opener == "bel" and fold(text) == "if" and "_STOP" in accepted:
        message = "a belief cannot have conditions"
        hint = "write them in each desire and act that needs this belief"
    elif fold(text) in _KEYWORDS and "NAME" in accepted:
        message, hint = f"{found} is reserved, so it cannot be a name", "choose another name"
    elif text == ":":
        hint = "write `if` for Prolog's `:-`"
    elif text == ";":
        hint = "for a choice of conditions, write the clause once with each"
    if meant:
        hint = f"did you mean `{meant}`?"
    return error("syntax", message, span, hint=hint, replacement=meant)
