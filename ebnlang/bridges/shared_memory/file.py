"""The shared file's life, and the locks by which each side knows that the other is alive."""

import mmap
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Event

from ebnlang.bridges.shared_memory.file_format import GAME_BYTE, MAGIC, SERVER_BYTE
from ebnlang.bridges.shared_memory.truncation import surviving_truncation
from ebnlang.source.errors import UserError
from ebnlang.source.files import write_whole


class SharedFile:
    def __init__(self, path: Path, descriptor: int) -> None:
        self.path = path
        self._descriptor = descriptor
        self.memory = mmap.mmap(descriptor, 0)
        self.lost_pages = Event()

    def is_whole(self) -> bool:
        size = os.fstat(self._descriptor).st_size
        return size >= len(self.memory) and not self.lost_pages.is_set()

    def has_game(self) -> bool:
        return not _lock(self._descriptor, GAME_BYTE, os.F_TEST)

    def is_in_place(self) -> bool:
        """Whether a game that opened the path now would find this file."""
        return _leads_to(self.path, self._descriptor)


@contextmanager
def shared_file(path: Path, image: bytes) -> Iterator[SharedFile]:
    """Make the file, say by its lock that the server is ready, and remove it afterwards."""
    with ExitStack() as stack:
        try:
            _check_replaceable(path)
            write_whole(path, image)
            opened = stack.enter_context(path.open("r+b", buffering=0))
            if not _lock(opened.fileno(), SERVER_BYTE, os.F_TLOCK):
                raise UserError(f"another server is using {path}")
            stack.callback(_remove, path, opened.fileno())
            file = SharedFile(path, opened.fileno())
        except OSError as error:
            raise UserError(f"cannot share {path}: {error.strerror}") from error
        with surviving_truncation(file.memory, file.lost_pages.set):
            yield file


def _leads_to(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except OSError:
        return False


def _remove(path: Path, descriptor: int) -> None:
    with suppress(OSError):
        if _leads_to(path, descriptor):
            path.resolve().unlink()


def _check_replaceable(path: Path) -> None:
    """Only an empty file, or one that a dead server left, may be written over."""
    if not path.exists():
        return
    if not path.is_file():
        raise UserError(f"cannot share {path}: it is not a plain file")
    with path.open("rb", buffering=0) as old:
        if old.read(len(MAGIC)) not in (b"", MAGIC):
            raise UserError(f"{path} holds something else, which would be lost: name a new file")
        if not _lock(old.fileno(), SERVER_BYTE, os.F_TEST):
            raise UserError(f"another server is using {path}")


def _lock(descriptor: int, byte: int, command: int) -> bool:
    """Take or test the lock on one byte. Returns False if another process holds it."""
    os.lseek(descriptor, byte, os.SEEK_SET)
    try:
        os.lockf(descriptor, command, 1)
    except (BlockingIOError, PermissionError):
        return False
    return True
