"""Serves a game in real time. Each tick reads, plays and writes, and waits for no client."""

import itertools
import socket
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Self

from ebnlang.shooter.arena.game import Game
from ebnlang.shooter.arena.tcp.peer import Peer
from ebnlang.shooter.arena.tcp.protocol import ServerProtocol, Ut99ServerProtocol
from ebnlang.shooter.arena.tcp.ut2004.map_info import MapInfo
from ebnlang.shooter.arena.tcp.ut2004.protocol import Ut2004ServerProtocol
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND, TICK_SECONDS
from ebnlang.shooter.common.scene import Score
from ebnlang.shooter.gamebots.address import DEFAULT_PORT, HIGHEST_PORT, Address, reason_for
from ebnlang.source.errors import UserError

DIALECTS = ("ut99", "ut2004")

MOST_LAG_SECONDS = 0.25  # a longer stall is not made up for, so that the game does not race
MOST_IDLE_CONNECTIONS = 64  # connections without a player; the oldest makes way for a new one
MOST_DEPARTED = 32  # players who have left, and are kept for the scoreboard

_SHUTDOWN_POLL_SECONDS = 0.01


class Server:
    """Listens from entry to exit. `address` is where, once it does."""

    _listener: socket.socket

    def __init__(
        self,
        game: Game,
        host: str = "127.0.0.1",
        port: int = DEFAULT_PORT,
        dialect: str = "ut99",
        password: str | None = None,
        notify: Callable[[str], None] = lambda notice: None,
        seats_taken: int = 0,
    ) -> None:
        """`seats_taken` counts the players that joined the game by some other way."""
        if dialect not in DIALECTS:
            raise UserError(f"there is no dialect {dialect!r}: use {' or '.join(DIALECTS)}")
        if password and dialect == "ut99":
            raise UserError("the ut99 dialect cannot ask for a password: use ut2004, or set none")
        if not 0 <= port <= HIGHEST_PORT:
            raise UserError(f"a port must be from 0 to {HIGHEST_PORT}, not {port}")
        self.address = Address(host, port)
        self.departed: deque[Score] = deque(maxlen=MOST_DEPARTED)
        self._game = game
        self._notify = notify
        self._seats = game.capacity - seats_taken
        self._new_protocol: Callable[[], ServerProtocol] = partial(Ut99ServerProtocol, game)
        if dialect == "ut2004":
            self._new_protocol = partial(
                Ut2004ServerProtocol, game, MapInfo(game), password, self._is_full
            )
        self._ends_at: float | None = None
        self._peers: list[Peer] = []
        self._stopped = threading.Event()

    def __enter__(self) -> Self:
        try:
            self._listener = _listen(self.address)
        except (OSError, UnicodeError) as error:
            raise UserError(f"cannot listen on {self.address}: {reason_for(error)}") from None
        self.address = Address(*self._listener.getsockname()[:2])
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.close()

    def serve(
        self, seconds: float | None = None, after_tick: Callable[[], object] | None = None
    ) -> None:
        """Play for that many game seconds, or until stopped; then tell the clients so."""
        ticks = itertools.count() if seconds is None else range(round(seconds * BATCHES_PER_SECOND))
        self._ends_at = None if seconds is None else round(self._game.time + seconds, 2)
        due = time.monotonic()
        try:
            for _ in ticks:
                due = max(due + TICK_SECONDS, time.monotonic() - MOST_LAG_SECONDS)
                # After a stall, catch up gently: in a burst, clients would have to skip batches.
                if self._stopped.wait(max(due - time.monotonic(), TICK_SECONDS / 2)):
                    break
                self._tick()
                if after_tick is not None:
                    after_tick()
        finally:
            self._shut_down()

    def stop(self) -> None:
        """Ends `serve` before its next tick. Any thread may call it."""
        self._stopped.set()

    def _is_full(self) -> bool:
        return sum(peer.is_playing for peer in self._peers) >= self._seats

    def _tick(self) -> None:
        self._accept()
        for peer in self._peers:
            peer.listen()
        self._game.tick()
        self._speak()

    def _speak(self) -> None:
        for peer in self._peers:
            peer.speak()
        self._peers = [peer for peer in self._peers if not peer.is_closed]

    def _accept(self) -> None:
        for _ in range(MOST_IDLE_CONNECTIONS):
            try:
                connection, address = self._listener.accept()
            except OSError:  # nobody is waiting, or somebody has given up
                break
            origin, protocol = Address(*address[:2]), self._new_protocol()
            protocol.ends_at = self._ends_at
            self._peers.append(
                Peer(connection, origin, protocol, self._notify, self.departed.append)
            )
        idle = [peer for peer in self._peers if not peer.is_playing]
        for peer in idle[:-MOST_IDLE_CONNECTIONS]:
            peer.close()
            self._peers.remove(peer)

    def _shut_down(self) -> None:
        try:
            for peer in self._peers:
                peer.finish()
            while self._peers:
                self._speak()
                time.sleep(_SHUTDOWN_POLL_SECONDS)
        finally:
            for peer in self._peers:
                peer.close()


def _listen(address: Address) -> socket.socket:
    family, *_, place = socket.getaddrinfo(*address, type=socket.SOCK_STREAM)[0]
    try:
        listener = socket.create_server(place, family=family)
    except OSError as error:
        # Its words end with the address as a tuple. os.strerror knows none of Winsock's numbers.
        raise OSError(error.errno, str(error.strerror).partition(" (while")[0]) from None
    listener.setblocking(False)
    return listener
