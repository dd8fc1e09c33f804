"""A client and a server joined by their bytes, in lockstep and with no socket."""

from ebnlang.shooter.arena.tcp.ut99 import Ut99Host
from ebnlang.shooter.arena.tcp.ut2004.atlas import Atlas
from ebnlang.shooter.arena.tcp.ut2004.host import Ut2004Host
from ebnlang.shooter.gamebots.commands import Init
from ebnlang.shooter.gamebots.guest import Ut99Guest
from ebnlang.shooter.gamebots.inbox import Inbox
from ebnlang.shooter.gamebots.ut2004.guest import Ut2004Guest


def take_lines(outgoing):
    lines = outgoing.decode().split("\r\n")[:-1]
    outgoing.clear()
    return lines


class PipedClient:
    """Stands in for a Client. Each `receive` plays one tick of `match`."""

    def __init__(self, match, dialect, name):
        self.match, self.heard, self._inbox = match, [], Inbox()
        if dialect == "ut99":
            self.host, self._guest = Ut99Host(match.game), Ut99Guest(Init(name))
        else:
            self.host = Ut2004Host(match.game, Atlas(match.game), None, is_full=bool)
            self._guest = Ut2004Guest(Init(name), None)
        self.host.greet()
        while self.host.outgoing:
            self._listen()
            self.send([])

    def receive(self):
        self.match.game.tick()
        self.host.report(self.host.player)
        self.match.respond()
        self._listen()
        return self._inbox.take()

    def send(self, commands):
        self._guest.say(commands)
        for line in take_lines(self._guest.outgoing):
            self.host.hear(line)

    def _listen(self):
        for line in take_lines(self.host.outgoing):
            self.heard.append(line)
            for message in self._guest.hear(line):
                self._inbox.add(message)
