"""The decorators that mark a function as a behaviour or a measure. They register nothing."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from ebnlang.source.names import fold

Function = TypeVar("Function", bound=Callable[..., Any])

_MARKS = "__ebnlang_marks__"


class Mark(NamedTuple):
    kind: str  # "action" or "measure"
    name: str
    function: Callable[[Any], Any]
    resumes: bool = False


def action(name: str, *, resumes: bool = False) -> Callable[[Function], Function]:
    """Mark a generator as the behaviour for `action NAME`: it takes one step a cycle.

    With `resumes`, a rival that takes its resources pauses it instead of closing it.
    """
    return _marker("action", name, resumes)


def measure(name: str) -> Callable[[Function], Function]:
    """Mark a function as the source of an input: a measure's number or a proposition's truth."""
    return _marker("measure", name, False)


def marked(kind: str, candidates: Iterable[object]) -> dict[str, Mark]:
    """The marks of one kind, by folded name. A later one replaces an earlier one."""
    marks = (mark for each in candidates for mark in _marks_of(each))
    return {fold(mark.name): mark for mark in marks if mark.kind == kind}


def _marks_of(candidate: object) -> list[Mark]:
    marks = getattr(candidate, _MARKS, None) if callable(candidate) else None
    if not callable(candidate) or not isinstance(marks, tuple):
        return []
    # Call what was handed in: it may be a bound method, or wrap the function that was marked.
    return [mark._replace(function=candidate) for mark in marks]


def _marker(kind: str, name: str, resumes: bool) -> Callable[[Function], Function]:
    if not isinstance(name, str):
        raise TypeError(f'@{kind} needs a name, as in @{kind}("MyName")')

    def mark(function: Function) -> Function:
        earlier = getattr(function, _MARKS, ())
        setattr(function, _MARKS, (*earlier, Mark(kind, name, function, resumes)))
        return function

    return mark
