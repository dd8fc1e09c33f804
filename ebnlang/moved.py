"""Lets an old pickle find a class whose module has moved, since it names that module."""

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each old module, with the new home of every class of it that a user's pickle may hold.
MOVED: dict[str, dict[str, str]] = {
    "ebnlang.game": {},
    "ebnlang.game.vector": dict.fromkeys(["Rotation", "Vector"], "ebnlang.shooter.common.vector"),
    "ebnlang.agent.things": dict.fromkeys(
        ["Event", "Flag", "Item", "Place", "Player", "Point"], "ebnlang.shooter.bot.things"
    ),
}


class MovedModules:
    """A finder and loader for `sys.meta_path`."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        for name, home in MOVED[module.__name__].items():
            setattr(module, name, getattr(import_module(home), name))
