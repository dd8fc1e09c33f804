"""The interface and the play loop that local and remote matches share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ebnlang.shooter.arena.game import Game
from ebnlang.shooter.bot.loop import BotAgent
from ebnlang.shooter.match.result import Result


class Seat(NamedTuple):
    """One of our bots."""

    name: str
    agent: BotAgent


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
