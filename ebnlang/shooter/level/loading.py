"""A level by its name, its path or its bytes, built once and then cached.

The cache on disk keeps a level under a digest of its file, its mode and the code that built it.
"""

import pickle
import time
from pathlib import Path
from typing import NamedTuple

from ebnlang.shooter.level.level import Level
from ebnlang.shooter.level.mapfile import MOST_BYTES
from ebnlang.source.bundled import bundled_levels
from ebnlang.source.cache import CacheEntry, cache_folder
from ebnlang.source.digest import code_digest
from ebnlang.source.errors import UserError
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
        if (parts := entry.load(pickle.loads)) is None:
            from ebnlang.shooter.level.pipeline import build  # slow: shapely and networkx

            parts = build(name, content, _once_slow(progress), mode)
            entry.store(pickle.dumps(parts))
        level = _levels[name, content, mode] = Level(name, parts)
        for oldest in list(_levels)[:-_KEPT_IN_MEMORY]:
            _levels.pop(oldest, None)
    return level


def _cache_entry(content: bytes, mode: str) -> CacheEntry:
    """A pickle needs no more trust than numba's kernels, which are pickled in the same cache."""
    code = code_digest("shooter/level", "shooter/common", "source/decoding.py")
    return CacheEntry(cache_folder("levels"), f"{code} {mode} ".encode() + content)


def _once_slow(progress: Progress | None) -> Progress:
    quiet_until = time.monotonic() + _QUIET_SECONDS

    def report(stage: str, done: int, total: int) -> None:
        if progress and time.monotonic() > quiet_until:
            progress(stage, done, total)

    return report
