"""A bot's client for a Gamebots server of either dialect. It reconnects after a change of map."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Self

from ebnlang.shooter.gamebots.address import Address
from ebnlang.shooter.gamebots.commands import Command, Init
from ebnlang.shooter.gamebots.connection import Connection
from ebnlang.shooter.gamebots.errors import ServerError, ServerLostError, ServerUnreachableError
from ebnlang.shooter.gamebots.messages import Message
from ebnlang.source.wording import MOST_QUOTED

RECEIVE_SECONDS = 0.25  # the longest wait for a batch, so that the caller is never blocked for long
HANDSHAKE_SECONDS = 15.0  # UT2004 takes several to list a large level
RECONNECT_SECONDS = 15.0  # enough for Unreal to load a map
FIRST_RETRY_SECONDS = 0.25  # the pause doubles from this
LONGEST_RETRY_SECONDS = 2.0


class Client:
    """Connects and joins the game on entry. Whatever fails is a ServerError."""

    _connection: Connection

    def __init__(
        self,
        host: str,
        port: int,
        name: str | None = None,
        team: int | None = None,
        password: str | None = None,
        notify: Callable[[str], None] = lambda notice: None,
    ) -> None:
        self.address = Address(host, port)
        self._init = Init(name, team)
        self._password = password
        self._notify = notify
        # Only a batch ends an outage, so a server that greets and hangs up is given up too.
        self._give_up_at: float | None = None
        self._retry_seconds = FIRST_RETRY_SECONDS

    def __enter__(self) -> Self:
        with self._naming_the_server():
            self._connect(time.monotonic() + HANDSHAKE_SECONDS)
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    def receive(self) -> list[Message]:
        """Every event since the last call, then the newest whole batch if one comes in time.

        GameInfo is first after each connection. Reconnecting is the one long wait.
        """
        with self._naming_the_server():
            if self._connection.ended:
                if last_words := self._connection.inbox.take():
                    return last_words
                self._reconnect()
            connection, inbox = self._connection, self._connection.inbox
            deadline = time.monotonic() + RECEIVE_SECONDS
            while not connection.ended:
                is_ready = inbox.has_batch or inbox.game_over
                connection.listen(0.0 if is_ready else deadline - time.monotonic())
                if inbox.has_batch or inbox.game_over or time.monotonic() >= deadline:
                    break
            if inbox.has_batch:
                self._give_up_at = None
            return inbox.take()

    def send(self, commands: Iterable[Command]) -> None:
        """Never waits. Commands for a server that has just gone are dropped."""
        with self._naming_the_server():
            self._connection.send(commands)

    @contextmanager
    def _naming_the_server(self) -> Iterator[None]:
        try:
            yield
        except ServerError as error:
            raise type(error)(f"the server at {self.address} {error}") from None

    def _connect(self, deadline: float) -> None:
        connection = Connection(self.address, self._init, self._password, self._notify)
        try:
            while not connection.joined:
                if connection.ended:
                    raise ServerUnreachableError("closed the connection during the handshake")
                if time.monotonic() > deadline:
                    raise ServerUnreachableError("did not finish a Gamebots handshake in time")
                connection.listen(RECEIVE_SECONDS)
        except BaseException:
            connection.close()
            raise
        self._connection = connection

    def _reconnect(self) -> None:
        self._connection.close()
        cause = "closed the connection"
        if (next_map := self._connection.next_map) is not None:
            cause = f"left for {next_map[:MOST_QUOTED] or 'another map'}"
        if self._give_up_at is None:
            self._notify(
                f"the server at {self.address} {cause}; "
                f"trying again for {RECONNECT_SECONDS:g} seconds"
            )
            self._give_up_at = time.monotonic() + RECONNECT_SECONDS
            self._retry_seconds = FIRST_RETRY_SECONDS
        while time.monotonic() + self._retry_seconds < self._give_up_at:
            time.sleep(self._retry_seconds)
            self._retry_seconds = min(2 * self._retry_seconds, LONGEST_RETRY_SECONDS)
            try:
                self._connect(self._give_up_at)
            except ServerUnreachableError:
                continue
            self._notify(f"connected to {self.address} again")
            return
        raise ServerLostError(f"{cause} and did not come back")
