"""The server's side of the protocol, with no socket: what both dialects share, and UT99's."""

import math
from abc import ABC, abstractmethod

from msgspec.structs import replace

from ebnlang.shooter.arena.game import Game, GameFullError
from ebnlang.shooter.common.teams import TEAM_NAMES
from ebnlang.shooter.gamebots import ut99
from ebnlang.shooter.gamebots.commands import CheckReach, Command, GetPath, Init, Ping, Say
from ebnlang.shooter.gamebots.lines import compose, encode
from ebnlang.shooter.gamebots.messages import LONGEST_CHAT, GameOver, GameState, Pong

LONGEST_NAME = 32  # characters; every batch repeats it
LONGEST_ID = 255  # characters; the answer to a question repeats it


class ServerProtocol(ABC):
    """Connects one client to the game."""

    greeting_delay = 0.0  # seconds
    handshake_size = 0  # bytes of the handshake, which do not count as unread messages
    ends_at: float | None = None  # in game time

    def __init__(self, game: Game) -> None:
        self.game = game
        self.player: str | None = None
        self.outgoing = bytearray()
        self.ending: str | None = None  # why the session is over, worded to follow a name

    @abstractmethod
    def greet(self) -> None: ...

    @abstractmethod
    def hear(self, line: str) -> Command | None:
        """Act on a line, and give its command. An unknown or unreadable one raises ValueError."""

    @abstractmethod
    def report(self, player: str) -> None:
        """Tell the client what the last tick brought."""

    @abstractmethod
    def say_full(self) -> None: ...

    @abstractmethod
    def say_game_over(self) -> None: ...

    def refuse(self) -> None:
        self.say_full()
        self.ending = "was turned away: the server is full"

    def last_scores(self) -> GameState:
        """For just before FIN, since the dead get no batch, and few of UT2004's hold scores."""
        frags = tuple((id, score.frags) for id, score in self.game.scores().items())
        return GameState(frags, tuple(self.game.scene().team_scores.items()))

    def obey(self, command: Command) -> None:
        """Commands before INIT are ignored, and so is a second INIT."""
        if isinstance(command, Init):
            if self.player is None:
                self._join(command)
        elif self.player is not None:
            if isinstance(command, Say):
                command = replace(command, text=command.text[:LONGEST_CHAT])
            elif isinstance(command, GetPath | CheckReach):
                command = replace(command, id=command.id[:LONGEST_ID])
            self.game.obey(self.player, command)

    def _join(self, init: Init) -> None:
        name = (init.name or "").strip()[:LONGEST_NAME] or None
        try:
            self.player = self.game.join(Init(name, init.team if init.team in TEAM_NAMES else None))
        except GameFullError:
            self.refuse()


class Ut99ServerProtocol(ServerProtocol):
    # JavaBots starts to read before it can write, and never sends INIT if NFO comes at once.
    greeting_delay = 1.0

    def greet(self) -> None:
        info, minutes = self.game.info(), math.ceil((self.ends_at or 0) / 60)
        self.outgoing += ut99.write_messages([replace(info, time_limit=info.time_limit or minutes)])

    def hear(self, line: str) -> Command | None:
        command = ut99.read_command(line)
        if command is None:
            raise ValueError("no such command")
        if isinstance(command, Ping):
            self.outgoing += ut99.write_messages([Pong()])
        else:
            self.obey(command)
        return command

    def report(self, player: str) -> None:
        self.outgoing += ut99.write_messages(self.game.take_messages(player))

    def say_full(self) -> None:
        # UT99 has no such message, so send chat, with UT2004's key added for our client.
        self.outgoing += encode([compose("VMS", String="The server is full.", ServerFull=True)])
        self.say_game_over()

    def say_game_over(self) -> None:
        scores = [] if self.player is None else [self.last_scores()]
        self.outgoing += ut99.write_messages([*scores, GameOver()])
