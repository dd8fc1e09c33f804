"""A mind's state by name, and its form as plain data."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ebnlang.engine.errors import RefusalError, Spellings
from ebnlang.engine.kernels.tables import ACTIVATION_LIMIT
from ebnlang.link.network import Network
from ebnlang.source.wording import too_new

FORMAT = "ebnlang-mind"
VERSION = 2
# What version 2 added. A mind that neither learns nor plans has none of it, and writes version 1.
_ADDED = ("trust", "failing", "weariness", "pursued", "nearest", "peak")


@dataclass
class NamedState:
    activation: dict[str, dict[str, float]]  # by module, then goal
    # These count cycles. Some JSON libraries write every number as a float.
    idle: dict[str, int | float]  # by resource
    private_idle: dict[str, int | float]  # by module that uses no resource
    selected: list[str]
    # kernels/state.py says what these are. Whatever is left out is as in a new mind.
    trust: dict[str, float] = field(default_factory=dict)  # by module, as are the next three
    failing: dict[str, int | float] = field(default_factory=dict)
    weariness: dict[str, float] = field(default_factory=dict)
    pursued: dict[str, str] = field(default_factory=dict)  # the name of a goal
    nearest: dict[str, float] = field(default_factory=dict)  # by goal, as is the next
    peak: dict[str, float] = field(default_factory=dict)


def to_plain(state: NamedState) -> dict[str, Any]:
    if state.trust or state.weariness:
        return {"format": FORMAT, "version": VERSION, **vars(state)}
    first = {name: value for name, value in vars(state).items() if name not in _ADDED}
    return {"format": FORMAT, "version": 1, **first}


def from_plain(data: object, network: Network) -> NamedState:
    """The state in a snapshot, which must be of a mind with this network's names."""
    import msgspec  # most minds are never restored, and it would slow their start

    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise RefusalError("this is not a snapshot of a mind")
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise RefusalError(too_new("this snapshot", version, VERSION))
    if version not in (1, VERSION):
        raise _damaged(f"its version is {version!r}")
    try:
        state = msgspec.convert(data, NamedState)
    except ValueError as error:
        raise _damaged(str(error)) from None
    modules = [module.name for module in network.modules]
    private = [module.name for module in network.modules if not module.uses]
    by_module = *state.selected, *state.trust, *state.failing, *state.weariness, *state.pursued
    by_goal = *state.pursued.values(), *state.nearest, *state.peak
    _check_names("module", modules, [state.activation], by_module)
    _check_names("goal", [goal.name for goal in network.goals], state.activation.values(), by_goal)
    _check_names("resource", [resource.name for resource in network.resources], [state.idle])
    _check_names("module without resources", private, [state.private_idle])
    for value in (value for shares in state.activation.values() for value in shares.values()):
        if not abs(value) <= ACTIVATION_LIMIT:
            raise _damaged(f"{value!r} is not an activation")
    for value in *state.idle.values(), *state.private_idle.values(), *state.failing.values():
        if not value >= 0 or value % 1 != 0:
            raise _damaged(f"{value!r} is not a count of cycles")
    for what, values, most in (
        ("a trust", state.trust, 1.0),
        ("a weariness", state.weariness, math.inf),
        ("a distance", state.nearest, math.inf),
        ("a pressure", state.peak, 1.0),
    ):
        for value in values.values():
            if not (0 <= value <= most and math.isfinite(value)):
                raise _damaged(f"{value!r} is not {what}")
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
