"""What local and remote matches share: the play loop and the result."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ebnlang.shooter.arena.game import Game
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.common.scene import Score


class Seat(NamedTuple):
    """One of our bots."""

    name: str
    agent: BotAgent


class Standing(NamedTuple):
    score: Score
    modules: dict[str, int]  # cycles selected; empty for a player that is not ours


class Result(NamedTuple):
    seconds: float
    players: list[Standing]  # our first bot comes first
    team_scores: dict[int, int]

    def to_json(self) -> dict[str, Any]:
        players = [
            {
                "name": score.name,
                "frags": score.frags,
                "kills": score.kills,
                "deaths": score.deaths,
                "hits": score.hits,
                "score": score.score,
                "modules": modules,
            }
            | ({"team": score.team, "captures": score.captures} if self.team_scores else {})
            for score, modules in self.players
        ]
        teams = [{"team": team, "score": score} for team, score in self.team_scores.items()]
        return {"seconds": self.seconds, "players": players} | ({"teams": teams} if teams else {})


# Called after each step, when every agent's `cycle` is that step's.
Observer = Callable[["Match"], None]


class Match(ABC):
    seats: list[Seat]
    game: Game | None = None  # None on a remote server
    is_over = False

    @property
    @abstractmethod
    def seconds(self) -> float:
        """Game time played so far."""

    @abstractmethod
    def step(self) -> None: ...

    @abstractmethod
    def result(self) -> Result: ...

    def play(self, seconds: float | None, observers: Iterable[Observer] = ()) -> Result:
        observers = tuple(observers)
        try:
            while not self.is_over and (seconds is None or self.seconds < seconds):
                self.step()
                for observe in observers:
                    observe(self)
        finally:
            for seat in self.seats:
                seat.agent.reset()
        return self.result()
