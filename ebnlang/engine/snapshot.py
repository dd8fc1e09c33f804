"""A mind's state by name, and its form as plain data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ebnlang.engine.errors import RefusalError, Spellings
from ebnlang.engine.kernels.tables import ACTIVATION_LIMIT
from ebnlang.link.network import Network
from ebnlang.source.wording import too_new

FORMAT = "ebnlang-mind"
VERSION = 1


@dataclass
class NamedState:
    activation: dict[str, dict[str, float]]  # by module, then goal
    # These count cycles. Some JSON libraries write every number as a float.
    idle: dict[str, int | float]  # by resource
    private_idle: dict[str, int | float]  # by module that uses no resource
    selected: list[str]


def to_plain(state: NamedState) -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION, **vars(state)}


def from_plain(data: object, network: Network) -> NamedState:
    """The state in a snapshot, which must be of a mind with this network's names."""
    import msgspec  # most minds are never restored, and it would slow their start

    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise RefusalError("this is not a snapshot of a mind")
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise RefusalError(too_new("this snapshot", version, VERSION))
    if version != VERSION:
        raise _damaged(f"its version is {version!r}")
    try:
        state = msgspec.convert(data, NamedState)
    except ValueError as error:
        raise _damaged(str(error)) from None
    modules = [module.name for module in network.modules]
    private = [module.name for module in network.modules if not module.uses]
    _check_names("module", modules, [state.activation], state.selected)
    _check_names("goal", [goal.name for goal in network.goals], state.activation.values())
    _check_names("resource", [resource.name for resource in network.resources], [state.idle])
    _check_names("module without resources", private, [state.private_idle])
    for value in (value for shares in state.activation.values() for value in shares.values()):
        if not abs(value) <= ACTIVATION_LIMIT:
            raise _damaged(f"{value!r} is not an activation")
    for value in *state.idle.values(), *state.private_idle.values():
        if not value >= 0 or value % 1 != 0:
            raise _damaged(f"{value!r} is not a count of cycles")
    return state


def _damaged(reason: str) -> RefusalError:
    return RefusalError(f"this snapshot is damaged: {reason}")


def _check_names(
    kind: str, names: list[str], tables: Iterable[Iterable[str]], others: Iterable[str] = ()
) -> None:
    """In any letter case, each table has just these names, and `others` are among them."""
    spellings = Spellings(kind, names)
    try:
        for table in tables:
            if missing := set(names).difference(spellings[name] for name in table):
                raise RefusalError(f"it lacks the {kind} {min(missing)}")
        for name in others:
            spellings[name]  # raises for an unknown name
    except RefusalError as error:
        raise RefusalError(f"this snapshot is of another network: {error}") from None
