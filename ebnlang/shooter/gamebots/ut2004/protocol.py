"""The client's side of UT2004: the handshake, and translating commands into that dialect."""

from collections.abc import Iterable

from ebnlang.shooter.common.vector import Rotation
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots.errors import PasswordError
from ebnlang.shooter.gamebots.lines import Fields, compose, encode, parse, plain
from ebnlang.shooter.gamebots.messages import GameInfo, Message
from ebnlang.shooter.gamebots.protocol import check_for_room
from ebnlang.shooter.gamebots.ut2004.batch_builder import BatchBuilder
from ebnlang.shooter.gamebots.ut2004.decoder import Decoder
from ebnlang.shooter.gamebots.ut2004.forms import COMMANDS, MESSAGES, SHORTEST_VISION_TIME, Move
from ebnlang.shooter.gamebots.values import read_vector

_NEARLY_NO_ROTATION = Rotation(0, 1)  # the server takes 0,0,0 for no rotation given


class Ut2004ClientProtocol:
    def __init__(self, init: c.Init, password: str | None) -> None:
        self.joined = False
        self.outgoing = bytearray()
        self._init, self._password = init, password
        self._batch = BatchBuilder()
        self._decoder = Decoder(self._batch, self.say)

    def hear(self, line: str) -> list[Message]:
        kind, fields = parse(line)
        try:
            if not self.joined:
                check_for_room(line)
                return self._shake_hands(kind, fields)
            return self._decoder.read(kind, fields)
        except KeyError as missing:
            raise ValueError(f"no {missing}") from None

    def say(self, commands: Iterable[c.Command]) -> None:
        self.outgoing += encode(filter(None, map(self._write, commands)))

    def _shake_hands(self, kind: str, fields: Fields) -> list[Message]:
        """Only nodes and players are kept: a bot learns of items by seeing them."""
        match kind:
            case "HELLO_BOT":
                self.outgoing += encode(["READY"])
            case "PASSWORD":
                if not self._password:
                    raise PasswordError("needs a password: put it in EBN_PASSWORD")
                self.outgoing += encode([compose("PASSWORD", Password=self._password)])
            case "PASSWDWRONG":
                raise PasswordError("refused the password")
            case "NFO" | "PONG":
                message = MESSAGES.by_kind[kind].read(fields)
                if isinstance(message, GameInfo):
                    self._batch.start_game(message)
                return [message]
            case "PLR" | "JOIN":
                self._batch.note_player(plain(fields["id"]))
            case "NAV":
                self._batch.nodes[plain(fields["id"])] = read_vector(fields["location"])
            case "EHS":
                self.say([self._init])
            case "INITED":
                # A network's inertia counts cycles, so it needs the batches at UT99's rate.
                self.outgoing += encode([compose("CONF", VisionTime=SHORTEST_VISION_TIME)])
                self.joined = True
        return []

    def _write(self, command: c.Command) -> str | None:
        match command:
            case c.RunTo(location, target):
                if (goal := self._batch.locate(target) or location) is None:
                    return None
                command = Move(goal)
            case c.Strafe(location, target, focus):
                command = Move(location, target=target, focus=focus)
            case c.TurnTo(location, target, (0, 0, 0)):
                command = c.TurnTo(location, target, _NEARLY_NO_ROTATION)
            case c.Say(team_only=True) if self._batch.me is not None:
                return compose(COMMANDS.write(command), TeamIndex=self._batch.me.team)
        return COMMANDS.write(command)
