"""The variables of a file's For blocks, found by place."""

from collections.abc import Iterator
from typing import NamedTuple

from ebnlang.source.span import Span
from ebnlang.syntax.tree import ForBlock, Tree, Variable


class VariableAt(NamedTuple):
    span: Span  # under the cursor
    variable: Variable
    loop: ForBlock


def variable_at(tree: Tree, offset: int) -> VariableAt | None:
    for loop in tree.loops:
        for variable in loop.variables:
            for span in variable.word.span, *variable.uses:
                if span.touches(offset):
                    return VariableAt(span, variable, loop)
    return None


def variables_at(tree: Tree, span: Span) -> Iterator[Variable]:
    """The variables that are in force there."""
    return (each for loop in tree.loops if is_in_body(span, loop) for each in loop.variables)


def is_in_body(span: Span, loop: ForBlock) -> bool:
    return loop.head.end <= span.start < loop.span.end
