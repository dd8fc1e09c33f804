"""Plays one match. All that it needs comes in its arguments, so any worker gives one result."""

import sys
import threading
from contextlib import closing, redirect_stdout
from functools import cache
from typing import Any, NamedTuple

from ebnlang.lab.fixtures import Fixture, Rules
from ebnlang.lab.results import Tally
from ebnlang.lab.scripts import Scripts
from ebnlang.link.json_form import from_json
from ebnlang.shooter.arena.builtin.game import BuiltinGame
from ebnlang.shooter.level.files import LevelFile
from ebnlang.shooter.level.loading import level_from_bytes
from ebnlang.shooter.match.local import LocalMatch, line_up
from ebnlang.source import digest as source_digest

# The code that decides what happens in a match.
PLAYING_PACKAGES = (
    "agent",
    "engine",
    *(f"shooter/{name}" for name in ("arena/builtin", "bot", "common", "level", "match")),
)

# A match changes sys.path and sys.stdout, and a cluster's worker may have several threads.
_one_at_a_time = threading.Lock()


class Job(NamedTuple):
    """A match without its level, which is large and travels apart."""

    a: list[Any]  # networks, in their JSON form
    b: list[Any]
    seed: int
    swapped: bool
    mode: str
    seconds: float
    scripts: Scripts

    @classmethod
    def of(cls, fixture: Fixture, rules: Rules) -> "Job":
        a, b, _, seed, swapped = fixture
        return cls(a.forms(), b.forms(), seed, swapped, rules.mode, rules.seconds, rules.scripts)


class Outcome(NamedTuple):
    a: Tally
    b: Tally
    faults: list[str]  # in the user's behaviours and measures


def play(job: Job, level: LevelFile) -> Outcome:
    first, second = (job.b, job.a) if job.swapped else (job.a, job.b)
    entrants = line_up(list(map(from_json, first)), list(map(from_json, second)), job.mode)
    faults: list[str] = []
    with (
        _one_at_a_time,
        redirect_stdout(sys.stderr),
        job.scripts.fresh_registry() as registry,
        closing(BuiltinGame(level_from_bytes(*level), job.mode, job.seed)) as game,
    ):
        result = LocalMatch(game, entrants, registry, job.seed, faults.append).play(job.seconds)
    a, b = (
        Tally.of(players, None if job.mode == "dm" else result.team_scores[players[0].score.team])
        for players in (result.players[: len(first)], result.players[len(first) :])
    )
    return Outcome(b, a, faults) if job.swapped else Outcome(a, b, faults)


@cache
def code_digest() -> str:
    """Equal wherever matches go the same way. A version number would miss a changed checkout."""
    return source_digest.code_digest(*PLAYING_PACKAGES)
