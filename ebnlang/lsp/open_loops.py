"""The For blocks that are open at the end of some text, and their variables."""

from collections.abc import Sequence
from typing import NamedTuple

from ebnlang.syntax.grammar import Token
from ebnlang.syntax.loops import Item, Loop, NumberRange


class Scope(NamedTuple):
    depth: int
    # By its spelling, the types of token that each variable stands for: WORD, NUMBER or both.
    variables: dict[str, set[str]]

    def standing_for(self, types: set[str]) -> list[str]:
        return [name for name, its_types in self.variables.items() if its_types & types]

    def types_of(self, token: Token) -> set[str]:
        return (token.type == "WORD" and self.variables.get(token.name)) or {token.type}

    def typed(self, tokens: Sequence[Token]) -> list[Token]:
        """With a number for each variable that stands for numbers, so that the parser takes it."""
        return [
            each._replace(type="NUMBER", value=0.0) if self.types_of(each) == {"NUMBER"} else each
            for each in tokens
        ]


NO_SCOPE = Scope(0, {})


def scope_after(items: Sequence[Item], last_block: Sequence[Token]) -> Scope:
    """If the last block is the head of a For, that For's variables are not yet in force."""
    scope = NO_SCOPE
    while items and isinstance(loop := items[-1], Loop) and _is_open(loop):
        if loop.header is last_block:
            break
        variables = {
            variable.name: _types(loop, column, scope)
            for column, variable in enumerate(loop.variables)
            if variable.type == "WORD"
        }
        scope, items = Scope(scope.depth + 1, scope.variables | variables), loop.body
    return scope


def _is_open(loop: Loop) -> bool:
    """One whose `endFor` was taken for a name has no closer, but has no fault either."""
    return loop.closer is None and loop.fault is not None


def _types(loop: Loop, column: int, outer: Scope) -> set[str]:
    found: set[str] = set()
    for row in loop.values:
        if isinstance(row, NumberRange):
            found.add("NUMBER")
        elif column < len(row):
            found |= outer.types_of(row[column])
    return found
