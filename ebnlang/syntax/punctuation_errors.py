"""The error for an operator or a bracket that is wrong, or is in the wrong place."""

from ebnlang.source import limits
from ebnlang.source.diagnostic import Diagnostic, error
from ebnlang.source.span import Span
from ebnlang.source.wording import quote
from ebnlang.syntax.fields import EFFECTS, THROUGH
from ebnlang.syntax.grammar import CONNECTIVES, FIELD_WORDS, OPERATORS, Token, is_terminal
from ebnlang.syntax.lexer import is_quoted
from ebnlang.syntax.terms import fault_in

_OPERATORS = (">=", "<=", "+=", "-=")
_REVERSED = {"=>": ">=", "=<": "<=", "=+": "+=", "=-": "-="}
_TERMS = "a term is a name with its arguments, as in `Give(Coal, 2)`"
_POINTS = "points have no brackets, as in `through 20 0.9 50 0.2`"
_NO_GROUPS = "brackets do not group: `And` binds tighter than `Or`, and `Not` takes one name"


def punctuation_error(tokens: list[Token], index: int) -> Diagnostic | None:
    """The cause, if the parser stopped at or beside an operator or a bracket."""
    token = tokens[index]
    if token.type in ("STRAY", "ROW") and not is_quoted(text := token.span.text):
        if "(" in text or text == ")":
            return _bad_brackets(tokens, index)
        return _bad_operator(tokens, index)
    return _bad_relation(tokens, index)


def _bad_brackets(tokens: list[Token], index: int) -> Diagnostic | None:
    previous, token = tokens[index - 1 : index + 1]
    text, span = token.span.text, token.span
    if text == ")":
        return error("stray-character", "this `)` closes no bracket", span, hint=_TERMS)
    if text == "(":
        hint = f"{_TERMS}; it holds no comment, and past six brackets deep it goes in quotes"
        return error("stray-character", "this `(` is never closed", span, hint=hint)
    if text[0] == "(" and tokens[0].type != "FOR":
        if token.type == "ROW" and previous.type == "WORD":
            span, mended = span._replace(start=previous.start), previous.span.text + text
            message = "a term has no space before its bracket"
            return error(
                "bad-term", message, span, hint=f"write {quote(mended)}", replacement=mended
            )
        span = span._replace(end=span.start + 1)
        hint = _POINTS if field_at(tokens, index) == THROUGH.keyword else _NO_GROUPS
        return error("stray-character", "stray character `(`", span, hint=hint)
    if not (fault := fault_in(text)):
        return None
    start, end, message = fault
    code = "too-large" if len(text) > limits.TERM_LENGTH.most else "bad-term"
    return error(
        code, message, Span(span.source, span.start + start, span.start + end), hint=_TERMS
    )


def _bad_operator(tokens: list[Token], index: int) -> Diagnostic | None:
    previous, token, *rest = tokens[index - 1 : index + 2]
    for first, second in (previous, token), *((token, each) for each in rest):
        if (mended := first.span.text + second.span.text) in _OPERATORS:
            span, message = first.span._replace(end=second.end), f"`{mended}` has no space in it"
            return error(
                "bad-operator", message, span, hint=f"write `{mended}`", replacement=mended
            )
    text, field = token.span.text, field_at(tokens, index)
    span = token.span._replace(end=token.start + 2)
    if mended := _REVERSED.get(span.text, ""):
        message, hint = f"`{span.text}` is the wrong way round", f"write `{mended}`"
        return error("bad-operator", message, span, hint=hint, replacement=mended)
    takes_literals = previous.type == "WORD" and field not in ("given", "set", "using", "name")
    if text in ("=", "==", "!", "<>") and takes_literals and rest:
        is_comparison = rest[0].span.text == "=" if text == "!" else rest[0].type == "NUMBER"
        if is_comparison:
            numbers = (each.name for each in tokens[index : index + 3] if each.type == "NUMBER")
            hint = _equality_hint(previous.span.text, text, next(numbers, "3"), field)
            message = "a measure is compared only by `>=`, `>`, `<=` or `<`"
            return error("bad-operator", message, token.span, hint=hint)
    return None


def _equality_hint(name: str, sign: str, number: str, field: str | None) -> str:
    if sign in ("!", "<>"):
        return f"say on which side it is, as in `{name} > {number}` or `{name} < {number}`"
    if field == EFFECTS.keyword:
        return f"write a change, as in `{name} += 1`, or what then holds: `{name} >= {number}`"
    return f"for one value, write two comparisons: `{name} >= {number} {name} <= {number}`"


def _bad_relation(tokens: list[Token], index: int) -> Diagnostic | None:
    previous, token, *rest = tokens[index - 1 : index + 2]
    text, field = token.span.text, field_at(tokens, index)
    if previous.type in OPERATORS:
        message = f"expected a number after `{previous.value}`, but found {quote(text)}"
        hint = "to set one measure against another, give their difference as a measure"
        return error("bad-operator", message, token.span, hint=hint)
    if token.type == "NUMBER" and rest and rest[0].type == "COMPARE":
        previous, token = token, rest[0]
    if token.type not in OPERATORS:
        return None
    if token.type == "CHANGE" and field != EFFECTS.keyword:
        message = f"`{token.value}` is an effect, so it belongs in `effects`"
        hint = "to test a measure, compare it, as in `Wood >= 3`"
    elif token.type == "CHANGE" and index > 1 and tokens[index - 2].type in CONNECTIVES:
        message, hint = "a change cannot follow `Not`", "write `-=` for the opposite of `+=`"
    elif previous.type != "WORD":
        message = f"`{token.value}` needs the name of a measure before it"
        hint = "the measure comes first, as in `Wood >= 3`; for a range, write `Wood > 1 Wood < 5`"
    elif is_terminal("COMPARE", token.value):
        message = f"a comparison cannot stand in `{field}`"
        hint = "it is a literal, so it belongs where `Not Hungry` could stand"
        if field == "given":
            hint = "give the measure its value, as in `given Wood 3`"
    else:
        return None
    return error("bad-operator", message, token.span, hint=hint)


def field_at(tokens: list[Token], index: int) -> str | None:
    """The keyword of the field that this token stands in."""
    return next((each.value for each in reversed(tokens[:index]) if each.type in FIELD_WORDS), None)
