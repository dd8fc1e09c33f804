"""A server on a free loopback port that plays one script for each connection, and then is gone."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

TIMEOUT = 300.0  # seconds; enough for a process that must compile its kernels
INFO = b"NFO {Gametype BotDeathMatchPlus} {Level DM-Mock}\r\n"


def batch(time, *more, id="me"):
    me = f"SLF {{Id {id}}} {{Location 0,0,39}} {{Rotation 0,0,0}} {{Name Me}}"
    lines = f"BEG {{Time {time}}}", me, *more, f"END {{Time {time}}}", ""
    return "\r\n".join(lines).encode()


class Line:
    """Either end of a connection, for a test that speaks the protocol by hand."""

    def __init__(self, connection):
        connection.settimeout(TIMEOUT)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = connection
        self._file = connection.makefile("rb")

    def send(self, *pieces):
        for piece in pieces:
            self.socket.sendall(piece if isinstance(piece, bytes) else f"{piece}\r\n".encode())

    def until(self, start):
        """The lines up to and with the first that starts so."""
        lines = []
        while not lines or not lines[-1].startswith(start):
            line = self._file.readline()
            assert line, f"the connection closed before {start}, after {lines[-3:]}"
            lines.append(line.decode().removesuffix("\r\n"))
        return lines

    def rest(self):
        """The lines until the other end closes."""
        try:
            return self._file.read().decode().splitlines()
        except ConnectionError:
            return []

    def welcome(self):
        self.send(INFO)
        return self.until("INIT")[-1]

    def close(self):
        self._file.close()
        self.socket.close()


@contextmanager
def mock_server(*scripts):
    """Gives the address. A script that fails, fails the test."""

    def play():
        for script in scripts:
            line = Line(listener.accept()[0])
            try:
                script(line)
            finally:
                line.close()
        listener.close()

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        listener.settimeout(TIMEOUT)
        address = listener.getsockname()
        playing = pool.submit(play)
        yield address
        playing.result()


@contextmanager
def closed_port():
    """An address that is ours and refuses connections."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield unheard.getsockname()
