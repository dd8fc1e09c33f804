"""Opens the game that a match is played in."""

from collections.abc import Callable

from ebnlang.shooter.arena.game import Game
from ebnlang.source.errors import require_extra
from ebnlang.source.progress import Progress

DEFAULT_LEVELS = {"dm": "courtyard", "tdm": "courtyard", "ctf": "bastions", "dom": "crossroads"}


def open_game(
    engine: str = "builtin",
    level: str | None = None,
    mode: str = "dm",
    seed: int = 0,
    progress: Progress | None = None,
    warn: Callable[[str], None] = lambda _: None,
    frags: int = 0,
) -> Game:
    if engine == "doom":
        require_extra("doom", "vizdoom")
        from ebnlang.shooter.arena.doom.game import DoomGame

        return DoomGame(seed=seed)

    from ebnlang.shooter.arena.builtin.game import BuiltinGame
    from ebnlang.shooter.level.loading import load_level

    loaded = load_level(level or DEFAULT_LEVELS[mode], progress, mode)
    for warning in loaded.warnings:
        warn(warning)
    return BuiltinGame(loaded, mode, seed, frags)
