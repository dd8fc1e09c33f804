"""What stands for the kernels' arrays while they are specialised. One agent has one lane."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ebnlang.export import ir
from ebnlang.export.builder import Builder, Cell
from ebnlang.export.ir import Atom, Interval, Type, Variable


class Rows(Protocol):
    def __len__(self) -> int: ...
    def get(self, builder: Builder, row: Atom) -> Any: ...
    def put(self, builder: Builder, row: Atom, value: Atom) -> None: ...


class Table:
    """One of the network's tables, or one column of it. A column that is looked into is printed."""

    def __init__(self, name: str, values: NDArray[Any]) -> None:
        self._name, self._values = name, values
        fields = values.dtype.names or ()
        self.columns = {field: Table(f"{name}_{field}", values[field]) for field in fields}
        self._plain = [] if fields else values.tolist()
        kind = Type.FLOAT if values.dtype.kind == "f" else Type.INT
        numbers = (
            values.astype(float if kind is Type.FLOAT else int).tolist() if self._plain else []
        )
        self._array = ir.Array(name, ir.Storage.TABLE, len(values), kind, numbers)
        self._is_uniform = len(set(self._plain)) == 1

    def __len__(self) -> int:
        return len(self._values)

    def get(self, builder: Builder, row: Atom) -> Any:
        if self.columns:
            return Record(self, row)
        if not isinstance(row, Variable):
            return self._plain[int(row)]
        if self._is_uniform:
            return self._plain[0]
        if not self._plain:  # in a loop that never runs
            return self._values.dtype.type().item()
        value = builder.load(self._array, row)
        return builder.operate("!=", value, 0) if self._values.dtype == np.bool_ else value

    def put(self, builder: Builder, row: Atom, value: Atom) -> None:
        raise TypeError(f"{self._name} is constant")


class Record(NamedTuple):
    table: Table
    row: Atom


class Cells:
    """An array of straight-line code. Each row in use is a variable, or a place in the state."""

    def __init__(self, length: int, make: Callable[[int], Cell]) -> None:
        self._length, self._make = length, make
        self._cells: dict[Atom, Cell] = {}

    def __len__(self) -> int:
        return self._length

    def _cell(self, row: Atom) -> Cell:
        assert isinstance(row, int)
        if row not in self._cells:
            self._cells[row] = self._make(row)
        return self._cells[row]

    def get(self, builder: Builder, row: Atom) -> Any:
        return builder.read(self._cell(row))

    def put(self, builder: Builder, row: Atom, value: Atom) -> None:
        builder.write(self._cell(row), builder.cast(value, Type.FLOAT))


@dataclass
class Slice:
    """Rows of an array that is there when the code runs."""

    array: ir.Array
    first: int
    length: int
    intervals: Sequence[Interval] = ()  # by row

    def __len__(self) -> int:
        return self.length

    def get(self, builder: Builder, row: Atom) -> Any:
        known = self.intervals[row] if self.intervals and isinstance(row, int) else None
        return builder.load(self.array, builder.operate("+", self.first, row), known)

    def put(self, builder: Builder, row: Atom, value: Atom) -> None:
        place, value = builder.operate("+", self.first, row), builder.cast(value, self.array.type)
        builder.block.append(ir.Store(self.array, place, value))


class View:
    """What `rows_from` gives."""

    def __init__(self, rows: Rows, first: Atom) -> None:
        self._rows, self._first = rows, first

    def get(self, builder: Builder, row: Atom) -> Any:
        return self._rows.get(builder, builder.operate("+", self._first, row))

    def put(self, builder: Builder, row: Atom, value: Atom) -> None:
        self._rows.put(builder, builder.operate("+", self._first, row), value)
