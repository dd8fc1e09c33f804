"""The server's side of UT2004: the handshake, and translating commands for the game."""

import hmac
from collections.abc import Callable

from msgspec.structs import replace

from ebnlang.shooter.arena.game import Game
from ebnlang.shooter.arena.tcp.protocol import LONGEST_ID, ServerProtocol
from ebnlang.shooter.arena.tcp.ut2004.descriptions import describe_body, describe_settings
from ebnlang.shooter.arena.tcp.ut2004.encoder import Encoder, describe_scores
from ebnlang.shooter.arena.tcp.ut2004.map_info import MapInfo
from ebnlang.shooter.arena.tcp.ut2004.movement import Movement
from ebnlang.shooter.arena.tcp.ut2004.rays import RAY_COMMANDS
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots.lines import Fields, compose, encode, parse, plain
from ebnlang.shooter.gamebots.messages import PathFound
from ebnlang.shooter.gamebots.ut2004.forms import (
    COMMANDS,
    LONGEST_VISION_TIME,
    NUMBER,
    SHORTEST_VISION_TIME,
    VECTOR,
)
from ebnlang.shooter.gamebots.values import read_truth

# The key that may name a node or an item, and the key for its place.
_PLACE_KEYS = {"MOVE": ("focustarget", "focuslocation")} | dict.fromkeys(
    ("GETPATH", "CHECKREACH", "TURNTO"), ("target", "location")
)
_COSMETIC = ("SETNAME", "SETSKIN", "SETROUTE", "ACT", "SPEECH")  # these change only the picture


class Ut2004ServerProtocol(ServerProtocol):
    def __init__(
        self, game: Game, map_info: MapInfo, password: str | None, is_full: Callable[[], bool]
    ) -> None:
        super().__init__(game)
        self._map_info = map_info
        self._password = password or None  # None once it has been given
        self._is_full = is_full
        self._encoder = Encoder(game, map_info)
        self._movement = Movement(map_info.locate_player)

    def greet(self) -> None:
        if self._is_full():
            self.refuse()
        else:
            self._say("HELLO_BOT")

    def hear(self, line: str) -> c.Command | None:
        kind, fields = parse(line)
        if "id" in fields:
            fields["id"] = fields["id"][:LONGEST_ID]
        encoder = self._encoder
        if self._password is not None:
            self._check_password(kind, fields, self._password)
        elif kind == "READY":
            self._describe_level()
        elif kind in ("QUIT", "DISCONNECT"):
            self.ending = "left"
        elif kind == "INIT" and self.player is None:
            self._welcome(fields)
        elif kind == "CONF":
            self._configure(fields)
        elif kind in RAY_COMMANDS and encoder.rays:
            self._say(*encoder.rays.hear(kind, fields, encoder.me))
        elif kind not in _COSMETIC:
            return self._carry_out(kind, self._with_place(kind, fields))
        return None

    def report(self, player: str) -> None:
        self._say(*self._encoder.encode(self.game.take_messages(player)))
        for command in self._movement.tick(self._encoder.me, self.game.time):
            self.obey(command)

    def say_full(self) -> None:
        self._say(compose("HELLO_BOT", ServerFull=True))

    def say_game_over(self) -> None:
        if self.player is not None:
            self._say(*describe_scores(self.last_scores(), self.game.scores()))
        self._say("FIN")

    def _say(self, *lines: str) -> None:
        self.outgoing += encode(lines)

    def _check_password(self, kind: str, fields: Fields, password: str) -> None:
        if kind == "READY":
            self._say("PASSWORD")
        elif kind == "PASSWORD":
            given, wanted = (
                encode([plain(text)]) for text in (fields.get("password", ""), password)
            )
            if hmac.compare_digest(given, wanted):
                self._password = None
                self._say("PASSWDOK")
                self._describe_level()
            else:
                self._say("PASSWDWRONG")
                self.ending = "was turned away: wrong password"

    def _describe_level(self) -> None:
        if not self.handshake_size and self.player is None:
            handshake = self._map_info.handshake(self.ends_at)
            self.handshake_size = len(handshake)
            self.outgoing += handshake

    def _welcome(self, fields: Fields) -> None:
        self.obey(COMMANDS.by_kind["INIT"].read(fields))
        if self.player is not None:
            if self._encoder.rays and read_truth(fields.get("autotrace", "")):
                self._encoder.rays.add_defaults()
            self._configure({"autotrace": fields.get("autotrace", "")})
            self._say(describe_body(self.player))

    def _configure(self, fields: Fields) -> None:
        """Only the rate of batches and the rays can change; the answer shows what holds."""
        if self.player is None:
            return
        encoder, rays = self._encoder, self._encoder.rays
        seconds = NUMBER.read(fields.get("visiontime", ""))
        if seconds is not None and SHORTEST_VISION_TIME <= seconds <= LONGEST_VISION_TIME:
            encoder.vision_time = seconds
        if rays and "autotrace" in fields:
            rays.are_on = read_truth(fields["autotrace"])
        name = self.game.scores()[self.player].name
        tracing = bool(rays and rays.are_on)
        self._say(describe_settings(self.player, name, encoder.vision_time, tracing))

    def _with_place(self, kind: str, fields: Fields) -> Fields:
        """The handshake told of every node and item, so a bot may name one that is out of sight."""
        id_key, place_key = _PLACE_KEYS.get(kind, ("", ""))
        if id_key in fields and (place := self._map_info.places.get(fields[id_key])):
            del fields[id_key]
            fields[place_key] = VECTOR.write(place)
        return fields

    def _carry_out(self, kind: str, fields: Fields) -> c.Command | None:
        encoder = self._encoder
        if kind == "GETPATH" and "location" not in fields and self.player is not None:
            self._say(*encoder.encode([PathFound(plain(fields.get("id", "")))]))
            return None
        command = COMMANDS.read(kind, fields)
        match command:
            case None:
                raise ValueError(f"no command {kind}")
            case c.Ping():
                self._say(compose("PONG", Time=NUMBER.write(self.game.time)))
                return command
            case c.CheckReach() if encoder.is_dead:
                return command
            case c.TurnTo(rotation=(0, 0, 0)):
                command = replace(command, rotation=None)
            case c.ChangeWeapon(id):
                command = c.ChangeWeapon(encoder.game_ids.get(id, id))
            case c.Shoot() | c.StopShoot():
                encoder.shooting = isinstance(command, c.Shoot) and not encoder.is_dead
            case c.SetWalk(walk):
                encoder.walking = walk
        for translated in self._movement.translate(command, encoder.me, self.game.time):
            self.obey(translated)
        return command
