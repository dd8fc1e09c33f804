"""How every numba kernel is compiled and cached."""

import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numpy as np
from numba.core import caching, compiler, event, serialize
from numba.core.runtime import rtsys

from ebnlang.source.cache import CacheEntry, cache_folder
from ebnlang.source.digest import code_digest

Function = TypeVar("Function", bound=Callable[..., Any])
_VERSIONS = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, np.__version__


class Compiler:
    """Makes decorators for the kernels whose code and constants live in the given folders.

    numba's cache misses a change to a function or constant in another file, and fails on a
    read-only install. So kernels are cached with the user, under a digest of all their sources.
    """

    def __init__(self, *folders: str) -> None:
        self._folder = cache_folder(f"kernels/{code_digest('jit.py', *folders)}")

    def __call__(self, cache: bool = True, **options: Any) -> Callable[[Function], Function]:
        settings = {"nogil": True, "error_model": "numpy"} | options

        def decorate(function: Function) -> Function:
            kernel = numba.njit(**settings)(function)
            if cache and not function.__closure__:  # a name does not tell two closures apart
                kernel._cache = _KernelCache(self._folder, function)
            return cast(Function, kernel)

        return decorate


class _KernelCache(caching.NullCache):  # type: ignore[misc]
    """Takes the place of numba's, which runs damaged code and fails when a write does.

    That one also numbers a kernel's files in a shared index, so two processes that compile at once
    can each be left with the other's code: for other arguments, or for another processor.
    """

    def __init__(self, folder: Path | None, function: Callable[..., Any]) -> None:
        self._folder = folder
        self._name = function.__module__, function.__qualname__, function.__code__.co_firstlineno

    def load_overload(self, signature: Any, context: Any) -> Any:
        def unpack(content: bytes) -> Any:
            compiled_for, parts = pickle.loads(content)
            if compiled_for != signature:  # two types may have one name
                return None
            return compiler.CompileResult._rebuild(context, *parts)

        # Loading needs only the runtime. numba's cache readies the whole compiler, in 0.3 s.
        rtsys.initialize(context)
        return self._entry(signature, context).load(unpack)

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # addresses, which hold only in this process
            content = serialize.dumps((signature, result._reduce()))
            self._entry(signature, result.target_context).store(content)

    def _entry(self, signature: Any, context: Any) -> CacheEntry:
        processor = context.codegen().magic_tuple()
        key = self._name, [str(each) for each in signature], processor, _VERSIONS
        return CacheEntry(self._folder, repr(key).encode())


def on_first_compile(announce: Callable[[], None]) -> None:
    """Call `announce` once, if and when a kernel turns out not to be in the cache."""

    class Listener(event.Listener):  # type: ignore[misc]
        announced = False

        def on_start(self, _: object) -> None:
            if not self.announced:
                self.announced = True
                announce()

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Listener())
