"""The flags that the commands of the lab share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ebnlang.cli.console import playing, progress_bar, show_note, show_warning
from ebnlang.cli.match_options import (
    DEFAULT_SECONDS,
    TEAM_MODES,
    Frags,
    Mode,
    ModeOption,
    Seconds,
    check_frags,
    default_seconds,
)
from ebnlang.cli.options import GameOption, Seed, With, output_option, refuse_beside_a_game

if TYPE_CHECKING:
    from ebnlang.lab.experiment import RunOptions
    from ebnlang.lab.schedule import Setup

TEAM_SIZE = 3
STEP_LIMIT = 10.0  # seconds
LEAST_STEP_LIMIT = 0.1  # a collection of garbage may take nearly as long

OverridesFile = Annotated[Path, output_option("OUT.ebn", "The overrides to write.")]


def matches_option(help: str) -> Any:
    return typer.Option(metavar="N", min=2, help=help)


def _check_step_limit(seconds: float) -> float:
    if seconds and not seconds >= LEAST_STEP_LIMIT:
        raise typer.BadParameter(f"must be 0, or at least {LEAST_STEP_LIMIT}")
    return seconds


@dataclass(frozen=True)
class LabOptions:
    """What `ebn tournament` and `ebn tune` play, and where."""

    game: GameOption = None
    seconds: Seconds = None
    frags: Frags = None
    levels: Annotated[
        list[str] | None,
        typer.Option(
            "--map",
            metavar="MAP",
            help="A .map file or a bundled level.",
            show_default="every bundled level, or ctf's or dom's own",
        ),
    ] = None
    mode: ModeOption = Mode.DM
    team_size: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=64,
            help="Players a side in a team game.",
            show_default=str(TEAM_SIZE),
        ),
    ] = None
    seed: Seed = 0
    with_files: With = None
    workers: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=1024, help="Processes that play.", show_default="every core"
        ),
    ] = None
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this dask.distributed scheduler.")
    ] = None
    state: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep every match here, and resume from what it holds."),
    ] = None
    step_limit: Annotated[
        float,
        typer.Option(
            metavar="S",
            callback=_check_step_limit,
            help="Leave out a match in which one step of your code takes longer. 0 is no limit.",
        ),
    ] = STEP_LIMIT

    def side_size(self) -> int:
        if self.game:
            refuse_beside_a_game(
                {
                    "--seconds": self.seconds not in (None, DEFAULT_SECONDS),
                    "--frags": self.frags,
                    "--map": self.levels,
                    "--mode": self.mode is not Mode.DM,
                    "--team-size": self.team_size,
                }
            )
        check_frags(self.frags, self.mode)
        if self.mode is not Mode.DM:
            return self.team_size or TEAM_SIZE
        if self.team_size not in (None, 1):
            raise typer.BadParameter(f"--team-size needs a team game: {TEAM_MODES}")
        return 1

    def read_setup(self) -> "Setup":
        if self.game:
            from ebnlang.lab.user_game import game_setup

            return game_setup(self.game, self.seed, self.with_files or ())
        from ebnlang.shooter.match.lab_game import shooter_setup

        seconds, scripts = self.seconds or default_seconds(self.frags), self.with_files or ()
        return shooter_setup(
            self.levels or (), self.mode.value, seconds, self.seed, scripts, self.frags or 0
        )

    @contextmanager
    def running(self) -> Iterator["RunOptions"]:
        """The options of a run that reports to the terminal."""
        from ebnlang.lab.experiment import RunOptions

        if self.workers and self.cluster is not None:
            raise typer.BadParameter("with --cluster, the scheduler has the workers")
        with playing(), progress_bar() as bar:
            yield RunOptions(
                self.workers,
                self.cluster,
                self.state,
                bar,
                show_warning,
                show_note,
                self.step_limit,
            )
