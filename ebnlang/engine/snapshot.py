"""One agent's state as plain data, by name."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ebnlang.engine.errors import RefusalError
from ebnlang.engine.kernels.state import FRESH
from ebnlang.engine.kernels.tables import CYCLES_LIMIT
from ebnlang.engine.spellings import Spellings
from ebnlang.engine.state_names import (
    CYCLES,
    FLAG,
    GOAL,
    GOALS,
    PARTS,
    VERSION,
    Layout,
    Names,
    Part,
    StateArrays,
    Value,
    version_of,
)
from ebnlang.source.wording import too_new

FORMAT = "ebnlang-mind"

# Any other value is a float. Some JSON libraries write a count as one too.
_TYPES = {CYCLES: int | float, GOAL: str}


def to_plain(state: StateArrays, layout: Layout) -> dict[str, Any]:
    version = version_of(state)
    data: dict[str, Any] = {"format": FORMAT, "version": version}
    for key, part in PARTS.items():
        if part.since <= version:
            table = {}
            if part.array in state:
                values = state[part.array][layout.rows[key]].tolist()
                table = _by_name(values, [layout.names[kind] for kind in part.names])
            data[key] = _written(table, part, layout)
    return data


def _by_name(values: list[Any], names: Sequence[list[str]]) -> dict[str, Any]:
    if len(names) > 1:
        values = [_by_name(row, names[1:]) for row in values]
    return dict(zip(names[0], values, strict=True))


def _written(table: dict[str, Any], part: Part, layout: Layout) -> object:
    if part.sparse:
        table = {name: value for name, value in table.items() if value != FRESH.get(part.array, 0)}
    if part.value is GOAL:
        return {name: layout.names[GOALS][number - 1] for name, number in table.items()}
    return [name for name in table if table[name]] if part.value is FLAG else table


def from_plain(data: object, layout: Layout) -> StateArrays:
    """The state in a snapshot, which must be of a mind with this network's names."""
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise RefusalError("this is not a snapshot of a mind")
    version = data.get("version")
    if type(version) is int and version > VERSION:
        raise RefusalError(too_new("this snapshot", version, VERSION))
    if version not in range(1, VERSION + 1):
        raise _damaged(f"its version is {version!r}")
    reader = _Reader(layout)
    for key, part in PARTS.items():
        if key in data:
            reader.read(_typed(data[key], key, part), part, part.names, layout.rows[key])
        elif part.since == 1:
            raise _damaged(f"it has no `{key}`")
    return reader.state


def _typed(given: object, key: str, part: Part) -> dict[str, Any]:
    import msgspec  # most minds are never restored, and it would slow their start

    shape: Any = _TYPES.get(part.value, float)
    for _ in part.names:
        shape = dict[str, shape]
    try:
        if part.value is FLAG:
            return dict.fromkeys(msgspec.convert(given, list[str]), 1)
        table: dict[str, Any] = msgspec.convert(given, shape)
    except ValueError as error:
        raise _damaged(f"in `{key}`: {error}") from None
    return table


class _Reader:
    """Fills in a fresh state, so whatever a snapshot may leave out is as in a new mind."""

    def __init__(self, layout: Layout) -> None:
        self.state = layout.fresh()
        self._names = layout.names
        self._spellings = {kind: Spellings(kind.kind, each) for kind, each in layout.names.items()}

    def read(self, table: dict[str, Any], part: Part, kinds: Sequence[Names], rows: Any) -> None:
        kind, *inner = kinds
        given = {self._number(kind, name): value for name, value in table.items()}
        if part.since == 1 and not part.sparse and len(given) < len(rows):
            missing = (name for number, name in enumerate(self._names[kind]) if number not in given)
            raise _foreign(f"it lacks the {kind.kind} {min(missing)}")
        if inner:
            for number, row in given.items():
                self.read(row, part, inner, rows[number])
        else:
            values = [self._stored(value, part.value) for value in given.values()]
            self.state[part.array][rows[list(given)]] = values

    def _number(self, kind: Names, name: str) -> int:
        try:
            return self._spellings[kind].number(name)
        except RefusalError as error:
            raise _foreign(str(error)) from None

    def _stored(self, given: Any, value: Value) -> Any:
        if value is GOAL:
            return 1 + self._number(GOALS, given)
        is_in_range = value.least <= given <= value.most and given < math.inf
        if not is_in_range or (value is CYCLES and given % 1 != 0):
            raise _damaged(f"{given!r} is not {value.what}")
        return min(given, CYCLES_LIMIT) if value is CYCLES else given


def _damaged(reason: str) -> RefusalError:
    return RefusalError(f"this snapshot is damaged: {reason}")


def _foreign(reason: str) -> RefusalError:
    return RefusalError(f"this snapshot is of another network: {reason}")
