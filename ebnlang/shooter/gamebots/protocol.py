"""The client's side of the protocol, with no socket: lines in, messages and bytes out."""

from collections.abc import Iterable
from typing import Protocol

from ebnlang.shooter.gamebots import ut99
from ebnlang.shooter.gamebots.commands import Command, Init
from ebnlang.shooter.gamebots.errors import ServerFullError
from ebnlang.shooter.gamebots.lines import parse
from ebnlang.shooter.gamebots.messages import GameInfo, Message
from ebnlang.shooter.gamebots.values import read_truth


class ClientProtocol(Protocol):
    """One connection in one dialect. Its errors are worded to follow the server's address."""

    joined: bool  # the handshake is over
    outgoing: bytearray  # what is still to be sent

    def hear(self, line: str) -> list[Message]:
        """Raises ValueError for a line with a bad or missing value."""

    def say(self, commands: Iterable[Command]) -> None: ...


def check_for_room(line: str) -> None:
    if read_truth(parse(line)[1].get("serverfull", "")):
        raise ServerFullError("is full")


class Ut99ClientProtocol:
    def __init__(self, init: Init) -> None:
        self.joined = False
        self.outgoing = bytearray()
        self._init: Init | None = init

    def hear(self, line: str) -> list[Message]:
        if not self.joined:
            check_for_room(line)
        message = ut99.read_message(line)
        if self._init is None:
            self.joined = True  # nothing confirms an INIT, so any answer will do
        elif isinstance(message, GameInfo):
            self.say([self._init])
            self._init = None
        else:
            return []
        return [message] if message else []

    def say(self, commands: Iterable[Command]) -> None:
        self.outgoing += ut99.write_commands(commands)
