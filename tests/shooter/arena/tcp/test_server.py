import socket
import time

import pytest

from ebnlang.shooter.arena.tcp import protocol
from ebnlang.shooter.arena.tcp.server import DIALECTS, Server
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.client import Client
from ebnlang.shooter.gamebots.errors import PasswordError
from ebnlang.shooter.match.open_game import open_game
from ebnlang.source.errors import UserError
from tests.shooter.arena.tcp.fake_game import HOME, KIT, NODES, FakeGame
from tests.shooter.arena.tcp.serving import connect, serving, wait_for

FIRST = "DM-Fake.RemoteBot0"


def receive(client, wanted):
    heard = []
    wait_for(lambda: heard.extend(client.receive()) or wanted in heard)
    return heard


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_bot_cannot_tell_the_dialects_apart(dialect):
    game = FakeGame()
    game.sights.append(m.NodeSeen(*NODES[0][:2], True))
    orders = [
        c.RunTo(KIT.location),
        c.Strafe(HOME, "them", KIT.location),
        c.Shoot(KIT.location, "them"),
        c.GetPath("q", HOME),
    ]
    with serving(game, dialect=dialect) as server, Client(*server.address, "Me", 1) as client:
        heard = receive(client, game.sights[0])
        assert heard[0] == game.info()
        assert [each.class_name for each in heard if type(each) is m.InventoryAdded] == ["Enforcer"]
        me = m.SelfState(FIRST, HOME, (0, 0, 0), name="Me", team=1, weapon="Enforcer", ammo=30)
        me.shooting = False if dialect == "ut2004" else None  # for `Orders` alone
        assert me in heard and m.GameState(((FIRST, 0),)) in heard
        receive(client, game.sights[1])
        client.send(orders)
        receive(client, m.PathFound("q", tuple(node[:2] for node in NODES[:2])))
        server.stop()
        receive(client, m.GameOver())
    assert [each for each in game.obeyed[FIRST] if type(each) is not c.CheckReach] == orders


@pytest.mark.parametrize("dialect", DIALECTS)
def test_commands_that_come_together_with_init_are_obeyed(dialect):
    with serving(open_game(), dialect=dialect) as server, connect(server) as line:
        line.send("INIT\r\nTURNTO {Rotation 0,1234,0}")
        states = (line.until("SLF")[-1] for _ in range(20))
        assert any("{Rotation 0,1234,0}" in state for state in states)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_even_a_dead_bot_hears_the_last_scores(dialect):
    with serving(game := FakeGame(), dialect=dialect) as server, Client(*server.address) as client:
        receive(client, m.GameState(((FIRST, 0),)))
        game.dead.add(FIRST)
        game.players[FIRST].kills, game.team_scores = 2, {0: 3, 1: 0}
        server.stop()
        heard = receive(client, m.GameOver())
    assert heard[-2] == m.GameState(((FIRST, 2),), ((0, 3), (1, 0)))


def test_ut99_greets_late_enough_for_javabots(monkeypatch):
    monkeypatch.setattr(protocol.Ut99ServerProtocol, "greeting_delay", 0.2)
    with serving(FakeGame()) as server:
        start = time.monotonic()
        with connect(server) as line:
            assert len(line.until("NFO")) == 1 and time.monotonic() - start >= 0.2


def test_the_game_lasts_as_long_as_asked():
    game = FakeGame()
    with Server(game, port=0) as server:
        server.serve(0.35)
    assert game.ticks == 7


@pytest.mark.parametrize(
    ("dialect", "seconds", "limit"),
    [("ut2004", 600, 611), ("ut2004", None, 10**9), ("ut99", 600, 11), ("ut99", None, 0)],
)
def test_the_time_limit_is_the_games_clock_at_its_end(dialect, seconds, limit):
    game = FakeGame(info=m.GameInfo(level="DM-Fake"))
    game.ticks = 201
    with serving(game, seconds, dialect=dialect) as server, connect(server) as line:
        line.send("READY")
        assert f"{{TimeLimit {limit}}}" in line.until("NFO")[-1]


def test_the_right_password_lets_a_bot_in():
    with (
        serving(game := FakeGame(), dialect="ut2004", password="sé {same") as server,
        Client(*server.address, "Me", password="sé {same"),
    ):
        assert game.joined == [c.Init("Me")]


@pytest.mark.parametrize(("password", "complaint"), [(None, "needs a"), ("Sesame", "refused the")])
def test_any_other_keeps_it_out(password, complaint):
    with (
        serving(game := FakeGame(), dialect="ut2004", password="sesame") as server,
        pytest.raises(PasswordError, match=f"{complaint} password"),
    ):
        Client(*server.address, password=password).__enter__()
    assert not game.joined


def test_the_password_cannot_be_skipped_or_guessed_at_twice():
    with (
        serving(game := FakeGame(), dialect="ut2004", password="sesame") as server,
        connect(server) as line,
    ):
        line.send("INIT", "PASSWORD {Password a}", "PASSWORD {Password sesame}", "INIT")
        assert line.rest() == ["HELLO_BOT", "PASSWDWRONG"]
    assert not game.joined


@pytest.mark.parametrize(("seats_taken", "hello"), [(0, ""), (1, " {ServerFull True}")])
def test_an_engines_own_bots_take_no_seat(seats_taken, hello):
    game = FakeGame(capacity=1)
    game.join(c.Init())
    with (
        serving(game, dialect="ut2004", seats_taken=seats_taken) as server,
        connect(server) as line,
    ):
        assert line.until("HELLO_BOT") == [f"HELLO_BOT{hello}"]


def test_a_port_in_use_is_one_clear_error():
    with Server(FakeGame(), port=0) as first, pytest.raises(UserError, match="cannot listen on"):
        Server(FakeGame(), *first.address).__enter__()


def test_a_busy_port_is_named_in_windows_own_words(monkeypatch):
    def refuse(*_):
        raise OSError(10048, "Only one usage of each socket address is normally permitted")

    monkeypatch.setattr(socket.socket, "bind", refuse)
    with (
        pytest.raises(UserError, match=r"0: only one usage .* permitted$"),
        Server(FakeGame(), port=0),
    ):
        pass
