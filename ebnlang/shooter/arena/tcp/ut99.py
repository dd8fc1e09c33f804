"""A server's side of UT99."""

from ebnlang.shooter.arena.game import Game
from ebnlang.shooter.arena.tcp.protocol import ServerProtocol
from ebnlang.shooter.gamebots import ut99
from ebnlang.shooter.gamebots.commands import Command, Ping
from ebnlang.shooter.gamebots.lines import compose, encode
from ebnlang.shooter.gamebots.messages import GameOver, Pong

# JavaBots starts to read before it can write, and never sends INIT if NFO comes at once.
GREETING_DELAY = 1.0


class Ut99ServerProtocol(ServerProtocol):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.greeting_delay = GREETING_DELAY

    def greet(self) -> None:
        self.outgoing += ut99.write_messages([self.game.info()])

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
        self.outgoing += ut99.write_messages([GameOver()])
