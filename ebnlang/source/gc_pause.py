"""Pauses Python's garbage collector while many objects are made and nearly all are kept."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def gc_paused() -> Iterator[None]:
    """Collecting frees none of the tokens and trees, and doubles the time of a large network."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
