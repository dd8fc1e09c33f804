"""The user's cache, which only ever saves time: no state of it can fail a command."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_dir

from ebnlang.source.files import replace_file

Value = TypeVar("Value")
_DIGEST_BYTES = sha256().digest_size


def cache_folder(name: str) -> Path | None:
    """A folder of the user's cache, or None where nothing can be written."""
    try:
        root = Path(os.environ.get("EBN_CACHE") or user_cache_dir("ebnlang", appauthor=False))
        (root / name).mkdir(parents=True, exist_ok=True)
    except (OSError, RuntimeError):  # RuntimeError: the user has no home
        return None
    return root.absolute() / name if os.access(root / name, os.W_OK) else None


class CacheEntry:
    """One file, named for its key, so that processes which share the cache need no lock.

    It opens with a digest of its key and content. That is checked before anything reads the
    content, since damaged machine code or a damaged pickle may load, and then crash or mislead.
    """

    def __init__(self, folder: Path | None, key: bytes) -> None:
        self._key = sha256(key).digest()
        self._path = folder and folder / self._key.hex()[:32]

    def load(self, unpack: Callable[[bytes], Value]) -> Value | None:
        """None if it is missing, damaged, or the work of a library that has since changed."""
        with suppress(Exception):
            stored = self._path.read_bytes() if self._path else b""
            digest, content = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
            if digest == self._digest(content):
                return unpack(content)
        return None

    def store(self, content: bytes) -> None:
        if self._path:
            with suppress(OSError):
                replace_file(self._path, self._digest(content) + content)

    def _digest(self, content: bytes) -> bytes:
        return sha256(self._key + content).digest()
