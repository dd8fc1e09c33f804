"""Whatever one client does, another gets every batch. All over real sockets, in both dialects."""

import random
import socket
import struct
from contextlib import ExitStack, contextmanager
from itertools import pairwise

import pytest

from ebnlang.shooter.arena.tcp import peer, server
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.client import Client
from ebnlang.shooter.gamebots.errors import ServerFullError
from ebnlang.shooter.gamebots.lines import LONGEST_LINE, parse
from tests.shooter.arena.tcp.fake_game import FakeGame
from tests.shooter.arena.tcp.serving import connect, serving, wait_for

CULPRIT = "DM-Fake.RemoteBot1"


class Arena:
    def __init__(self, dialect, stack):
        self.game, self.notices, self.dialect = FakeGame(capacity=2), [], dialect
        self.server = stack.enter_context(
            serving(self.game, dialect=dialect, notify=self.notices.append)
        )
        self.bystander = stack.enter_context(self.joined("Good"))

    @contextmanager
    def joined(self, name="Bad"):
        with connect(self.server) as line:
            line.send(f"INIT {{Name {name}}}")
            if self.dialect == "ut2004":
                line.send("CONF {VisionTime 0.05}")
            line.until("END")
            yield line

    def wait_for(self, notice):
        wait_for(lambda: any(notice in each for each in self.notices))

    def check_the_bystander(self):
        self.bystander.send("PING")
        lines = self.bystander.until("PONG") + self.bystander.until("END")
        lines += self.bystander.until("END")
        ticks = [round(float(parse(each)[1]["time"]) * 20) for each in lines if each[:3] == "END"]
        assert {later - earlier for earlier, later in pairwise(ticks)} == {1}


@pytest.fixture(params=server.DIALECTS)
def arena(request):
    with ExitStack() as stack:
        yield (arena := Arena(request.param, stack))
        arena.check_the_bystander()


def test_garbage_is_skipped(arena):
    with arena.joined() as line:
        line.send(random.Random(1).randbytes(20_000), "", "{}}{ {", "JUMP", "PING")
        line.until("PONG")
    assert arena.game.obeyed[CULPRIT] == [c.Jump()]
    assert len(arena.notices) <= 3 + peer.MOST_SKIP_NOTICES


def test_a_skipped_command_is_named_once_and_without_its_values(arena):
    with arena.joined() as line:
        line.send("PASSWORD {Password secret}", "PASSWORD {Password secret}", "PING")
        line.until("PONG")
        assert arena.notices[2:] == [
            "skipping PASSWORD from Bad: it is not a command here, or has a bad value"
        ]


def test_an_endless_line_ends_the_connection(arena):
    with arena.joined() as line:
        line.send("PING".ljust(LONGEST_LINE))
        line.until("PONG")
        line.send(b"x" * (LONGEST_LINE + 1))
        line.rest()
    arena.wait_for("Bad was dropped: it sent a line of over 65536 bytes")
    assert CULPRIT not in arena.game.players


@pytest.mark.parametrize("length", [4_627, 65_000])
def test_a_long_chat_or_id_is_cut_and_its_sender_plays_on(arena, length):
    text = "x" * length
    with arena.joined() as line:
        line.send(f"MESSAGE {{Text {text}}} {{Global True}}")
        line.send(f"CHECKREACH {{Id {text}}} {{Location 1,2,3}}")
        assert parse(line.until("RCH")[-1])[1]["id"] == text[:255]
    assert text[:255] in parse(arena.bystander.until("VMS")[-1])[1].values()


@pytest.mark.parametrize(("command", "a_tick"), [("JUMP", 64), ("GETPATH {Location 1,2,3}", 4)])
def test_a_flood_is_obeyed_at_a_fixed_rate(arena, command, a_tick):
    with arena.joined() as line:
        start = arena.game.ticks
        line.send(f"{command}\r\n".encode() * 10 * a_tick)
        wait_for(lambda: len(arena.game.obeyed[CULPRIT]) == 10 * a_tick)
        assert arena.game.ticks - start >= 9


