"""A user's code may call `os.chdir`, which must not change what a command's own paths mean."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def working_folder() -> Path | None:
    """None if it has been deleted."""
    try:
        return Path.cwd()
    except OSError:
        return None


@contextmanager
def working_in(folder: Path | None = None) -> Iterator[None]:
    """Works in that folder, or else in this one, and comes back from wherever the block goes.

    Unlike `contextlib.chdir`, it moves only if it must: a process may be unable to enter the
    folder that it is in.
    """
    before = working_folder()
    _move_to(folder)
    try:
        yield
    finally:
        _move_to(before)


def _move_to(folder: Path | None) -> None:
    if folder and folder != working_folder():
        os.chdir(folder)
