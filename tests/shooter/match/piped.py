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
            self._server = Ut99ServerProtocol(match.game)
            self._client = Ut99ClientProtocol(Init(name))
        else:
            self._server = Ut2004ServerProtocol(match.game, MapInfo(match.game), None, is_full=bool)
            self._client = Ut2004ClientProtocol(Init(name), None)
        self._server.greet()
        while self._server.outgoing:
            self._listen()
            self.send([])

    def receive(self):
        self.match.game.tick()
        self._server.report(self._server.player)
        self.match.respond()
        self._listen()
        return self._inbox.take()

    def send(self, commands):
        self._client.say(commands)
        for line in take_lines(self._client.outgoing):
            self._server.hear(line)

    def _listen(self):
        for line in take_lines(self._server.outgoing):
            self.heard.append(line)
            for message in self._client.hear(line):
                self._inbox.add(message)