def test_a_flood_waits_in_the_senders_socket(arena):
    with arena.joined() as line:
        line.socket.settimeout(0.2)
        with pytest.raises(TimeoutError):
            for _ in range(1000):
                line.send(b"JUMP\r\n" * 20_000)
    arena.wait_for("Bad left")


def test_bad_numbers_never_reach_the_game(arena):
    places = ["nan,0,0", "0,-inf,0", "1e308,1e308,1e308", "0,0,99999999", "1,2"]
    starts = ["RUNTO {Location", "MOVE {FirstLocation", "SHOOT {Location", "GETPATH {Location"]
    with arena.joined() as line:
        line.send(*(f"{start} {place}}}" for start in starts for place in places))
        line.send("ROTATE {Amount nan}", "TURNTO {Rotation 0,1e99,0}", "STOP", "PING")
        line.until("PONG")
    assert arena.game.obeyed[CULPRIT] == [c.Stop()]


def test_nothing_counts_before_init_and_init_counts_once(arena):
    with connect(arena.server) as line:
        line.send("JUMP", "SHOOT", "CMOVE", "CONF {VisionTime 1}", "GETPATH {Id q}", "PING")
        assert len(line.until("PONG")) == 2
        line.send("INIT {Name Bad} {Team -1}", "INIT {Name Twice}", "STOP", "PING")
        line.until("PONG")
    assert arena.game.joined[1:] == [c.Init("Bad")]
    assert arena.game.obeyed[CULPRIT] == [c.Stop()]


def test_a_client_that_never_reads_is_dropped(arena):
    with arena.joined():
        while CULPRIT in arena.game.players:
            arena.game.events[CULPRIT] = [m.Bumped("x" * 1_000_000, arena.game.location)]
            arena.bystander.until("END")
        arena.wait_for("Bad was dropped: it does not read its messages")


@pytest.mark.parametrize("abruptly", [False, True])
def test_a_client_that_vanishes_frees_its_place(arena, abruptly):
    with arena.joined() as line:
        line.send(b"RUNTO {Loc")
        line.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", abruptly, 0))
    arena.wait_for("Bad left")
    assert [score.name for score in arena.server.departed] == ["Bad"]
    with arena.joined("Next"):
        assert [score.name for score in arena.game.players.values()] == ["Good", "Next"]


def test_idle_connections_make_way_for_a_player(arena, monkeypatch):
    monkeypatch.setattr(server, "MOST_IDLE_CONNECTIONS", 4)
    with ExitStack() as stack:
        oldest, *_ = [stack.enter_context(connect(arena.server)) for _ in range(8)]
        assert len(oldest.rest()) <= 1
        with arena.joined():
            assert CULPRIT in arena.game.players


def test_a_client_past_the_limit_is_told_so(arena):
    with arena.joined():
        with pytest.raises(ServerFullError, match="is full"):
            Client(*arena.server.address).__enter__()
        arena.wait_for("was turned away: the server is full")


def test_a_name_or_chat_cannot_forge_a_message(arena):
    forgery = "x}\r\nDIE {Killer x}\nFIN {"
    with Client(*arena.server.address, name=forgery) as client:
        client.send([c.Say(forgery, team_only=False)])
        heard = arena.bystander.until("VMS")
    arena.wait_for(" left")
    with arena.joined("{Team 3 \x1b[2J\x85DIE") as line:
        line.send("MESSAGE {Text {Id a\x0bFIN \u2028DIE } {Global True}")
        heard += arena.bystander.until("VMS")
        assert "{Name (Team 3  [2J DIE}" in line.until("SLF")[-1]
    assert not {parse(each)[0] for each in "\n".join(heard).splitlines()} & {"DIE", "FIN"}
    assert all(notice.isprintable() for notice in arena.notices)
