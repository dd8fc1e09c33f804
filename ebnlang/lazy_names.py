"""Names that are found where they are not defined: public ones, and those in old pickles."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

_MEASURES = "ebnlang.shooter.bot.measures"

# Each old module, with the new home of every name of it that a user's pickle may hold.
MOVED: dict[str, dict[str, str]] = {
    "ebnlang.game": {},
    "ebnlang.game.vector": dict.fromkeys(["Rotation", "Vector"], "ebnlang.shooter.common.vector"),
    "ebnlang.agent.things": dict.fromkeys(
        ["Event", "Flag", "Item", "Place", "Player", "Point"], "ebnlang.shooter.bot.things"
    ),
    # In version 0.1 the standard measures kept these in `bot.memory`.
    "ebnlang.agent.measures": {},
    "ebnlang.agent.measures.alarms": {"quiet_for": f"{_MEASURES}.enemy"},
    "ebnlang.agent.measures.body": dict.fromkeys(
        ["recent_damage", "still_for", "time_under_fire"], f"{_MEASURES}.body"
    ),
    "ebnlang.agent.measures.flags": {"enemy_flag_in_home_base": f"{_MEASURES}.flags"},
    "ebnlang.agent.measures.noticeboard": {
        "Noticeboard": f"{_MEASURES}.blackboard:Blackboard",
        **dict.fromkeys(["Note", "_Told"], f"{_MEASURES}.blackboard"),
    },
}


def on_first_use(module: str, homes: dict[str, str]) -> Callable[[str], Any]:
    """A `__getattr__` for that module, which imports each of these names from its home.

    A home is a module, or `module:name` where the name has changed too.
    """

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        home, _, renamed = homes[name].partition(":")
        setattr(sys.modules[module], name, value := getattr(import_module(home), renamed or name))
        return value

    return find


class MovedModules:
    """A finder and loader for `sys.meta_path`, since a pickle names a class by its module."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = on_first_use(module.__name__, MOVED[module.__name__])
