"""Files on disk: writing one whole or not at all, and seeing that one has changed."""

import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ebnlang.source.errors import UserError

# Networks, code and levels, which a mistyped output path must not overwrite.
SOURCE_SUFFIXES = (".ebn", ".ebnc", ".bdi", ".py", ".map")


def write_whole(path: Path, content: bytes | str) -> None:
    """Write so that a failure leaves the old file as it was. It keeps its owner, mode and links."""
    data = content.encode() if isinstance(content, str) else content
    try:
        try:
            old = path.stat()
        except FileNotFoundError:
            replace_file(path.resolve(), data)
            return
        if stat.S_ISREG(old.st_mode):
            _rewrite(path.resolve(), data, old)
        else:
            path.write_bytes(data)  # a pipe or a device must be written to, not replaced
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error


def refuse_overwriting(target: Path, inputs: Iterable[Path]) -> None:
    """Raises UserError if a command's output is one of its inputs, under any name."""
    for path in inputs:
        try:
            is_same = target.samefile(path) and path.is_file()
        except OSError:  # one of them is not there yet
            is_same = os.path.realpath(target) == os.path.realpath(path)
        if is_same:
            raise UserError(f"cannot write {target}: this command needs that file as it is")


def replace_file(target: Path, data: bytes) -> None:
    """A new file takes the name in one step, so no reader sees a part of it."""
    with _temporary_beside(target, data) as temporary:
        temporary.replace(target)


def _rewrite(target: Path, data: bytes, old: os.stat_result) -> None:
    with _temporary_beside(target, data) as temporary:
        if old.st_nlink == 1 and _give_owner(temporary, old):
            shutil.copystat(target, temporary)  # with any access control list
            temporary.touch()
            temporary.replace(target)
            return
    # Only the file itself can keep its other names or its owner. The copy showed there is room.
    with target.open("r+b") as file:
        file.write(data)
        file.truncate()


@contextmanager
def _temporary_beside(target: Path, data: bytes) -> Iterator[Path]:
    temporary = target.with_name(f".ebn-{os.urandom(6).hex()}.tmp")
    try:
        temporary.write_bytes(data)
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)


def _give_owner(temporary: Path, old: os.stat_result) -> bool:
    new = temporary.stat()
    if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):  # never on Windows, which has no chown
        try:
            os.chown(temporary, old.st_uid, old.st_gid)
        except OSError:
            return False
    return True


def stamp(path: Path) -> tuple[int, ...] | None:
    """Something that differs once the file has been saved again. None if there is no file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
