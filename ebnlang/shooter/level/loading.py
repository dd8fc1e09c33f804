"""A level by its name, its path or its bytes, built once and then cached.

The cache on disk keeps a level under a digest of its file, its mode and the code that built it.
"""

import pickle
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from ebnlang.shooter.level.level import Level, Parts
from ebnlang.shooter.level.mapfile import MOST_BYTES
from ebnlang.source.bundled import bundled_levels
from ebnlang.source.digest import code_digest
from ebnlang.source.errors import UserError
from ebnlang.source.files import cache_folder, write_whole
from ebnlang.source.names import did_you_mean
from ebnlang.source.progress import Progress

_KEPT_IN_MEMORY = 8
_QUIET_SECONDS = 1.0  # a build that is done by then shows no progress
_levels: dict[tuple[str, bytes, str], Level] = {}


class LevelFile(NamedTuple):
    name: str  # as the user wrote it
    content: bytes


def read_level_file(name_or_path: str | Path) -> LevelFile:
    name, bundled = str(name_or_path), bundled_levels()
    path = Path(name)
    try:
        with (bundled[name] if name in bundled and not path.is_file() else path).open("rb") as file:
            return LevelFile(name, file.read(MOST_BYTES + 1))
    except FileNotFoundError:
        hint = did_you_mean(name, bundled) or f"; the bundled ones are {', '.join(bundled)}"
        raise UserError(f"there is no level {name}{hint}") from None
    except OSError as error:
        raise UserError(f"cannot read {name}: {error.strerror}") from error


def load_level(
    name_or_path: str | Path, progress: Progress | None = None, mode: str = "dm"
) -> Level:
    return level_from_bytes(*read_level_file(name_or_path), progress, mode)


def level_from_bytes(
    name: str, content: bytes, progress: Progress | None = None, mode: str = "dm"
) -> Level:
    """The name is used only in messages and as the level's name."""
    if (level := _levels.get((name, content, mode))) is None:
        entry = _cache_entry(content, mode)
        if (parts := _fetch(entry)) is None:
            from ebnlang.shooter.level.pipeline import build  # slow: shapely and networkx

            parts = build(name, content, _once_slow(progress), mode)
            _store(entry, parts)
        level = _levels[name, content, mode] = Level(name, parts)
        for oldest in list(_levels)[:-_KEPT_IN_MEMORY]:
            _levels.pop(oldest, None)
    return level


def _cache_entry(content: bytes, mode: str) -> Path | None:
    folder = cache_folder("levels")
    code = code_digest("shooter/level", "shooter/common", "source/decoding.py")
    key = f"{code} {mode} ".encode() + content
    return folder and folder / f"{sha256(key).hexdigest()[:32]}.level"


def _store(entry: Path | None, parts: Parts) -> None:
    """A pickle needs no more trust than numba's kernels, which are pickled in the same cache."""
    if entry:
        packed = pickle.dumps(parts)
        with suppress(UserError):  # a full disk only costs the next run its time
            write_whole(entry, sha256(packed).digest() + packed)


def _fetch(entry: Path | None) -> Parts | None:
    """None unless the entry is there and whole."""
    try:
        stored = entry.read_bytes() if entry else b""
    except OSError:
        return None
    digest, packed = stored[:32], stored[32:]
    return pickle.loads(packed) if digest == sha256(packed).digest() else None


def _once_slow(progress: Progress | None) -> Progress:
    quiet_until = time.monotonic() + _QUIET_SECONDS

    def report(stage: str, done: int, total: int) -> None:
        if progress and time.monotonic() > quiet_until:
            progress(stage, done, total)

    return report
