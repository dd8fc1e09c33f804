"""The client against servers that misbehave, over real sockets."""

import itertools
import threading
import time

import pytest

from ebnlang.shooter.gamebots import client as client_module
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import connection, errors
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.client import Client
from ebnlang.shooter.gamebots.lines import encode
from tests.shooter.gamebots.mock_server import INFO, TIMEOUT, batch, closed_port, mock_server
from tests.shooter.gamebots.reading import byte_by_byte
from tests.shooter.gamebots.ut2004.transcript import HANDSHAKE


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(client_module, "FIRST_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(client_module, "RECEIVE_SECONDS", 0.02)


@pytest.fixture(params=["ut99", "ut2004"])
def welcome(request):
    def ut2004(line):
        line.send(HANDSHAKE[0])
        line.until("READY")
        line.send(*byte_by_byte(encode(HANDSHAKE[1:-3])))
        init = line.until("INIT")[-1]
        line.send(*HANDSHAKE[-3:])
        line.until("CONF")
        return init

    return ut2004 if request.param == "ut2004" else lambda line: line.welcome()


def until_the_end(client):
    heard, deadline = [], time.monotonic() + TIMEOUT
    while m.GameOver() not in heard:
        assert time.monotonic() < deadline
        heard += client.receive()
    return heard


def hear(welcome, *pieces, notify=print):
    def script(line):
        welcome(line)
        line.send(*pieces, "FIN")
        line.rest()

    with mock_server(script) as address, Client(*address, notify=notify) as client:
        return until_the_end(client)


def only(kind, messages):
    return [message for message in messages if type(message) is kind]


def test_messages_split_or_joined_at_any_byte(welcome):
    data = "VMS {String né} {Text né}\r\n".encode() + batch(1)
    whole = hear(welcome, data)
    assert hear(welcome, *byte_by_byte(data)) == whole
    assert m.ChatHeard("né") in whole and m.End(1) in whole


def test_what_is_unknown_bad_or_not_text_is_skipped(welcome):
    notices = []
    heard = hear(
        welcome,
        "WHAT {Is this}",
        b"\xff\xfe\x00\x80 {{{\r\n" + b"x" * 200_000 + b"\n",
        "DAM {Damage lots}",
        batch(1, "PLR {Id p} {Location nan,0,0} {Rotation 0,0,0}", "HIT {Id p} {Damage 1e999}"),
        b"HIT {Id \xe9} {Damage 5} {Mood grim}\n",
        notify=notices.append,
    )
    assert m.End(1) in heard and not only(m.PlayerSeen, heard) and not only(m.Damaged, heard)
    assert only(m.Hit, heard) == [m.Hit("\ufffd", 5)]
    assert notices == ["skipping messages with bad values, such as: DAM (Damage lots)"]


def test_a_batch_with_no_end_or_no_self_is_dropped_but_not_its_events(welcome):
    unfinished = batch(1, "PLR {Id p} {Location 0,0,0} {Rotation 0,0,0}", "DIE").partition(b"END")[
        0
    ]
    heard = hear(welcome, unfinished, batch(2), "BEG {Time 3}", "END {Time 3}", "END {Time 4}")
    assert only(m.Begin, heard) == [m.Begin(2)] and only(m.End, heard) == [m.End(2)]
    assert m.Died() in heard and not only(m.PlayerSeen, heard)


def test_a_slow_bot_gets_the_newest_batch_and_every_event(welcome):
    busy, sent = threading.Event(), threading.Event()

    def script(line):
        welcome(line)
        line.send(batch(0))
        busy.wait(TIMEOUT)
        line.send(b"".join(b"DAM {Damage %d}\n" % n + batch(n) for n in range(1, 101)))
        sent.set()
        line.rest()

    with mock_server(script) as address, Client(*address) as client:
        while m.End(0) not in client.receive():
            pass
        busy.set()
        sent.wait(TIMEOUT)
        heard = client.receive()
    assert [event.damage for event in only(m.Damaged, heard)] == list(range(1, 101))
    assert only(m.End, heard) == [heard[-1]] == [m.End(100)]


def test_a_pause_is_bridged_by_pings_that_the_bot_never_sees(welcome, monkeypatch):
    monkeypatch.setattr(connection, "PING_AFTER_SECONDS", 0.05)

    def script(line):
        welcome(line)
        for _ in range(3):
            line.until("PING")
            line.send("PONG {Time 1.00}")
        line.send(batch(1), "FIN")
        line.rest()

    with mock_server(script) as address, Client(*address) as client:
        heard = until_the_end(client)
    assert m.End(1) in heard and m.Pong() not in heard


def test_a_silent_server_is_given_up(welcome, monkeypatch):
    def script(line):
        welcome(line)
        line.send(batch(1))
        assert line.rest().count("PING") == 1

    with mock_server(script) as address, Client(*address) as client:
        monkeypatch.setattr(connection, "PING_AFTER_SECONDS", 0.05)
        monkeypatch.setattr(connection, "PONG_WITHIN_SECONDS", 0.2)
        with pytest.raises(errors.ServerLostError, match=f":{address[1]} has been silent"):
            until_the_end(client)


def test_after_a_change_of_map_the_bot_joins_again(welcome):
    def old_map(line):
        welcome(line)
        line.send(batch(500), "DIE")

    def new_map(line):
        assert welcome(line) == "INIT {Name Me} {Team 1}"
        line.send(batch(1), "FIN")
        line.rest()

    def still_loading(line):
        pass

    with mock_server(old_map, still_loading, new_map) as address, Client(*address, "Me", 1) as bot:
        heard = until_the_end(bot)
    story = [type(each) for each in heard if isinstance(each, m.GameInfo | m.Died | m.End)]
    assert story == [m.GameInfo, m.End, m.Died, m.GameInfo, m.End]


@pytest.mark.parametrize("hangs_up", [True, False])
def test_the_fin_after_mapchange_ends_only_the_map(welcome, hangs_up):
    def old_map(line):
        welcome(line)
        line.send(batch(500) + encode(["MAPCHANGE {MapName DM-Next}", "FIN", "FIN"]) + batch(501))
        if not hangs_up:
            line.rest()

    def new_map(line):
        welcome(line)
        line.send(batch(1), "FIN")
        line.rest()

    notices = []
    with mock_server(old_map, new_map) as address, Client(*address, notify=notices.append) as bot:
        heard = until_the_end(bot)
    assert only(m.End, heard) == [m.End(500), m.End(1)] and len(only(m.GameInfo, heard)) == 2
    assert "left for DM-Next; trying again" in notices[0]


def test_the_back_off_is_bounded_and_a_server_that_only_greets_is_given_up(monkeypatch):
    class Clock:
        def __init__(self):
            self.pauses = []
            self.sleep = self.pauses.append

        def monotonic(self):
            return sum(self.pauses)

    def greets(line):
        line.welcome()
        line.send("PONG")

    monkeypatch.setattr(client_module, "FIRST_RETRY_SECONDS", 0.25)
    monkeypatch.setattr(client_module, "time", clock := Clock())
    with (
        mock_server(*itertools.repeat(greets, 10)) as address,
        Client(*address) as client,
        pytest.raises(errors.ServerLostError, match="did not come back"),
    ):
        until_the_end(client)
    assert clock.pauses == [0.25, 0.5, 1, 2, 2, 2, 2, 2, 2]


def test_a_server_that_never_reads_does_not_block_the_bot():
    done = threading.Event()

    def script(line):
        line.send(INFO, batch(1))
        done.wait(TIMEOUT)

    with mock_server(script) as address, Client(*address) as client:
        with pytest.raises(errors.ServerLostError, match="stopped reading"):
            for _ in range(1000):
                client.send([c.Say("x" * 10_000)] * 10)
        done.set()


@pytest.mark.parametrize(
    ("words", "password", "complaint"),
    [
        (["HELLO_BOT {ServerFull True}"], None, "is full"),
        (["HELLO_BOT", "PASSWORD {BlockedByIP x}"], None, "needs a password"),
        (["HELLO_BOT", "PASSWORD", "PASSWDWRONG"], "secret", "refused the password"),
        (["HELLO_CONTROL_SERVER"], None, "bots use another"),
        (["220 mail ready"], None, "did not finish a Gamebots handshake"),
    ],
)
def test_a_failed_handshake_says_why(words, password, complaint, monkeypatch):
    def script(line):
        line.send(*words)
        line.rest()

    if "handshake" in complaint:
        monkeypatch.setattr(client_module, "HANDSHAKE_SECONDS", 0.1)
    with mock_server(script) as address, pytest.raises(errors.ServerError, match=complaint):
        Client(*address, password=password).__enter__()


def test_a_refused_connection_names_the_address():
    with closed_port() as (host, port), pytest.raises(errors.ServerUnreachableError) as caught:
        Client(host, port).__enter__()
    assert str(caught.value).startswith(f"the server at {host}:{port} cannot be reached: ")
