"""Writes statements, while it keeps track of what each variable and each cell of an array holds.

Every write is put down, and what is known of it remembered, so that a read costs nothing and a
constant travels as far as it can. `tidying.py` then drops the writes that nothing reads.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ebnlang.export import ir
from ebnlang.export.folding import COMPARISON_OPERATORS, interval_after, simplified
from ebnlang.export.ir import Atom, Interval, Statement, Type, Variable, type_of


@dataclass(eq=False)
class Cell:
    """A kernel's variable, or one row of an array whose indices are all constants."""

    hint: str
    is_labelled: bool = False
    home: tuple[ir.Array, int] | None = None  # where it lasts from step to step
    interval: Interval = field(default_factory=Interval)  # of whatever it ever holds
    type: Type = Type.FLOAT  # of what it was last given
    variables: dict[Type, Variable] = field(default_factory=dict)

    @property
    def variable(self) -> Variable:
        if self.type not in self.variables:
            self.variables[self.type] = Variable(self.type, self.hint, is_temporary=False)
        return self.variables[self.type]


def _is_better_named(cell: Cell, value: Variable) -> bool:
    return not value.is_labelled and (cell.is_labelled or not value.hint)


class Builder:
    def __init__(self) -> None:
        self.block: list[Statement] = []
        self._known: dict[Cell, Any] = {}
        self._computed: dict[Hashable, Variable] = {}
        self._written: dict[Cell, None] = {}

    def operate(self, name: str, *operands: Atom, interval: Interval | None = None) -> Atom:
        """`interval` is given for a call of a function that is printed by itself."""
        if name in ("<", "<="):
            name, operands = name.replace("<", ">"), operands[::-1]
        is_with_itself = name in (">=", "==") and operands[0] is operands[1]
        if is_with_itself and type_of(operands[0]) is Type.FLOAT:
            name, operands = ">=", (operands[0], -math.inf)  # compilers warn of `x == x`
        first = int(name == "where")
        is_float = name == "/" or any(type_of(each) is Type.FLOAT for each in operands[first:])
        if name not in ("and", "or", "not", "any_lane", "float", "int"):
            wanted = Type.FLOAT if is_float else Type.INT
            operands = (*operands[:first], *(self.cast(each, wanted) for each in operands[first:]))
        if not interval and (result := simplified(name, operands)) is not None:
            return result
        kind = Type.FLOAT if name == "float" or (is_float and name != "int") else Type.INT
        if name in (*COMPARISON_OPERATORS, "and", "or", "not", "any_lane"):
            kind = Type.MASK if is_float else Type.BOOL
        if kind is Type.FLOAT and not interval:
            interval = interval_after(name, operands)
        return self._pure(ir.Operation(name, operands, kind), interval or Interval())

    def cast(self, value: Atom, kind: Type) -> Atom:
        if type_of(value) is kind:
            return value
        if not isinstance(value, Variable):
            return float(value) if kind is Type.FLOAT else int(value)
        if value.type in (Type.BOOL, Type.MASK):
            return self.operate("where", value, self.cast(1, kind), self.cast(0, kind))
        return self.operate("float" if kind is Type.FLOAT else "int", value)

    def load(self, array: ir.Array, place: Atom, interval: Interval | None = None) -> Variable:
        if array.storage is ir.Storage.TABLE:
            known = Interval(min(array.values), max(array.values), False)
            return self._pure(ir.Load(array, place), known)
        return self.temporary(ir.Load(array, place), interval or Interval())

    def temporary(self, value: ir.Expression, interval: Interval) -> Variable:
        self.block.append(ir.Assign(made := Variable(type_of(value), interval=interval), value))
        return made

    def _pure(self, value: ir.Operation | ir.Load, interval: Interval) -> Variable:
        if value not in self._computed:
            self._computed[value] = self.temporary(value, interval)
        return self._computed[value]

    def read(self, cell: Cell) -> Any:
        if cell not in self._known and not (cell.home or cell.variables):
            return 0.0  # nothing has written it
        if cell not in self._known:
            stored = ir.Load(*cell.home) if cell.home else cell.variable
            self._known[cell] = made = self.temporary(stored, cell.interval)
            made.hint = cell.hint
        return self._known[cell]

    def write(self, cell: Cell, value: Any) -> None:
        """Anything but a number is only remembered: an array, or a row of a table."""
        if isinstance(value, Variable) and self._known.get(cell) is value:
            return
        self._known[cell], self._written[cell] = value, None
        if not isinstance(value, Atom):
            return
        if isinstance(value, Variable) and _is_better_named(cell, value):
            value.hint, value.is_labelled = cell.hint, cell.is_labelled
        cell.type = type_of(value)
        self.block.append(
            ir.Store(*cell.home, value) if cell.home else ir.Assign(cell.variable, value)
        )

    def branch(
        self, condition: Atom, body: Callable[[], None], otherwise: Callable[[], None]
    ) -> None:
        blocks = []
        written: dict[Cell, None] = {}
        for arm in body, otherwise:
            with self._nested_block() as (block, cells):
                arm()
            blocks.append(block)
            written |= cells
        self.block.append(ir.If(condition, *blocks))
        self._forget(written)

    def loop(
        self, body: Callable[[], None], counter: Variable | None, ends: Sequence[Atom]
    ) -> None:
        """What the body changes is not known at its start, so it is written until that settles."""
        changed: dict[Cell, None] = {}
        while True:
            with self._nested_block() as (block, cells):
                self._forget(changed)
                body()
            if cells.keys() <= changed.keys():
                break
            changed |= cells
        self.block.append(ir.Loop(block, counter, tuple(ends)))
        self._forget(changed)

    def run_if_once(self, body: Callable[[], None]) -> bool:
        """Write a loop's body with no loop, if it is sure to break at its end and nowhere else."""
        with self._nested_block() as (block, _):
            body()
        breaks = [each for each in ir.statements_in(block) if isinstance(each, ir.Break)]
        if is_once := bool(breaks) and breaks == block[-1:]:
            body()
            self.block.pop()
        return is_once

    def _forget(self, cells: dict[Cell, None]) -> None:
        self._written |= cells
        for cell in cells:
            self._known.pop(cell, None)

    @contextmanager
    def _nested_block(self) -> Iterator[tuple[list[Statement], dict[Cell, None]]]:
        """A block of its own, and the cells that it writes. What is learnt there stays there."""
        outer = self.block, self._known, self._computed, self._written
        self.block, self._written = [], {}
        self._known, self._computed = self._known.copy(), self._computed.copy()
        try:
            yield self.block, self._written
        finally:
            self.block, self._known, self._computed, self._written = outer
