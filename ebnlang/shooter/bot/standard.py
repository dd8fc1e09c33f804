"""Collects the shooter's standard behaviours and measures."""

import pkgutil
from collections.abc import Iterable
from functools import cache
from importlib import import_module

from ebnlang.agent.registry import Registry
from ebnlang.shooter.bot import behaviours, measures


def standard_registry(own: Iterable[object] = ()) -> Registry:
    """The standard functions, and the user's `own`, which replace those of the same name."""
    return Registry(own, _standard_functions(), sensor_hint=" (Import senses)")


@cache
def _standard_functions() -> tuple[object, ...]:
    modules = [
        import_module(f"{package.__name__}.{module.name}")
        for package in (behaviours, measures)
        for module in pkgutil.iter_modules(package.__path__)
    ]
    return tuple(value for module in modules for value in vars(module).values())
