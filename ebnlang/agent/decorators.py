"""The decorators `action`, `measure` and `game`. They label a function, and register nothing."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from ebnlang.source.names import term_key

Function = TypeVar("Function", bound=Callable[..., Any])

_ATTRIBUTE = "__ebnlang_provides__"


class Provider(NamedTuple):
    """A decorated function, and the action or measure that it provides."""

    kind: str  # "action", "measure" or "game"
    name: str
    function: Callable[..., Any]
    resumes: bool = False


def action(name: str, *, resumes: bool = False) -> Callable[[Function], Function]:
    """Mark a generator as the behaviour for `action NAME`: it takes one step a cycle.

    It also runs `action NAME(a, b)`, and gets those arguments after `bot` if it takes them.
    With `resumes`, a rival that takes its resources pauses it instead of closing it.
    """
    return _decorator("action", name, resumes)


def measure(name: str) -> Callable[[Function], Function]:
    """Mark a function as the source of an input: a measure's number or a proposition's truth."""
    return _decorator("measure", name, False)


def game(function: Function) -> Function:
    """Mark `play(make_agent, seed)` as what `--game` runs. It returns one episode's score."""
    if not inspect.isfunction(function):
        raise TypeError("@game takes no arguments, and marks `def play(make_agent, seed)`")
    return _decorator("game", f"{function.__module__}.{function.__qualname__}", False)(function)


def find_providers(kind: str, candidates: Iterable[object]) -> dict[str, Provider]:
    """The providers of one kind, by folded name. A later one replaces an earlier one."""
    return {
        # Call the candidate: it may be a bound method, or wrap the function that was decorated.
        term_key(provider.name): provider._replace(function=candidate)
        for candidate in candidates
        if callable(candidate) and isinstance(found := getattr(candidate, _ATTRIBUTE, ()), tuple)
        for provider in found
        if provider.kind == kind
    }


def _decorator(kind: str, name: str, resumes: bool) -> Callable[[Function], Function]:
    if not isinstance(name, str):
        raise TypeError(f'@{kind} needs a name, as in @{kind}("MyName")')

    def decorate(function: Function) -> Function:
        earlier = getattr(function, _ATTRIBUTE, ())
        setattr(function, _ATTRIBUTE, (*earlier, Provider(kind, name, function, resumes)))
        return function

    return decorate
