"""One socket to a server, from its first line until it closes."""

import selectors
import socket
import time
from collections.abc import Callable, Iterable

from ebnlang.shooter.gamebots.address import Address, reason_for
from ebnlang.shooter.gamebots.commands import Command, Init, Ping
from ebnlang.shooter.gamebots.errors import ServerError, ServerLostError, ServerUnreachableError
from ebnlang.shooter.gamebots.inbox import Inbox
from ebnlang.shooter.gamebots.lines import LONGEST_LINE, LineSplitter, parse, plain
from ebnlang.shooter.gamebots.messages import GameOver, MapChanging, Pong
from ebnlang.shooter.gamebots.protocol import ClientProtocol, Ut99ClientProtocol
from ebnlang.shooter.gamebots.ut2004.protocol import Ut2004ClientProtocol
from ebnlang.source.wording import MOST_QUOTED

CONNECT_SECONDS = 5.0
PING_AFTER_SECONDS = 2.0  # a dead bot or a paused game gets no batches, so silence needs a probe
PONG_WITHIN_SECONDS = 8.0  # with the above, a dead server is noticed in ten seconds
MOST_UNSENT = 1 << 20  # bytes; minutes of commands

_CHUNK = 1 << 16
_MOST_CHUNKS = 256  # at one go, so that a server which never pauses cannot keep the bot waiting


class Connection:
    """Its errors are worded to follow the server's address."""

    def __init__(
        self, address: Address, init: Init, password: str | None, notify: Callable[[str], None]
    ) -> None:
        try:
            self._socket = socket.create_connection(address, CONNECT_SECONDS)
        except (OSError, UnicodeError) as error:
            raise ServerUnreachableError(f"cannot be reached: {reason_for(error)}") from None
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._socket, selectors.EVENT_READ)
        self.inbox = Inbox()
        self.ended = False  # the server has closed its end, or is leaving its map
        self.next_map: str | None = None  # once the server has announced a change
        self._init, self._password, self._notify = init, password, notify
        self._splitter = LineSplitter(LONGEST_LINE)
        self._protocol: ClientProtocol | None = None
        self._has_complained = False
        self._heard_at = time.monotonic()
        self._pinged_at: float | None = None
        self._pongs_to_hide = 0

    @property
    def joined(self) -> bool:
        return self._protocol is not None and self._protocol.joined

    def close(self) -> None:
        self._selector.close()
        self._socket.close()

    def send(self, commands: Iterable[Command]) -> None:
        if self._protocol is not None:
            self._protocol.say(commands)
            self._flush()

    def listen(self, seconds: float) -> None:
        """Wait that long at most for bytes, and put all that have come into the inbox."""
        self._selector.select(max(seconds, 0.0))
        for _ in range(_MOST_CHUNKS):
            try:
                chunk = self._socket.recv(_CHUNK)
            except BlockingIOError:
                break
            except OSError:
                chunk = b""
            if not chunk:
                self.ended = True
                return
            self._heard_at, self._pinged_at = time.monotonic(), None
            for line in self._splitter.feed(chunk):
                self._hear(line)
                if self.ended:
                    return
        self._probe_silence()
        self._flush()

    def _hear(self, line: str) -> None:
        protocol = self._protocol = self._protocol or self._protocol_for(line)
        if protocol is None:
            return
        try:
            messages = protocol.hear(line)
        except ValueError:
            if not self._has_complained:
                example = plain(line[:MOST_QUOTED])
                self._notify(f"skipping messages with bad values, such as: {example}")
            self._has_complained = True
            return
        for message in messages:
            if self._pongs_to_hide and type(message) is Pong:
                self._pongs_to_hide -= 1
            elif type(message) is MapChanging:
                self.next_map = message.level
            elif type(message) is GameOver and self.next_map is not None:
                self.ended = True
            else:
                self.inbox.add(message)

    def _protocol_for(self, line: str) -> ClientProtocol | None:
        """The first line that a dialect knows as its greeting decides."""
        kind, _ = parse(line)
        if kind == "HELLO_BOT":
            return Ut2004ClientProtocol(self._init, self._password)
        if kind.startswith("HELLO_"):
            raise ServerError("is UT2004's port for control or observers: bots use another")
        return Ut99ClientProtocol(self._init) if kind == "NFO" else None

    def _probe_silence(self) -> None:
        # The wait counts from the PING, so a pause of the bot's own is not taken for silence.
        now = time.monotonic()
        if self._pinged_at is not None:
            if now - self._pinged_at > PONG_WITHIN_SECONDS:
                raise ServerLostError(f"has been silent for {now - self._heard_at:.0f} seconds")
        elif self._protocol is not None and now - self._heard_at > PING_AFTER_SECONDS:
            self._protocol.say([Ping()])
            self._pinged_at = now
            self._pongs_to_hide += 1

    def _flush(self) -> None:
        if self._protocol is None or not (outgoing := self._protocol.outgoing):
            return
        try:
            del outgoing[: self._socket.send(outgoing)]
        except BlockingIOError:
            if len(outgoing) > MOST_UNSENT:
                raise ServerLostError("has stopped reading commands") from None
        except OSError:
            outgoing.clear()  # the next read finds the end, after the server's last lines
