"""A language for the minds of game agents.

The names here and in `ebnlang.agent` are public, and every other module is private.
Names are imported on first use, so that reading a network never pays for loading numba.
"""

import sys
from typing import TYPE_CHECKING

from ebnlang.lazy_names import MovedModules, on_first_use

if TYPE_CHECKING:
    from ebnlang.agent.loop import Agent
    from ebnlang.engine.crowd import Crowd
    from ebnlang.engine.mind import Mind
    from ebnlang.link.network import Network
    from ebnlang.loading import load, loads
    from ebnlang.source.diagnostic import CompileError
    from ebnlang.viewer.observer import observe

__all__ = ["Agent", "CompileError", "Crowd", "Mind", "Network", "load", "loads", "observe"]

_HOMES = {
    "Agent": "ebnlang.agent.loop",
    "CompileError": "ebnlang.source.diagnostic",
    "Crowd": "ebnlang.engine.crowd",
    "Mind": "ebnlang.engine.mind",
    "Network": "ebnlang.link.network",
    "load": "ebnlang.loading",
    "loads": "ebnlang.loading",
    "observe": "ebnlang.viewer.observer",
}

sys.meta_path.append(MovedModules())
__getattr__ = on_first_use(__name__, _HOMES)
__dir__ = __all__.copy
