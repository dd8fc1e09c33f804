"""A mind's state by name, and its form as plain data."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ebnlang.engine.errors import RefusalError
from ebnlang.engine.kernels.tables import ACTIVATION_LIMIT
from ebnlang.engine.spellings import Spellings
from ebnlang.link.network import Network
from ebnlang.source.wording import too_new

FORMAT = "ebnlang-mind"
VERSION = 1


class NamedState(NamedTuple):
    activation: dict[str, dict[str, float]]  # by module, then goal
    idle: dict[str, int]  # by resource
    private_idle: dict[str, int]  # by module that uses no resource
    selected: list[str]


def to_plain(state: NamedState) -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION, **state._asdict()}


def from_plain(data: object, network: Network) -> NamedState:
    """The state in a snapshot, which must be of a mind with this network's names."""
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise RefusalError("this is not a snapshot of a mind")
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise RefusalError(too_new("this snapshot", version, VERSION))
    if version != VERSION:
        raise _damaged(f"its version is {version!r}")
    modules = [module.name for module in network.modules]
    private = [module.name for module in network.modules if not module.uses]
    resources = [resource.name for resource in network.resources]
    read_shares = _table("goal", [goal.name for goal in network.goals], _activation)
    selected = data.get("selected")
    if not isinstance(selected, list | tuple):
        raise _damaged("it has no list of selected modules")
    spellings = Spellings("module", modules)
    return NamedState(
        _table("module", modules, read_shares)(data.get("activation")),
        _table("resource", resources, _cycles)(data.get("idle")),
        _table("module without resources", private, _cycles)(data.get("private_idle")),
        [spellings[name] for name in selected],
    )


def _damaged(reason: str) -> RefusalError:
    return RefusalError(f"this snapshot is damaged: {reason}")


def _table(kind: str, names: list[str], read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    spellings = Spellings(kind, names)

    def read_table(table: object) -> dict[str, Any]:
        if not isinstance(table, Mapping):
            raise _damaged(f"a table by {kind} is missing")
        try:
            known = [spellings[name] for name in table]
            if missing := sorted(set(names) - set(known)):
                raise RefusalError(f"it lacks the {kind} {missing[0]}")
        except RefusalError as error:
            raise RefusalError(f"this snapshot is of another network: {error}") from None
        return dict(zip(known, map(read, table.values()), strict=True))

    return read_table


def _activation(value: Any) -> float:
    if type(value) not in (int, float) or not abs(value) <= ACTIVATION_LIMIT:
        raise _damaged(f"{value!r} is not an activation")
    return float(value)


def _cycles(value: Any) -> int:
    # Some JSON libraries write every number as a float.
    if type(value) not in (int, float) or not value >= 0 or value % 1 != 0:
        raise _damaged(f"{value!r} is not a count of cycles")
    return int(value)
