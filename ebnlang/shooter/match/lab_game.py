"""The built-in arena as a game for tournaments and tuning."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct

from ebnlang.agent.faults import Reporter
from ebnlang.agent.registry import Registry
from ebnlang.lab.game_interface import Level, Scoring, Teams
from ebnlang.lab.schedule import Setup
from ebnlang.lab.scripts import Scripts
from ebnlang.link.json_form import Finite
from ebnlang.shooter.arena.builtin.game import DEATHMATCHES, BuiltinGame
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.level.loading import level_from_bytes, read_level_file
from ebnlang.shooter.match.local import LocalMatch, line_up
from ebnlang.shooter.match.match import Standing
from ebnlang.shooter.match.open_game import DEFAULT_LEVELS
from ebnlang.source.bundled import bundled_levels
from ebnlang.source.errors import UserError

TeamScore = TypeVar("TeamScore")


class SideStats(Struct, Generic[TeamScore], forbid_unknown_fields=True):
    """One side's match, summed over its players."""

    kills: Finite
    deaths: Finite
    hits: Finite
    frags: Finite
    captures: Finite
    score: Finite  # the thesis's
    team_score: TeamScore  # None in deathmatch
    modules: dict[str, Finite]  # cycles selected


DEATHMATCH = Scoring(SideStats[None], objective="score", decider="frags")
TEAM_GAME = Scoring(SideStats[Finite], objective="team_score", decider="team_score")


def shooter_setup(
    levels: Sequence[str] = (),
    mode: str = "dm",
    seconds: float = 60.0,
    seed: int = 0,
    scripts: Iterable[Path | str] = (),
    frags: int = 0,
) -> Setup:
    """With no levels: every bundled one for either deathmatch, or else the mode's own."""
    levels = levels or (list(bundled_levels()) if mode in DEATHMATCHES else [DEFAULT_LEVELS[mode]])
    files = tuple(Level(*read_level_file(level)) for level in levels)
    return Setup(Shooter(mode, float(seconds), frags), files, seed, Scripts.read(scripts))


@dataclass
class Shooter:
    mode: str
    seconds: float
    frags: int = 0
    is_solo = False

    def __post_init__(self) -> None:
        self.settings = {"mode": self.mode, "seconds": self.seconds}
        if self.frags:
            self.settings["frags"] = self.frags

    @property
    def scoring(self) -> Scoring:
        return DEATHMATCH if self.mode == "dm" else TEAM_GAME

    def registry(self, own: Iterable[object]) -> Registry:
        return standard_registry(own)

    def prepare(self, level: Level, players: int, warn: Callable[[str], None]) -> None:
        loaded = level_from_bytes(*level, mode=self.mode)  # which also caches it for the workers
        for warning in loaded.warnings:
            warn(warning)
        with closing(BuiltinGame(loaded, self.mode, 0)) as game:
            if players > game.capacity:
                raise UserError(f"{level.name} holds {game.capacity} players, not {players}")

    def play(
        self, teams: Teams, level: Level, seed: int, registry: Registry, report: Reporter
    ) -> tuple[SideStats[Any], SideStats[Any]]:
        first, second = teams
        entrants = line_up(first, second, self.mode)
        loaded = level_from_bytes(*level, mode=self.mode)
        with closing(BuiltinGame(loaded, self.mode, seed, self.frags)) as game:
            result = LocalMatch(game, entrants, registry, seed, report).play(self.seconds)
        players, scores = result.players, result.team_scores
        return _stats(players[: len(first)], scores), _stats(players[len(first) :], scores)


def _stats(players: Sequence[Standing], team_scores: dict[int, int]) -> SideStats[Any]:
    totals = {
        field: round(sum(getattr(each.score, field) for each in players), 1)
        for field in ("kills", "deaths", "hits", "frags", "captures", "score")
    }
    modules = sum((Counter(each.modules) for each in players), Counter[str]())
    team_score = team_scores.get(players[0].score.team)
    return SideStats(**totals, team_score=team_score, modules=dict(modules))
