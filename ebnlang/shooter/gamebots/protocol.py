"""The client's side of the protocol, with no socket: lines in, messages and bytes out."""

from collections.abc import Iterable
from typing import Protocol

from ebnlang.shooter.common.pickups import class_name
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots import ut99
from ebnlang.shooter.gamebots.commands import ChangeWeapon, Command, Init
from ebnlang.shooter.gamebots.errors import ServerFullError
from ebnlang.shooter.gamebots.lines import parse, plain
from ebnlang.shooter.gamebots.values import read_truth


class ClientProtocol(Protocol):
    """One connection in one dialect. Its errors are worded to follow the server's address."""

    joined: bool  # the handshake is over
    outgoing: bytearray  # what is still to be sent

    def hear(self, line: str) -> list[m.Message]:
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
        self._classes: dict[str, str] = {}  # of this life's inventory, by id
        self._ids: dict[str, str] = {}  # by class, of the weapons that SLF named by id

    def hear(self, line: str) -> list[m.Message]:
        if not self.joined:
            check_for_room(line)
        message = ut99.read_message(line)
        if self._init is None:
            self.joined = True  # nothing confirms an INIT, so any answer will do
        elif isinstance(message, m.GameInfo):
            self.say([self._init])
            self._init = None
        else:
            return []
        if message:
            self._match_ids_and_classes(message, line)
        return [message] if message else []

    def say(self, commands: Iterable[Command]) -> None:
        self.outgoing += ut99.write_commands(map(self._by_id, commands))

    def _match_ids_and_classes(self, message: m.Message, line: str) -> None:
        """A server may give a weapon's id where its class belongs."""
        match message:
            case m.InventoryAdded() | m.WeaponChanged():
                message.class_name = message.class_name or ut99.read_weapon(message.id)
                self._classes[message.id] = message.class_name
            case m.SelfState():
                written = plain(parse(line)[1].get("weapon", ""))
                message.weapon = self._classes.get(written, message.weapon)
                if message.weapon != class_name(written):
                    self._ids[message.weapon] = written
            case m.Died():
                self._classes, self._ids = {}, {}

    def _by_id(self, command: Command) -> Command:
        if isinstance(command, ChangeWeapon):
            return ChangeWeapon(self._ids.get(command.id, command.id))
        return command
