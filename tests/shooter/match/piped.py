"""A client and a server joined by their bytes, in lockstep and with no socket."""

from ebnlang.shooter.arena.tcp.protocol import Ut99ServerProtocol
from ebnlang.shooter.arena.tcp.ut2004.map_info import MapInfo
from ebnlang.shooter.arena.tcp.ut2004.protocol import Ut2004ServerProtocol
from ebnlang.shooter.gamebots.commands import Init
from ebnlang.shooter.gamebots.inbox import Inbox
from ebnlang.shooter.gamebots.protocol import Ut99ClientProtocol
from ebnlang.shooter.gamebots.ut2004.protocol import Ut2004ClientProtocol


def take_lines(outgoing):
    lines = outgoing.decode().split("\r\n")[:-1]
    outgoing.clear()
    return lines


class PipedClient:
    """Stands in for a Client. Each `receive` plays one tick of `match`."""

    def __init__(self, match, dialect, name):
        self.match, self.heard, self._inbox = match, [], Inbox()
        if dialect == "ut99":
            self.protocol, self._protocol = (
                Ut99ServerProtocol(match.game),
                Ut99ClientProtocol(Init(name)),
            )
        else:
            self.protocol = Ut2004ServerProtocol(
                match.game, MapInfo(match.game), None, is_full=bool
            )
            self._protocol = Ut2004ClientProtocol(Init(name), None)
        self.protocol.greet()
        while self.protocol.outgoing:
            self._listen()
            self.send([])

    def receive(self):
        self.match.game.tick()
        self.protocol.report(self.protocol.player)
        self.match.respond()
        self._listen()
        return self._inbox.take()

    def send(self, commands):
        self._protocol.say(commands)
        for line in take_lines(self._protocol.outgoing):
            self.protocol.hear(line)

    def _listen(self):
        for line in take_lines(self.protocol.outgoing):
            self.heard.append(line)
            for message in self._protocol.hear(line):
                self._inbox.add(message)
