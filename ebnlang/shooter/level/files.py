"""Finds a level's file by its path or its bundled name."""

from pathlib import Path
from typing import NamedTuple

from ebnlang.shooter.level.mapfile import MOST_BYTES
from ebnlang.source.bundled import bundled_levels
from ebnlang.source.errors import UserError
from ebnlang.source.names import did_you_mean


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
