"""Files on disk: writing one whole or not at all, seeing one change, and where caches go."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_dir

from ebnlang.source.errors import UserError

# Files that people write by hand, which a mistyped output path must not overwrite.
SOURCE_SUFFIXES = (".ebn", ".ebnc", ".bdi", ".py", ".map")


def write_whole(path: Path, content: bytes | str) -> None:
    """Replace the file in one step, so that a failure leaves the old one as it was."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device must be written to, not replaced
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".ebn-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def cache_folder(name: str) -> Path | None:
    """A folder of the user's cache, or None where nothing can be written."""
    try:
        root = Path(os.environ.get("EBN_CACHE") or user_cache_dir("ebnlang", appauthor=False))
        (root / name).mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):  # RuntimeError: the user has no home
        return None
    return root / name if os.access(root / name, os.W_OK) else None


def stamp(path: Path) -> tuple[int, ...] | None:
    """Something that differs once the file has been saved again. None if there is no file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
