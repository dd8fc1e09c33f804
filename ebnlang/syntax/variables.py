"""The variables of a For: where they stand in a token, and that token with their values put in.

An argument is a variable in any letter case, like every name. A word that stands alone must be
spelt just as the variable is, so that `Planks >= planks` compares a measure with a number.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ebnlang.source import limits
from ebnlang.source.diagnostic import CompileError, error
from ebnlang.source.limits import past_limit
from ebnlang.source.names import fold
from ebnlang.source.wording import quote
from ebnlang.syntax.grammar import Token
from ebnlang.syntax.terms import ATOM, is_functor
from ebnlang.syntax.tree import Word


class Binding(NamedTuple):
    spelling: str  # of the variable
    type: str  # of its value as a token, and that token's value
    value: Any
    text: str  # as an argument


Bindings = dict[str, Binding]  # by the key of each variable


def atoms_in(token: Token) -> Iterator[tuple[Word, bool]]:
    """Each name or number that is written in a word, and whether it is an argument."""
    if token.type != "WORD":
        return
    if "(" not in token.name:
        yield token.word, False
        return
    # The name is in NFC and has no quotes or spaces, so only the source gives the places.
    written = ATOM.finditer(token.span.text)
    for atom, place in zip(ATOM.finditer(token.name), written, strict=False):
        start = token.start + place.start() + (not place[0][0].isidentifier() and not atom.start())
        span = token.span._replace(start=start, end=token.start + place.end())
        yield Word(atom[0], fold(atom[0]), span), not is_functor(atom)


def uses_in(token: Token, spellings: Mapping[str, str]) -> Iterator[Word]:
    """The variables in a token. `spellings` has those in force, by key."""
    for word, is_argument in atoms_in(token):
        if word.key in spellings and (is_argument or spellings[word.key] == word.text):
            yield word


def replaced(token: Token, bindings: Bindings) -> Token:
    """The token with values for its variables. Raises CompileError if that gives no valid term."""
    if token.type != "WORD":
        return token
    text, key = token.value
    if "(" not in text:
        bound = bindings.get(key)
        if bound is None or bound.spelling != text:
            return token
        return Token(bound.type, bound.value, token.source, token.start, token.end)

    def value(atom: re.Match[str]) -> str:
        bound = bindings.get(fold(atom[0]))
        if bound and is_functor(atom):
            if bound.spelling != atom[0]:
                return atom[0]
            if not bound.text.isidentifier():
                message = (
                    f"{quote(atom[0])} is {quote(bound.text)}, and a name goes before the bracket"
                )
                hint = "check the values of the For, or give the variable another name"
                raise CompileError([error("variable-kind", message, token.span, hint=hint)])
        return bound.text if bound else atom[0]

    name = ATOM.sub(value, text)
    if len(name) > max(len(text), limits.TERM_LENGTH.most):
        raise CompileError([past_limit(limits.TERM_LENGTH, token.span)])
    return Token("WORD", (name, fold(name)), token.source, token.start, token.end)
