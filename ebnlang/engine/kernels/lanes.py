"""Extends numba with a vector of LANES floats, and arrays whose rows are such vectors.

Kernels written with these read like scalar code, and do not depend on LLVM choosing to vectorise
a loop. LLVM maps the vector to whatever registers the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from ebnlang.engine.kernels.tables import LANES

# In annotations. `rows[i]` is Lanes, and `rows[i, lane]` one number.
Lanes = Any
Rows = Any

_FLOATS = ir.VectorType(ir.DoubleType(), LANES)
_BITS = ir.VectorType(ir.IntType(64), LANES)
_INDEX = ir.IntType(32)
_MANTISSA_BITS = 52
_EXPONENT_BIAS = 1023


class LanesType(types.Type):  # type: ignore[misc]
    pass


class MaskType(types.Type):  # type: ignore[misc]
    pass


class RowsType(types.Type):  # type: ignore[misc]
    """A pointer to rows of numbers, which become floats as they are read. Nothing is checked.

    A row of width 1 stands for a row that is the same in every lane.
    """

    def __init__(self, number: Any, width: int) -> None:
        self.number, self.width = number, width
        super().__init__(f"Rows({number}, {width})")


_lanes, _mask = LanesType("Lanes"), MaskType("Mask")


def represent(kind: type, machine_type: Callable[[Any, Any], Any]) -> None:
    """Tell numba which LLVM type holds the values of a kind of its own types."""

    @register_model(kind)
    class Model(models.PrimitiveModel):  # type: ignore[misc]
        def __init__(self, manager: Any, own: Any) -> None:
            super().__init__(manager, own, machine_type(manager, own))


represent(LanesType, lambda *_: _FLOATS)
represent(MaskType, lambda *_: ir.VectorType(ir.IntType(1), LANES))
represent(RowsType, lambda manager, rows: manager.lookup(rows.number).get_data_type().as_pointer())


def _widen(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """A number in every lane. A vector stays as it is."""
    if kind in (_lanes, _mask):
        return value
    number = context.cast(builder, value, kind, types.float64)
    first = builder.insert_element(_FLOATS(ir.Undefined), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, LANES)(None))


def _lowering(emit: Callable[..., Any]) -> Callable[..., Any]:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_widen(context, builder, *pair) for pair in pairs))

    return lower


def _define_operator(symbol: Any, emit: Callable[..., Any], result: Any = _lanes) -> None:
    type_callable(symbol)(lambda _: lambda a, b: result if _lanes in (a, b) else None)
    for kinds in (LanesType, LanesType), (LanesType, types.Number), (types.Number, LanesType):
        lower_builtin(symbol, *kinds)(_lowering(emit))


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.fcmp_ordered(symbol, a, b)


_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.sub, ir.IRBuilder.fsub)
_define_operator(operator.mul, ir.IRBuilder.fmul)
_define_operator(operator.truediv, ir.IRBuilder.fdiv)
_define_operator(operator.gt, _comparison(">"), _mask)
_define_operator(operator.lt, _comparison("<"), _mask)
_define_operator(operator.ge, _comparison(">="), _mask)
_define_operator(operator.eq, _comparison("=="), _mask)


def _function(arity: int, emit: Callable[..., Any], result: Any = _lanes) -> Any:
    lower = _lowering(emit)
    typers = (
        lambda _, a: (result(a), lower),
        lambda _, a, b: (result(a, b), lower),
        lambda _, a, b, c: (result(a, b, c), lower),
    )
    return intrinsic(typers[arity - 1])


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *values: Any) -> Any:
        kind = ir.FunctionType(_FLOATS, [_FLOATS] * len(values))
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f64")
        return builder.call(function, values)

    return emit


def _keeping(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(builder.fcmp_ordered(symbol, a, b), a, b)


def _any_lane(builder: Any, mask: Any) -> Any:
    bits = builder.bitcast(mask, ir.IntType(LANES))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


def _as_exponent(builder: Any, value: Any) -> Any:
    shifted = builder.shl(builder.bitcast(value, _BITS), _BITS([_MANTISSA_BITS] * LANES))
    return builder.bitcast(shifted, _FLOATS)


def _exponent_of(builder: Any, value: Any) -> Any:
    field = builder.lshr(builder.bitcast(value, _BITS), _BITS([_MANTISSA_BITS] * LANES))
    small = builder.trunc(field, ir.VectorType(_INDEX, LANES))
    return builder.fsub(builder.sitofp(small, _FLOATS), _FLOATS([float(_EXPONENT_BIAS)] * LANES))


# Each takes a number wherever it takes Lanes.
every_lane = _function(1, lambda _, value: value)
magnitude = _function(1, _llvm("fabs"))
floor = _function(1, _llvm("floor"))
multiply_add = _function(3, _llvm("fmuladd"))
where = _function(3, ir.IRBuilder.select)
any_lane = _function(1, _any_lane, types.boolean)
# These give their second argument where the first is NaN.
maximum = _function(2, _keeping(">"))
minimum = _function(2, _keeping("<"))
# The float whose exponent field is the lowest bits of the argument.
as_exponent = _function(1, _as_exponent)
# The floor of a positive number's binary logarithm.
exponent_of = _function(1, _exponent_of)


def _address(context: Any, builder: Any, rows: Any, row: Any, kind: Any, width: int) -> Any:
    row = context.cast(builder, row, kind, types.intp)
    return builder.gep(rows, [builder.mul(row, row.type(width))], inbounds=True)


def _place(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """The address of a whole row, or of one lane of it."""
    (rows, index), kind = values[:2], signature.args[1]
    width = signature.args[0].width
    if isinstance(kind, types.Integer):
        start = _address(context, builder, rows, index, kind, width)
        if width == 1:
            return start
        return builder.bitcast(start, ir.VectorType(rows.type.pointee, LANES).as_pointer())
    row, lane = cgutils.unpack_tuple(builder, index)
    start = _address(context, builder, rows, row, kind[0], width)
    return builder.gep(start, [context.cast(builder, lane, kind[1], types.intp)], inbounds=True)


@type_callable(operator.getitem)  # type: ignore[untyped-decorator]
def _type_read(_: Any) -> Any:
    def typer(rows: Any, index: Any) -> Any:
        if not isinstance(rows, RowsType):
            return None
        return _lanes if isinstance(index, types.Integer) else rows.number

    return typer


def _read(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    number = signature.args[0].number
    value = builder.load(_place(context, builder, signature, values), align=number.bitwidth // 8)
    if signature.args[0].width == 1:
        return _widen(context, builder, value, number)
    whole_numbers = signature.return_type == _lanes and number != types.float64
    return builder.sitofp(value, _FLOATS) if whole_numbers else value


def _write(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    rows, index, kind = signature.args
    place = _place(context, builder, signature, values)
    if isinstance(index, types.Integer):
        value = _widen(context, builder, values[2], kind)
        if rows.width == 1:
            value = builder.extract_element(value, _INDEX(0))
        if rows.number != types.float64:
            value = builder.fptosi(value, place.type.pointee)
    else:
        value = context.cast(builder, values[2], kind, rows.number)
    builder.store(value, place, align=rows.number.bitwidth // 8)
    return context.get_dummy_value()


type_callable(operator.setitem)(
    lambda _: lambda rows, index, value: types.none if isinstance(rows, RowsType) else None
)
for _index in types.Integer, types.BaseTuple:
    lower_builtin(operator.getitem, RowsType, _index)(_read)
    lower_builtin(operator.setitem, RowsType, _index, types.Any)(_write)


def _rows_from(_: Any, rows: Any, first: Any) -> Any:
    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return _address(context, builder, values[0], values[1], first, rows.width)

    return rows(rows, first), lower


# `rows_from(rows, first)` is `rows[first:]`.
rows_from = intrinsic(_rows_from)
