"""The flags that choose a match, for the commands that play one."""

import math
import os
from contextlib import closing
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from ebnlang.cli.console import progress_bar, show_warning
from ebnlang.cli.options import Seed, With

if TYPE_CHECKING:
    from ebnlang.shooter.arena.game import Game


DEFAULT_SECONDS = 60.0
SECONDS_FOR_FRAGS = 3600.0  # bots that never reach the limit must not play for ever
TEAM_MODES = "add --mode tdm, ctf or dom"


class Mode(StrEnum):
    DM = "dm"
    TDM = "tdm"
    CTF = "ctf"
    DOM = "dom"


class Engine(StrEnum):
    BUILTIN = "builtin"
    DOOM = "doom"


def _check_seconds(seconds: float | None) -> float | None:
    if seconds is not None and not 0 < seconds < math.inf:
        raise typer.BadParameter("must be a number above 0")
    return seconds


ModeOption = Annotated[
    Mode, typer.Option(help="Deathmatch, Team Deathmatch, Capture the Flag or Domination.")
]
Seconds = Annotated[
    float | None, typer.Option(metavar="S", callback=_check_seconds, help="Game time to play.")
]
Frags = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=1, max=10**9, help="End when a player, or in tdm a team, has this many."
    ),
]


def check_frags(frags: int | None, mode: Mode) -> None:
    if frags and mode not in (Mode.DM, Mode.TDM):
        raise typer.BadParameter(f"--frags needs --mode dm or tdm: frags do not decide {mode}")


def default_seconds(frags: int | None) -> float:
    return SECONDS_FOR_FRAGS if frags else DEFAULT_SECONDS


@dataclass(frozen=True)
class MatchOptions:
    """The flags of `ebn run` and `ebn arena`."""

    level: Annotated[
        str | None, typer.Option("--map", metavar="MAP", help="A .map file or a bundled level.")
    ] = None
    mode: ModeOption = Mode.DM
    _: KW_ONLY  # the help lists a subclass's flags here
    engine: Annotated[
        Engine, typer.Option(help="The built-in arena, or Doom with its own bots.")
    ] = Engine.BUILTIN
    seconds: Seconds = None
    frags: Frags = None
    seed: Seed = 0
    with_files: With = None

    def open_game(self) -> closing["Game"]:
        from ebnlang.shooter.match.open_game import open_game

        engine, level, mode = self.engine, self.level, self.mode
        if engine is Engine.DOOM and (level or mode is not Mode.DM):
            raise typer.BadParameter("--engine doom plays deathmatch on its own level")
        if engine is Engine.DOOM and self.frags:
            raise typer.BadParameter("--frags is for the built-in arena; end Doom with --seconds")
        check_frags(self.frags, mode)
        with progress_bar() as bar:
            return closing(
                open_game(
                    engine.value, level, mode.value, self.seed, bar, show_warning, self.frags or 0
                )
            )


def password() -> str | None:
    return os.environ.get("EBN_PASSWORD") or None
