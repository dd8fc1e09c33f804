"""Reads and writes that keep their order between processes, as plain ones need not on ARM."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from ebnlang.jit import Compiler

kernel = Compiler("bridges/shared_memory/kernels")(_nrt=False, nogil=False)
_WORD_AT = ir.IntType(32).as_pointer()


def _acquire(_: Any, address: Any) -> Any:
    def lower(_context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.load_atomic(builder.inttoptr(values[0], _WORD_AT), "acquire", 4)

    return types.uint32(types.int64), lower


def _release(_: Any, address: Any, value: Any) -> Any:
    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        builder.store_atomic(values[1], builder.inttoptr(values[0], _WORD_AT), "release", 4)
        return context.get_dummy_value()

    return types.none(types.int64, types.uint32), lower


_load, _store = intrinsic(_acquire), intrinsic(_release)


@kernel
def acquire(address: int) -> int:
    """Read a 32-bit word. All that its writer wrote before it is then visible."""
    return int(_load(address))


@kernel
def release(address: int, value: int) -> None:
    """Write a 32-bit word, after all that was written before."""
    _store(address, value)
