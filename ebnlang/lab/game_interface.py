"""What a game gives the lab, so that tournaments and tuning can play it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from ebnlang.agent.faults import Reporter
from ebnlang.agent.registry import Registry
from ebnlang.link.network import Network

Teams = Sequence[Sequence[Network]]  # two, in the order in which they join


class Level(NamedTuple):
    """Where a match is played. Only the game can read its content."""

    name: str
    content: bytes


class Scoring(NamedTuple):
    """How a game reports one side's match."""

    stats: Any  # a msgspec Struct that has a `score`, and the two fields named below
    objective: str  # the field that a side plays for, and that tuning raises
    decider: str  # the field that says who won


class Game(Protocol):
    """It is pickled for every match, so it should be small."""

    settings: dict[str, Any]  # the values that change a result, each under its flag's name
    # Each side plays alone, against NOBODY, and a match sets two scores for one seed side by side.
    is_solo: bool

    @property
    def scoring(self) -> Scoring:
        """A property, since msgspec's constraints cannot be pickled."""

    def registry(self, own: Iterable[object]) -> Registry:
        """The game's behaviours and measures, with those of the user's files."""

    def prepare(self, level: Level, players: int, warn: Callable[[str], None]) -> None:
        """Called once for each level before any match. Raises UserError if it is unfit."""

    def play(
        self, teams: Teams, level: Level, seed: int, registry: Registry, report: Reporter
    ) -> Sequence[Any]:
        """Each team's statistics. The same arguments must give the same result in any process."""
