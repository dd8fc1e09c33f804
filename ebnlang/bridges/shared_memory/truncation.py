"""Outlives another process cutting a mapped file short, which would end this one with SIGBUS.

No check beforehand can rule that out. Nor can a handler from `signal`, which runs only once the
faulting instruction is done. So the handler is C's, and puts blank memory in the file's place.
"""

import ctypes
import mmap
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import c_int, c_long, c_size_t, c_void_p
from itertools import count

_MAP_FIXED = 0x10  # on Linux, macOS and the BSDs
# Each thread may fault once. More have another cause, and would repeat for ever.
_MOST_FAULTS = 1000


@contextmanager
def surviving_truncation(memory: mmap.mmap, tell: Callable[[], None]) -> Iterator[None]:
    """Once `tell` has been called, the memory is private and holds zeros."""
    libc = ctypes.CDLL(None)
    libc.signal.argtypes, libc.signal.restype = (c_int, c_void_p), c_void_p
    libc.mmap.argtypes = c_void_p, c_size_t, c_int, c_int, c_int, c_long
    libc.mmap.restype = c_void_p
    start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    access = mmap.PROT_READ | mmap.PROT_WRITE
    flags = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | _MAP_FIXED
    faults = count(1)

    def blank(_: int) -> None:
        tell()
        libc.mmap(start, len(memory), access, flags, -1, 0)
        if next(faults) > _MOST_FAULTS:
            libc.signal(signal.SIGBUS, previous)

    handler = ctypes.CFUNCTYPE(None, c_int)(blank)
    previous = libc.signal(signal.SIGBUS, handler)
    try:
        yield
    finally:
        libc.signal(signal.SIGBUS, previous)
