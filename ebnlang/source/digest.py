"""A digest of our own source, under which to keep whatever that source computed."""

import hashlib
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


@cache
def code_digest(*folders: str) -> str:
    """Of the Python files at any depth in these folders of ebnlang, whatever their line ends."""
    digest = hashlib.sha256()
    for folder in folders:
        paths = sorted((_PACKAGE / folder).rglob("*.py"), key=Path.as_posix)
        if not paths:  # after a move, a cache would otherwise go stale in silence
            raise FileNotFoundError(f"ebnlang has no source in {folder}")
        for path in paths:
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
