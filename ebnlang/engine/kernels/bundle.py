"""Many named arrays, handed to a kernel as one.

numba takes longer to unwrap thirty arguments than to step a small network. So a kernel is given
a directory of their addresses and lengths, and reads each as an attribute when it wants it.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic
from numba.np.arrayobj import populate_array
from numpy.typing import NDArray

from ebnlang.engine.kernels.lanes import RowsType, represent
from ebnlang.engine.kernels.tables import LANES

# A row that straddles two cache lines takes twice as long to read.
CACHE_LINE = 64

# The address of a directory, which numba takes in faster than it does an array.
Directory = int


class RowsOf(NamedTuple):
    """Marks an array that kernels see as rows of lanes."""

    dtype: str
    width: int = LANES


Fields = Mapping[str, np.dtype[Any] | RowsOf]


class Bundle:
    """Keeps the arrays alive for as long as their directory is in use."""

    def __init__(self, fields: Fields, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._arrays = {name: arrays[name] for name in fields}
        entries = [(array.ctypes.data, len(array)) for array in self._arrays.values()]
        self._entries = np.array(entries, np.int64)
        self.directory: Directory = self._entries.ctypes.data

    @classmethod
    def of_zeros(cls, fields: Fields, **lengths: int) -> "Bundle":
        return cls(fields, {name: _zeros(kind, lengths[name]) for name, kind in fields.items()})

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._arrays[name]


def _zeros(kind: np.dtype[Any] | RowsOf, length: int) -> NDArray[Any]:
    shape = (length, kind.width) if isinstance(kind, RowsOf) else (length,)
    dtype = np.dtype(kind.dtype) if isinstance(kind, RowsOf) else kind
    size = math.prod(shape) * dtype.itemsize
    # The spare line at the end keeps two threads' arrays out of one line.
    memory = np.zeros(size + 2 * CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(dtype).reshape(shape)


class BundleType(types.Type):  # type: ignore[misc]
    def __init__(self, name: str, fields: Fields) -> None:
        self.members = {
            field: RowsType(numba.from_dtype(np.dtype(kind.dtype)), kind.width)
            if isinstance(kind, RowsOf)
            else types.Array(numba.from_dtype(kind), 1, "C")
            for field, kind in fields.items()
        }
        super().__init__(name)


represent(BundleType, lambda *_: ir.IntType(64).as_pointer())


@infer_getattr
class _Members(AttributeTemplate):  # type: ignore[misc]
    key = BundleType

    def generic_resolve(self, bundle: BundleType, name: str) -> Any:
        return bundle.members.get(name)


@lower_getattr_generic(BundleType)  # type: ignore[untyped-decorator]
def _member(context: Any, builder: Any, bundle: BundleType, directory: Any, name: str) -> Any:
    def entry(offset: int) -> Any:
        index = ir.IntType(64)(2 * list(bundle.members).index(name) + offset)
        value = builder.load(builder.gep(directory, [index]))
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    kind = bundle.members[name]
    if isinstance(kind, RowsType):
        return builder.inttoptr(entry(0), context.get_value_type(kind))
    array = context.make_array(kind)(context, builder)
    size = context.get_constant(types.intp, context.get_abi_sizeof(array.data.type.pointee))
    data = builder.inttoptr(entry(0), array.data.type)
    populate_array(array, data, [entry(1)], [size], size, meminfo=None)
    return array._getvalue()


def opener(name: str, fields: Fields) -> Any:
    """The function by which a kernel turns a directory back into named arrays."""
    bundle = BundleType(name, fields)

    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(bundle))

    return intrinsic(lambda _, directory: (bundle(types.int64), lower))
