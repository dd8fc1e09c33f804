"""What a game must offer to be served over TCP or played in lockstep."""

from typing import NamedTuple, Protocol

from ebnlang.shooter.common.scene import Floor, Scene, Score
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.gamebots.commands import Command, Init
from ebnlang.shooter.gamebots.messages import GameInfo, Message
from ebnlang.source.errors import UserError


class GameFullError(UserError):
    """No room for another player."""


class MapNode(NamedTuple):
    """A path node with its edges, as the UT2004 handshake lists them."""

    id: str
    location: Vector
    neighbours: tuple[str, ...]
    spawn_team: int | None = None  # of a spawn, which is NO_TEAM if it serves all


class Game(Protocol):
    """Commands in and messages out, with no clock and no socket inside."""

    @property
    def time(self) -> float: ...

    @property
    def capacity(self) -> int:
        """How many players may join."""

    @property
    def is_over(self) -> bool:
        """Whether a limit of frags has been reached. Whoever ticks the game then stops."""

    def info(self) -> GameInfo: ...

    def map_nodes(self) -> list[MapNode]: ...

    def join(self, init: Init) -> str:
        """Add a player and give its id, or raise GameFullError."""

    def leave(self, player: str) -> None: ...

    def obey(self, player: str, command: Command) -> None:
        """Answers to questions come with the player's next messages."""

    def tick(self) -> None:
        """Play until the next batch is due."""

    def take_messages(self, player: str) -> list[Message]:
        """What has happened since the last call, then one batch unless the player is dead.

        Numbers have at most six decimals, so that text carries them unchanged.
        """

    def scores(self) -> dict[str, Score]:
        """By player id, in the order of joining."""

    def scene(self) -> Scene: ...

    def floors(self) -> list[Floor]: ...

    def close(self) -> None: ...
