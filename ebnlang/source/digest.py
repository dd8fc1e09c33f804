"""A digest of our own source, under which to keep whatever that source computed."""

import hashlib
import sys
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


@cache
def code_digest(*places: str) -> str:
    """A digest of these files, or of the Python in these folders, whatever their line ends."""
    digest = hashlib.sha256()
    for place in (_PACKAGE / each for each in places):
        paths = [place] if place.is_file() else sorted(place.rglob("*.py"), key=Path.as_posix)
        if not paths:  # after a move, a cache would otherwise go stale in silence
            raise FileNotFoundError(f"ebnlang has no source in {place}")
        for path in paths:
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def playing_version() -> tuple[str, str]:
    """Python's version and our digest. Either can change a match: 3.12 sums floats differently."""
    return f"{sys.version_info.major}.{sys.version_info.minor}", code_digest(".")
