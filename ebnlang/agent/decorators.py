"""The decorators `action`, `measure` and `game`. They label a function, and register nothing."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

from ebnlang.source.names import term_key

Function = TypeVar("Function", bound=Callable[..., Any])

_ATTRIBUTE = "__ebnlang_provides__"

NOT_ASYNC = "is an `async def`, which nothing here awaits: write a plain `def`"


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
    if is_async(function):
        raise TypeError(f"the game {NOT_ASYNC}")
    return _decorator("game", f"{function.__module__}.{function.__qualname__}", False)(function)


def find_providers(kind: str, candidates: Iterable[object]) -> dict[str, Provider]:
    """The providers of one kind, by folded name. A later one replaces an earlier one."""
    return {
        # Call the candidate: it may be a bound method, or wrap the function that was decorated.
        term_key(provider.name): provider._replace(function=candidate)
        for candidate in candidates
        if callable(candidate)
        for provider in _labels(candidate)
        if provider.kind == kind
    }


def is_async(function: Callable[..., Any]) -> bool:
    return inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)


def _labels(candidate: object) -> tuple[Provider, ...]:
    try:
        found = getattr(candidate, _ATTRIBUTE, ())
    except Exception:  # a file may hold a proxy, whose attributes raise until it is set up
        return ()
    return found if isinstance(found, tuple) else ()


def _decorator(kind: str, name: str, resumes: bool) -> Callable[[Function], Function]:
    if not isinstance(name, str):
        raise TypeError(f'@{kind} needs a name, as in @{kind}("MyName")')

    def decorate(function: Function) -> Function:
        earlier = getattr(function, _ATTRIBUTE, ())
        setattr(function, _ATTRIBUTE, (*earlier, Provider(kind, name, function, resumes)))
        return function

    return decorate
