"""Reads the engine's own kernels, and runs them on one network's tables with the inputs unknown.

Whatever depends only on the tables is worked out now, and the rest is left as statements. So the
cycle is described once, in `engine/kernels/`, and what a network does not use is left out. If
`unrolls` is set, the loops over the tables are run too, and the result is straight-line code.

Only the Python that the kernels use is understood. Anything else raises NotImplementedError.
"""

import ast
import inspect
import textwrap
from collections.abc import Callable, Mapping
from functools import cache, reduce
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np

from ebnlang.export import ir
from ebnlang.export.builder import Builder, Cell
from ebnlang.export.ir import Atom, Interval, Type, Variable
from ebnlang.export.memory import Record, View

_SYMBOLS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitXor: "^",
    ast.RShift: ">>",
    ast.And: "and",
    ast.Or: "or",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Eq: "==",
    ast.NotEq: "!=",
}
_ON_FLOATS = ("maximum", "minimum", "magnitude", "floor", "as_exponent", "exponent_of")
_CASTS = (np.intp, np.uintp, np.uint32)


class Call(NamedTuple):
    """All the calls of a function that is printed by itself. Only its first argument varies."""

    kernel: Any
    interval: Interval
    constants: tuple[Any, ...]


class _Returned(Exception):  # noqa: N818 (it is no error)
    """Carries the value of a kernel's `return` out to its call."""


@cache
def _definition(function: FunctionType) -> ast.FunctionDef:
    [found] = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    assert isinstance(found, ast.FunctionDef)
    return found


def _breaks(body: list[ast.stmt]) -> bool:
    """Whether a loop's body has a `break` of its own."""
    branches = (each.body + each.orelse for each in body if isinstance(each, ast.If))
    return any(isinstance(each, ast.Break) for each in body) or any(map(_breaks, branches))


