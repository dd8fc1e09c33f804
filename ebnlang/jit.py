"""How every numba kernel is compiled and cached."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from ebnlang.source.digest import code_digest
from ebnlang.source.files import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])


class Compiler:
    """Makes decorators for the kernels whose code and constants live in the given folders.

    numba's cache misses a change to a function or constant in another file, and fails on a
    read-only install. So kernels are cached with the user, under a digest of all their sources.
    """

    def __init__(self, *folders: str) -> None:
        self._cache = cache_folder(f"kernels/{code_digest(*folders)}")

    def __call__(self, **options: Any) -> Callable[[Function], Function]:
        settings = {"cache": self._cache is not None, "nogil": True, "error_model": "numpy"}

        def decorate(function: Function) -> Function:
            # numba reads this once, here; the host program's own kernels keep their setting.
            hosts_cache = numba.config.CACHE_DIR
            numba.config.CACHE_DIR = str(self._cache or "")
            try:
                return cast(Function, numba.njit(**(settings | options))(function))
            finally:
                numba.config.CACHE_DIR = hosts_cache

        return decorate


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
