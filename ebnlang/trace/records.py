"""What a trace holds, once read. `lines.py` has its form in a file."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ebnlang.link.network import Network
from ebnlang.shooter.bot.things import Event
from ebnlang.shooter.common.scene import Floor, Scene
from ebnlang.shooter.common.vector import Vector

# The class of a path node, which a bot on a server has seen and a spectator never does.
NODE = "Node"
# Gamebots does not tell a bot how others fare.
UNKNOWN_HEALTH = -1


class Header(NamedTuple):
    level: str
    floors: list[Floor]  # empty on a server, where a scene holds only what the bot knows
    bots: list[str]  # their names
    networks: list[Network]  # as they began


class Turn(NamedTuple):
    """One bot's part in a step. It is a cycle of the bot's mind unless `inputs` is None."""

    player: str  # its id in the scene
    network: Network  # the same object until it is reloaded
    fresh: bool  # the mind was reset before this cycle
    inputs: dict[str, float] | None  # None while the bot is dead
    states: dict[str, str]  # of the selected modules, in declaration order
    commands: Sequence[tuple[str, Any]] = ()  # each one's name and fields
    events: Sequence[Event] = ()
    route: Sequence[Vector] = ()
    sees: Sequence[str] = ()  # ids of the players and things in sight

    @property
    def selected(self) -> tuple[str, ...]:
        return tuple(self.states)


class Step(NamedTuple):
    time: float  # game seconds since the match began
    scene: Scene
    turns: list[Turn]  # one for each bot


class Trace(NamedTuple):
    header: Header
    steps: list[Step]
    cut_off: bool = False  # its last line was not whole, and has been left out