class Specialiser:
    """`replaced` stands in for the kernels' global names.

    The functions in `not_inlined` are printed once and called; each has the interval of its
    result. `headings` are comments, by function.
    """

    def __init__(
        self,
        unrolls: bool,
        replaced: Mapping[str, Any],
        not_inlined: Mapping[str, Interval] = {},
        headings: Mapping[str, str] = {},
    ) -> None:
        self.builder = builder = Builder()
        self.calls: dict[str, Call] = {}
        self._unrolls, self._not_inlined, self._headings = unrolls, not_inlined, headings
        self._cells: dict[tuple[FunctionType, str], Cell] = {}
        self._stack: list[FunctionType] = []

        def floats(*values: Atom) -> list[Atom]:
            return [builder.cast(each, Type.FLOAT) for each in values]

        def on_floats(name: str) -> Callable[..., Atom]:
            return lambda *values: builder.operate(name, *floats(*values))

        self._globals: dict[str, Any] = {
            **{name: on_floats(name) for name in _ON_FLOATS},
            "every_lane": lambda value: floats(value)[0],
            "any_lane": lambda mask: builder.operate("any_lane", mask),
            "where": lambda mask, a, b: builder.operate("where", mask, *floats(a, b)),
            # Never fused, so that every processor gives the same bits.
            "multiply_add": lambda a, b, c: builder.operate("+", builder.operate("*", a, b), c),
            "rows_from": View,
            "len": len,
            "bool": lambda value: builder.operate("!=", value, 0),
            "short_range": lambda first, end: (first, end, 1),
            "range": lambda *ends: (*ends, 1)[:3] if len(ends) > 1 else (0, *ends, 1),
            **dict.fromkeys(["open_tables", "open_state", "open_plan"], lambda opened: opened),
            "LANES": 1,
            **replaced,
        }

    def call(self, kernel: Any, *arguments: Any) -> Any:
        function = getattr(kernel, "py_func", kernel)
        name, definition = function.__name__, _definition(function)
        if name in self._not_inlined and isinstance(arguments[0], Variable):
            given = arguments[0].interval
            seen = self.calls[name].interval if name in self.calls else given
            self.calls[name] = Call(kernel, given.joined(seen), arguments[1:])
            return self.builder.operate(name, arguments[0], interval=self._not_inlined[name])
        if name in self._headings:
            self.builder.block.append(ir.Comment(self._headings[name]))
        self._stack.append(function)
        try:
            for parameter, value in zip(definition.args.args, arguments, strict=True):
                self.builder.write(self._cell(parameter.arg), value)
            self._run(definition.body)
        except _Returned as returned:
            return returned.args[0]
        finally:
            self._stack.pop()
        return None

    def _cell(self, name: str) -> Cell:
        """No kernel calls itself, so all the calls of one can share its variables."""
        if (key := (self._stack[-1], name)) not in self._cells:
            self._cells[key] = Cell(name)
        return self._cells[key]

    def _run(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            block = self.builder.block
            if block and isinstance(block[-1], ir.Break):
                return
            self._execute(statement)

    def _execute(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(value):
                self._value(value)
            case ast.Assign(targets, value):
                result = self._value(value)
                for target in targets:
                    self._assign(target, result)
            case ast.AugAssign(target, op, value):
                self._assign(target, self._value(ast.BinOp(target, op, value)))
            case ast.Return(value):
                raise _Returned(value and self._value(value))
            case ast.Break():
                self.builder.block.append(ir.Break())
            case ast.If(test, body, otherwise):
                self._choose(test, lambda: self._run(body), lambda: self._run(otherwise))
            case ast.While():
                self._while(node)
            case ast.For():
                self._for(node)
            case _:
                raise NotImplementedError(ast.unparse(node))

    def _choose(self, test: ast.expr, body: Callable[[], None], other: Callable[[], None]) -> None:
        condition = self._value(test)
        if not isinstance(condition, Variable):
            (body if condition else other)()
            return
        try:
            self.builder.branch(condition, body, other)
        except _Returned:
            raise NotImplementedError(f"a return that depends on {ast.unparse(test)}") from None

    def _while(self, node: ast.While) -> None:
        def body() -> None:
            self._choose(node.test, lambda: None, lambda: self._execute(ast.Break()))
            self._run(node.body)

        if not self.builder.run_if_once(body):
            self.builder.loop(body, None, ())

    def _for(self, node: ast.For) -> None:
        over = self._value(node.iter)
        ends = over if isinstance(over, tuple) else (0, len(over), 1)

        def body(index: Atom) -> None:
            self._assign(node.target, index if over is ends else over.get(self.builder, index))
            self._run(node.body)

        if not any(isinstance(each, Variable) for each in ends):
            indices = range(*ends)
            breaks = _breaks(node.body)
            if not indices or ((self._unrolls or len(indices) == 1) and not breaks):
                for index in indices:
                    body(index)
                return
            if breaks and self.builder.run_if_once(lambda: body(indices[0])):
                return
        counter = Variable(Type.INT, ast.unparse(node.target))
        self.builder.loop(lambda: body(counter), counter, ends)

    def _assign(self, target: ast.expr, value: Any) -> None:
        match target:
            case ast.Name(name):
                self.builder.write(self._cell(name), value)
            case ast.Tuple(targets):
                for each, part in zip(targets, value, strict=True):
                    self._assign(each, part)
            case ast.Subscript(rows, index):
                self._value(rows).put(self.builder, self._row(index), value)
            case _:
                raise NotImplementedError(ast.unparse(target))

    def _row(self, index: ast.expr) -> Any:
        """`rows[row, lane]` is `rows[row]`."""
        return self._value(index.elts[0] if isinstance(index, ast.Tuple) else index)

    def _value(self, node: ast.expr) -> Any:
        operate = self.builder.operate
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return self._named(name)
            case ast.Tuple(items):
                return tuple(map(self._value, items))
            case ast.Attribute(owner, name):
                if isinstance(found := self._value(owner), Record):
                    return found.table.columns[name].get(self.builder, found.row)
                return getattr(found, name)
            case ast.Subscript(rows, index):
                found, row = self._value(rows), self._row(index)
                return found[row] if isinstance(found, tuple) else found.get(self.builder, row)
            case ast.UnaryOp(ast.USub(), operand):
                return operate("-", 0, self._value(operand))
            case ast.UnaryOp(ast.Not(), operand):
                return operate("not", self._value(operand))
            case ast.BinOp(left, op, right):
                return operate(_SYMBOLS[type(op)], self._value(left), self._value(right))
            case ast.BoolOp(op, values):
                return self._either(_SYMBOLS[type(op)], values)
            case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [right]):
                return (self._value(left) is self._value(right)) == isinstance(op, ast.Is)
            case ast.Compare(left, [ast.In()], [right]):
                tests = (operate("==", self._value(left), each) for each in self._value(right))
                return reduce(lambda a, b: operate("or", a, b), tests)
            case ast.Compare(left, [op], [right]):
                return operate(_SYMBOLS[type(op)], self._value(left), self._value(right))
            case ast.IfExp(test, body, otherwise):
                cell, write = self._cell(f"choice_{node.lineno}"), self.builder.write
                cell.hint = "choice"
                self._choose(
                    test,
                    lambda: write(cell, self._value(body)),
                    lambda: write(cell, self._value(otherwise)),
                )
                return self.builder.read(cell)
            case ast.Call(callee, arguments, []):
                function, values = self._value(callee), list(map(self._value, arguments))
                if function in _CASTS:
                    return values[0]
                is_kernel = hasattr(function, "py_func")
                return self.call(function, *values) if is_kernel else function(*values)
        raise NotImplementedError(ast.unparse(node))

    def _named(self, name: str) -> Any:
        function = self._stack[-1]
        if name in function.__code__.co_varnames:
            return self.builder.read(self._cell(name))
        return self._globals[name] if name in self._globals else function.__globals__[name]

    def _either(self, operator: str, values: list[ast.expr]) -> Atom:
        """It stops early only at a constant, so the later operands must be safe to read."""
        result: Atom = operator == "and"
        for value in values:
            if result is (operator == "or"):
                break
            result = self.builder.operate(operator, result, self._value(value))
        return result
