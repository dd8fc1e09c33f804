"""A real server in a thread, on a free loopback port, and clients that speak to it by hand."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from ebnlang.shooter.arena.tcp.server import Server
from tests.shooter.gamebots.mock_server import TIMEOUT, Line


@contextmanager
def serving(game, seconds=None, after_tick=None, **options):
    with Server(game, port=0, **options) as server, ThreadPoolExecutor(1) as pool:
        running = pool.submit(server.serve, seconds, after_tick)
        try:
            yield server
        finally:
            server.stop()
        running.result()


def connect(server):
    return closing(Line(socket.create_connection(server.address)))


def wait_for(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)
