"""Files on disk: writing one whole or not at all, and seeing that one has changed."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ebnlang.source.errors import UserError

# Files that people write by hand, which a mistyped output path must not overwrite.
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


def replace_file(target: Path, data: bytes) -> None:
    """A new file takes the name in one step, so no reader sees a part of it."""
    with _draft(target, data) as draft:
        draft.replace(target)


def _rewrite(target: Path, data: bytes, old: os.stat_result) -> None:
    with _draft(target, data) as draft:
        if old.st_nlink == 1 and _give_owner(draft, old):
            shutil.copystat(target, draft)  # with any access control list
            draft.touch()
            draft.replace(target)
            return
    # Only the file itself can keep its other names or its owner. The draft showed there is room.
    with target.open("r+b") as file:
        file.write(data)
        file.truncate()


@contextmanager
def _draft(target: Path, data: bytes) -> Iterator[Path]:
    draft = target.with_name(f".ebn-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _give_owner(draft: Path, old: os.stat_result) -> bool:
    new = draft.stat()
    if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):  # never on Windows, which has no chown
        try:
            os.chown(draft, old.st_uid, old.st_gid)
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
