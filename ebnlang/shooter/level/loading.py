"""A level by its name, its path or its bytes, built once and then cached."""

import time
from pathlib import Path

from ebnlang.shooter.level import cache
from ebnlang.shooter.level.files import LevelFile, read_level_file
from ebnlang.shooter.level.level import Level
from ebnlang.source.progress import Progress

_KEPT_IN_MEMORY = 8
_QUIET_SECONDS = 1.0  # a build that is done by then shows no progress
_levels: dict[LevelFile, Level] = {}


def load_level(name_or_path: str | Path, progress: Progress | None = None) -> Level:
    return level_from_bytes(*read_level_file(name_or_path), progress)


def level_from_bytes(name: str, content: bytes, progress: Progress | None = None) -> Level:
    """The name is used only in messages and as the level's name."""
    file = LevelFile(name, content)
    if (level := _levels.get(file)) is None:
        if (parts := cache.fetch(content)) is None:
            from ebnlang.shooter.level.pipeline import build  # slow: shapely and networkx

            parts = build(name, content, _once_slow(progress))
            cache.store(content, parts)
        level = _levels[file] = Level(name, parts)
        for oldest in list(_levels)[:-_KEPT_IN_MEMORY]:
            _levels.pop(oldest, None)
    return level


def _once_slow(progress: Progress | None) -> Progress:
    quiet_until = time.monotonic() + _QUIET_SECONDS

    def report(stage: str, done: int, total: int) -> None:
        if progress and time.monotonic() > quiet_until:
            progress(stage, done, total)

    return report
