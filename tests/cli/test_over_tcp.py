"""`ebn arena` and `ebn run --server`, each in a process of its own, on loopback."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.address import parse_address
from ebnlang.shooter.gamebots.client import Client
from ebnlang.shooter.match.trace_part import ShooterPart
from ebnlang.trace.reading import read_trace
from tests.lab.yard import YARD, furnish
from tests.shooter.arena.tcp.serving import wait_for
from tests.shooter.gamebots.mock_server import TIMEOUT, batch, closed_port, mock_server
from tests.shooter.gamebots.ut2004.transcript import HANDSHAKE

# A test runner in the background ignores Ctrl-C, and its children would too.
LAUNCH = """
import signal
from ebnlang.cli.main import main
from ebnlang.shooter.gamebots import client, connection
signal.signal(signal.SIGINT, signal.default_int_handler)
client.RECONNECT_SECONDS, connection.PING_AFTER_SECONDS = 1.0, 0.1
main()
"""


@contextmanager
def started(*arguments, password=""):
    with subprocess.Popen(
        [sys.executable, "-c", LAUNCH, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"EBN_PASSWORD": password},
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def said_until(process, words):
    said = []
    for line in process.stderr:
        said.append(line.strip())
        if words in line:
            return said
    pytest.fail(f"it ended without {words!r}: {said}")


def ending(process):
    process.wait(TIMEOUT)
    return process.returncode, process.stdout.read(), process.stderr.read().splitlines()


def play_a_second(address, password):
    """The match has gone on at least that long when this returns."""
    with Client(*parse_address(address), "clock", password=password) as client:
        times = []
        wait_for(
            lambda: (
                times.extend(each.time for each in client.receive() if type(each) is m.End)
                or (times and times[-1] > times[0] + 1)
            )
        )


@pytest.mark.parametrize("dialect", ["ut99", "ut2004"])
def test_the_veteran_plays_until_ctrl_c_stops_the_arena(dialect):
    call = "arena", "--port", 0, "--bot", "reactive", "--dialect", dialect
    with started(*call, password="sesame") as arena:
        *before, listening = said_until(arena, "Listening on 127.0.0.1:")
        assert any("anyone may join" in line for line in before) == (dialect == "ut99")
        address = listening.split()[-1]
        with started("run", "veteran", "--server", address, "--json", password="sesame") as bot:
            said_until(arena, "veteran joined from 127.0.0.1:")
            play_a_second(address, "sesame")
            arena.send_signal(signal.SIGINT)
            status, result, _ = ending(bot)
        veteran = json.loads(result)["players"][0]
        assert status == 0 and veteran["name"] == "veteran" and veteran["modules"]
        status, scoreboard, errors = ending(arena)
    assert (status, errors[-1]) == (130, "Interrupted.")
    assert all(name in scoreboard for name in ("veteran", "reactive", "clock"))


def test_the_arena_ends_at_its_limit_of_frags(tmp_path):
    furnish(tmp_path)
    bots = "--bot", tmp_path / "shooter.ebn", "--bot", tmp_path / "idler.ebn"
    with started(
        "arena", "--port", 0, "--map", YARD, *bots, "--mode", "tdm", "--frags", 1
    ) as arena:
        said_until(arena, "Listening")
        status, scoreboard, _ = ending(arena)
    assert status == 0 and "red 1, blue 0" in scoreboard and "Captures" not in scoreboard


@pytest.mark.parametrize("fate", ["dead server", "Ctrl-C"])
def test_the_scoreboard_and_the_trace_are_kept(fate, tmp_path):
    def script(line):
        line.welcome()
        for time, events in [(10, []), (12, ["KIL {Id them} {Killer me}"])]:
            line.send(*events, batch(time))
            for _ in range(2):  # a second PING means that the bot has dealt with the batch
                line.until("PING")
                line.send("PONG")
        if fate == "Ctrl-C":
            bot.send_signal(signal.SIGINT)
            line.rest()

    trace = tmp_path / "match.trace"
    with (
        mock_server(script) as (host, port),
        started("run", "veteran", "--server", f"{host}:{port}", "--json", "--trace", trace) as bot,
    ):
        status, result, errors = ending(bot)
    lost = f"error: the server at {host}:{port} closed the connection and did not come back"
    assert (status, errors[-1]) == ((130, "Interrupted.") if fate == "Ctrl-C" else (1, lost))
    assert json.loads(result)["seconds"] == 2 and json.loads(result)["players"][0]["kills"] == 1
    assert [step.time for step in read_trace(trace, ShooterPart).steps] == [0, 2]


def test_the_bot_follows_the_server_to_its_next_map():
    def playing(*ending):
        def script(line):
            line.send(*HANDSHAKE)
            for time, events in [(10, []), (12, ["KIL {Id Al1} {Killer me}"])]:
                line.send(*events, batch(time))
                for _ in range(2):
                    line.until("PING")
                    line.send("PONG")
            line.send(*ending)
            line.rest()

        return script

    with (
        mock_server(playing("MAPCHANGE {MapName DM-Next}", "FIN"), playing("FIN")) as (host, port),
        started("run", "veteran", "--server", f"{host}:{port}", "--json") as bot,
    ):
        status, result, notes = ending(bot)
    assert status == 0 and f"connected to {host}:{port} again" in notes[-1]
    assert json.loads(result)["seconds"] == 4 and json.loads(result)["players"][0]["kills"] == 2


def test_a_refused_connection_is_one_line(ebn):
    with closed_port() as (host, port):
        done = ebn("run", "veteran", "--server", f"{host}:{port}")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.splitlines()[-1:] == [
        f"error: the server at {host}:{port} cannot be reached: connection refused"
    ]
    assert "Traceback" not in done.stderr
