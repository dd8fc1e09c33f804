"""One client's socket, with the limits that keep it from harming the others."""

import socket
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from ebnlang.shooter.arena.tcp.protocol import ServerProtocol
from ebnlang.shooter.common.scene import Score
from ebnlang.shooter.gamebots.address import Address
from ebnlang.shooter.gamebots.commands import CheckReach, GetPath, Say
from ebnlang.shooter.gamebots.lines import LONGEST_LINE, LineSplitter, parse
from ebnlang.source.wording import MOST_QUOTED

MOST_BYTES_A_TICK = 16_384  # what a client sends beyond this waits in its own socket
COST_PER_TICK = 64  # a line costs 1, unless it makes the game search or broadcast
COSTS: dict[type, int] = {GetPath: 16, Say: 16, CheckReach: 4}
MOST_UNREAD = 4 << 20  # bytes on top of the handshake: about a minute of batches
LINGER_SECONDS = 1.0  # closing on unread input would reset the connection and lose our last lines
MOST_SKIP_NOTICES = 5  # for each client: enough to help its author, too few to flood the log


class Peer:
    def __init__(
        self,
        connection: socket.socket,
        address: Address,
        protocol: ServerProtocol,
        notify: Callable[[str], None],
        keep_score: Callable[[Score], None],
    ) -> None:
        connection.setblocking(False)
        with suppress(OSError):  # some systems refuse once the client has gone
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.protocol = protocol
        self.is_closed = False
        self._socket, self._address, self._notify = connection, address, notify
        self._keep_score = keep_score
        self._name: str | None = None
        self._splitter = LineSplitter(LONGEST_LINE)
        self._lines: deque[str] = deque()
        self._skipped: set[str] = set()
        self._greet_at: float | None = time.monotonic() + protocol.greeting_delay
        self._close_at: float | None = None

    @property
    def is_playing(self) -> bool:
        return self.protocol.player is not None and not self.is_leaving

    @property
    def is_leaving(self) -> bool:
        return self._close_at is not None

    def listen(self) -> None:
        """Obey as much as one tick allows."""
        if self.is_leaving:
            return
        is_connected = bool(self._lines) or self._read()
        if self._greet_at is not None and (self._lines or time.monotonic() >= self._greet_at):
            self._greet_at = None
            self.protocol.greet()
        cost = 0
        while self._lines and cost < COST_PER_TICK and self.protocol.ending is None:
            line = self._lines.popleft()
            try:
                cost += COSTS.get(type(self.protocol.hear(line)), 1)
            except ValueError:
                cost += 1
                self._note_skipping(line)
            if self._name is None and self.protocol.player is not None:
                self._note_arrival(self.protocol.player)
                break  # its body comes with this tick, and commands before that would be lost
        if self._splitter.overflowed:
            self.dismiss(f"was dropped: it sent a line of over {LONGEST_LINE} bytes")
        elif self.protocol.ending is not None or not is_connected:
            self.dismiss(self.protocol.ending or "left")

    def speak(self) -> None:
        """Send what the socket will take, and never wait for it."""
        if self._close_at is not None:
            self._linger(self._close_at)
            return
        if self.protocol.player is not None:
            self.protocol.report(self.protocol.player)
        if not self._write():
            self.dismiss("left")
        elif len(self.protocol.outgoing) > MOST_UNREAD + self.protocol.handshake_size:
            self.protocol.outgoing.clear()
            self.dismiss("was dropped: it does not read its messages")

    def dismiss(self, reason: str) -> None:
        """Take the player out of the game now, and close the socket soon."""
        game, player = self.protocol.game, self.protocol.player
        if player is not None:
            score = game.scores()[player]
            game.leave(player)
            if player not in game.scores():
                self._keep_score(score)
        if self._name is not None or reason != "left":
            self._notify(f"{self._name or self._address} {reason}")
        self._close_at = time.monotonic() + LINGER_SECONDS

    def finish(self) -> None:
        """The game is over. The player stays in it, for the scoreboard."""
        if not self.is_leaving:
            if self._greet_at is not None:
                self.protocol.greet()
            self.protocol.say_game_over()
            self._close_at = time.monotonic() + LINGER_SECONDS

    def close(self) -> None:
        self._socket.close()
        self.is_closed = True

    def _note_arrival(self, player: str) -> None:
        self._name = self.protocol.game.scores()[player].name
        self._notify(f"{self._name} joined from {self._address}")

    def _note_skipping(self, line: str) -> None:
        """Only the kind is shown, since a value may be a password."""
        kind = parse(line)[0]
        if kind.isalpha() and len(self._skipped) < MOST_SKIP_NOTICES and kind not in self._skipped:
            self._skipped.add(kind)
            self._notify(
                f"skipping {kind[:MOST_QUOTED]} from {self._name or self._address}: "
                "it is not a command here, or has a bad value"
            )

    def _linger(self, close_at: float) -> None:
        is_connected = self._write()
        if is_connected and not self.protocol.outgoing:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_WR)
            is_connected = self._read()
            self._lines.clear()
        if not is_connected or time.monotonic() > close_at:
            self.close()

    def _read(self) -> bool:
        """False once the client has gone."""
        try:
            chunk = self._socket.recv(MOST_BYTES_A_TICK)
        except OSError as error:
            return isinstance(error, BlockingIOError)
        self._lines.extend(self._splitter.feed(chunk))
        return bool(chunk)

    def _write(self) -> bool:
        """False once the client has gone."""
        outgoing = self.protocol.outgoing
        try:
            if outgoing:
                del outgoing[: self._socket.send(outgoing)]
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return True
