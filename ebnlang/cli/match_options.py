"""The flags that choose a match, for the commands that play one."""

import math
import os
from contextlib import closing
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from ebnlang.cli.console import progress_bar, show_warning

if TYPE_CHECKING:
    from ebnlang.shooter.arena.game import Game


DEFAULT_SECONDS = 60.0


class Mode(StrEnum):
    DM = "dm"
    CTF = "ctf"
    DOM = "dom"


class Engine(StrEnum):
    BUILTIN = "builtin"
    DOOM = "doom"


def _check_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise typer.BadParameter("must be a number above 0")
    return seconds


Map = Annotated[
    str | None, typer.Option("--map", metavar="MAP", help="A .map file or a bundled level.")
]
ModeOption = Annotated[Mode, typer.Option(help="Deathmatch, Capture the Flag or Domination.")]
EngineOption = Annotated[
    Engine, typer.Option(help="The built-in arena, or Doom with its own bots.")
]
Seconds = Annotated[
    float | None, typer.Option(metavar="S", callback=_check_seconds, help="Game time to play.")
]


def password() -> str | None:
    return os.environ.get("EBN_PASSWORD") or None


def opened_game(engine: Engine, level: str | None, mode: Mode, seed: int) -> closing["Game"]:
    from ebnlang.shooter.match.games import open_game

    if engine is Engine.DOOM and (level or mode is not Mode.DM):
        raise typer.BadParameter("--engine doom plays deathmatch on its own level")
    with progress_bar() as progress:
        return closing(open_game(engine.value, level, mode.value, seed, progress, show_warning))
