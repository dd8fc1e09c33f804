"""Extends numba with `short_range(first, end)`, for a loop that runs only a few times.

LLVM unrolls a loop whose length it can compute, and for two preconditions the set-up then costs
more than the work. An empty piece of assembly hides this counter from it. The counter is unsigned,
so numba does not check for a negative index either.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

_COUNTER = ir.IntType(32)


class ShortRangeType(types.SimpleIteratorType):  # type: ignore[misc]
    pass


_short_range = ShortRangeType("ShortRange", types.uint32)


@register_model(ShortRangeType)
class _Model(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, own: Any) -> None:
        members = [("next", types.EphemeralPointer(types.uint32)), ("end", types.uint32)]
        super().__init__(manager, own, members)


def _start(_: Any, first: Any, end: Any) -> Any:
    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        loop = context.make_helper(builder, _short_range)
        start = context.cast(builder, values[0], first, types.uint32)
        loop.next = cgutils.alloca_once_value(builder, start)
        loop.end = context.cast(builder, values[1], end, types.uint32)
        return loop._getvalue()

    return _short_range(first, end), lower


@lower_builtin("iternext", ShortRangeType)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _advance(context: Any, builder: Any, _: Any, values: Any, result: Any) -> None:
    loop = context.make_helper(builder, _short_range, values[0])
    index = builder.load(loop.next)
    result.set_valid(builder.icmp_unsigned("<", index, loop.end))
    result.yield_(index)
    following = builder.add(index, _COUNTER(1))
    hidden = builder.asm(ir.FunctionType(_COUNTER, [_COUNTER]), "", "=r,0", [following], False)
    builder.store(hidden, loop.next)


short_range = intrinsic(_start)
