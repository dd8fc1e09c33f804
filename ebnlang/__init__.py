"""A language for the minds of game agents.

The names here and in `ebnlang.agent` are public, and every other module is private.
Names are imported on first use, so that reading a network never pays for loading numba.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ebnlang.moved import MovedModules

if TYPE_CHECKING:
    from ebnlang.engine.crowd import Crowd
    from ebnlang.engine.mind import Mind
    from ebnlang.link.network import Network
    from ebnlang.loading import load, loads
    from ebnlang.source.diagnostic import CompileError

__all__ = ["CompileError", "Crowd", "Mind", "Network", "load", "loads"]

_HOMES = {
    "CompileError": "ebnlang.source.diagnostic",
    "Crowd": "ebnlang.engine.crowd",
    "Mind": "ebnlang.engine.mind",
    "Network": "ebnlang.link.network",
    "load": "ebnlang.loading",
    "loads": "ebnlang.loading",
}

sys.meta_path.append(MovedModules())


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ebnlang' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return list(__all__)
