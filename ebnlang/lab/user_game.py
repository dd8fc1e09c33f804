"""A `--game` file as a game for tournaments and tuning. Each network plays it alone."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import Struct

from ebnlang.agent.episodes import GameFile
from ebnlang.agent.faults import Reporter
from ebnlang.agent.registry import Registry
from ebnlang.lab.game_interface import Level, Scoring, Teams
from ebnlang.lab.schedule import Setup
from ebnlang.lab.scripts import Scripts
from ebnlang.link.json_form import Finite


class EpisodeStats(Struct, forbid_unknown_fields=True):
    score: Finite


def game_setup(path: Path, seed: int = 0, scripts: Sequence[Path] = ()) -> Setup:
    return Setup(UserGame(str(path)), (Level("game", b""),), seed, Scripts.read([path, *scripts]))


@dataclass
class UserGame:
    path: str
    is_solo = True

    def __post_init__(self) -> None:
        self.settings: dict[str, Any] = {"game": True}

    @property
    def scoring(self) -> Scoring:
        return Scoring(EpisodeStats, objective="score", decider="score")

    def registry(self, own: Iterable[object]) -> Registry:
        return GameFile(own, self.path)

    def prepare(self, level: Level, players: int, warn: Callable[[str], None]) -> None:
        """There are no levels: the game makes its own world from the seed."""

    def play(
        self, teams: Teams, level: Level, seed: int, registry: Registry, report: Reporter
    ) -> tuple[EpisodeStats, EpisodeStats]:
        assert isinstance(registry, GameFile)
        return EpisodeStats(registry.play(teams[0][0], seed, report)), EpisodeStats(0.0)
