"""How many of a term's arguments a function is given after `bot`."""

import inspect
from collections.abc import Callable
from functools import partial
from inspect import Parameter, Signature
from types import MethodType
from typing import Any

# `__wrapped__` may lead round in a circle.
_MOST_WRAPPERS = 100
_POSITIONAL = Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD
_TAKES_ANYTHING = inspect.signature(lambda *args, **kwargs: None)


def count_taken(function: Callable[..., Any], count: int, *, only_required: bool) -> int | None:
    """How many of `count` arguments it takes, or None if it cannot be called for such a term.

    `only_required` is for functions that may have been written to get `bot` alone: a parameter
    with a default then keeps it, and a bare `(*args, **kwargs)` gets nothing.
    """
    # A wrapper may supply arguments of its own. So it is looked through only to learn whether
    # there is a place for the term's.
    taken = count and _count_wanted(_inner_signature(function), count, only_required)
    if taken is None:
        return None
    try:
        _signature(function).bind(*range(1 + taken))
    except TypeError:
        return None
    return taken


def describe(function: Callable[..., Any]) -> str:
    """As in `attack(bot, slot)`."""
    named = function.func if isinstance(function, partial) else function
    parameters = _inner_signature(function).parameters.values()
    bare = Signature([each.replace(annotation=Parameter.empty) for each in parameters])
    return f"{getattr(named, '__name__', type(named).__name__)}{bare}"


def _count_wanted(signature: Signature, count: int, only_required: bool) -> int | None:
    named = _after_bot(signature)
    required = sum(each.default is Parameter.empty for each in named)
    takes_any = _has(signature, Parameter.VAR_POSITIONAL)
    is_bare = takes_any and not named and _has(signature, Parameter.VAR_KEYWORD)
    if not (named or takes_any):
        return 0
    if only_required and not required and (named or is_bare):
        return 0
    if count < required or (count > len(named) and not takes_any):
        return None
    return required if only_required and len(named) > required else count


def _after_bot(signature: Signature) -> list[Parameter]:
    return [each for each in signature.parameters.values() if each.kind in _POSITIONAL][1:]


def _has(signature: Signature, kind: object) -> bool:
    return any(each.kind is kind for each in signature.parameters.values())


def _signature(function: Callable[..., Any]) -> Signature:
    try:
        return inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return _TAKES_ANYTHING


def _inner_signature(function: Callable[..., Any]) -> Signature:
    """That of the first wrapper which does more than pass its arguments on."""
    for _ in range(_MOST_WRAPPERS):
        signature = _signature(function)
        passes_on = _has(signature, Parameter.VAR_POSITIONAL) and not _after_bot(signature)
        if not passes_on or (inner := _unwrapped(function)) is None:
            break
        function = inner
    return signature


def _unwrapped(function: Callable[..., Any]) -> Callable[..., Any] | None:
    """Without its outermost `functools.wraps`, but with whatever was bound to it."""
    inner: Callable[..., Any] | None
    if isinstance(function, MethodType):
        inner = _unwrapped(function.__func__)
        return None if inner is None else MethodType(inner, function.__self__)
    if isinstance(function, partial):
        inner = _unwrapped(function.func)
        return None if inner is None else partial(inner, *function.args, **function.keywords)
    inner = getattr(function, "__wrapped__", None)
    return inner if callable(inner) else None
