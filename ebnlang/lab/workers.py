"""Plays one match, and in this process a series of them."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from typing import Any, NamedTuple

from ebnlang.agent.episodes import GameError
from ebnlang.agent.faults import naming_exits
from ebnlang.lab.game_interface import Game, Level
from ebnlang.lab.schedule import ScheduledMatch, Setup
from ebnlang.lab.scripts import Scripts
from ebnlang.link.json_form import from_json
from ebnlang.source.errors import UserError


class Job(NamedTuple):
    """All that a worker needs for a match but its level, which is large and is sent apart."""

    a: list[Any]  # networks, in their JSON form
    b: list[Any]
    seed: int
    swapped: bool
    game: Game
    scripts: Scripts
    name: str  # of side a, for an error

    @classmethod
    def of(cls, match: ScheduledMatch, setup: Setup) -> "Job":
        a, b, _, seed, swapped = match
        return cls(a.json_forms(), b.json_forms(), seed, swapped, setup.game, setup.scripts, a.name)


class Outcome(NamedTuple):
    a: Any  # the side's statistics
    b: Any
    faults: list[str]  # in the user's behaviours and measures


class Abandoned(NamedTuple):
    """In place of an outcome, for a match in which the user's code hung."""

    cause: str


Task = tuple[Job, Level]
Answers = Iterator[tuple[int, Outcome | Abandoned]]


def play(job: Job, level: Level) -> Outcome:
    sides = (job.b, job.a) if job.swapped else (job.a, job.b)
    teams = [list(map(from_json, forms)) for forms in sides]
    faults: list[str] = []
    with naming_exits(), redirect_stdout(sys.stderr), job.scripts.run_afresh() as own:
        try:
            stats = job.game.play(teams, level, job.seed, job.game.registry(own), faults.append)
        except GameError as error:
            raise UserError(f"{job.name}: {error}") from error
    a, b = reversed(stats) if job.swapped else stats
    return Outcome(a, b, faults)


class Workers:
    """This base plays in this process."""

    def play(self, tasks: Sequence[Task]) -> Answers:
        """Each task's index and outcome, as soon as it is known."""
        return enumerate(play(*task) for task in tasks)

    def close(self) -> None:
        """Release the processes or the connection."""
