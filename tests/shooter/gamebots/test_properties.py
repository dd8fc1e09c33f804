"""What is written reads back, and no bytes end in a traceback, in either dialect."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from ebnlang.shooter.arena.tcp.protocol import Ut99ServerProtocol
from ebnlang.shooter.arena.tcp.ut2004.map_info import MapInfo
from ebnlang.shooter.arena.tcp.ut2004.protocol import Ut2004ServerProtocol
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.common.weapons import WEAPONS
from ebnlang.shooter.gamebots import commands as c
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots import ut99
from ebnlang.shooter.gamebots.errors import ServerError
from ebnlang.shooter.gamebots.lines import parse, plain
from ebnlang.shooter.gamebots.protocol import Ut99ClientProtocol
from ebnlang.shooter.gamebots.ut2004 import forms as ut2004
from ebnlang.shooter.gamebots.ut2004.protocol import Ut2004ClientProtocol
from tests.shooter.arena.tcp.fake_game import FakeGame
from tests.shooter.gamebots.examples import COMMANDS, MESSAGES
from tests.shooter.gamebots.reading import read_all
from tests.shooter.gamebots.ut2004.transcript import BATCH, EVENTS, HANDSHAKE

numbers = st.integers(-(10**8), 10**8).map(lambda hundredths: hundredths / 100)
integers = st.integers(-(2**31), 2**31 - 1)
vectors = st.builds(Vector, numbers, numbers, numbers)
rotations = st.builds(Rotation, integers, integers, integers)
ids = st.text("abcXYZ019._-", min_size=1, max_size=8)
texts = st.text(st.characters(codec="utf-8"), max_size=12).map(plain)


def pairs(first, second):
    return st.lists(st.tuples(first, second), max_size=3).map(tuple)


BY_NAME = {
    "text": texts,
    "name": texts,
    "game_type": st.sampled_from(["BotDeathMatchPlus", "BotTeamGame", "BotDomination"]),
    "part": st.sampled_from(["feet", "head", "body"]),
    "state": st.sampled_from(["Home", "Held", "Dropped"]),
    "weapon": st.sampled_from(list(WEAPONS)),
    "class_name": st.sampled_from(list(WEAPONS)),
    "source_class": st.sampled_from(list(WEAPONS)),
    "player_scores": pairs(ids, integers),
    "point_owners": pairs(ids, integers),
    "team_scores": pairs(integers, integers),
    "nodes": pairs(ids, vectors),
}
BY_TYPE = {str: ids, int: integers, float: numbers, bool: st.booleans()}
BY_TYPE |= {Vector: vectors, Rotation: rotations}
BY_TYPE |= {kind | None: st.none() | values for kind, values in BY_TYPE.items()}


def records(kind):
    fields = structs.fields(kind)
    values = {f.name: BY_NAME[f.name] if f.name in BY_NAME else BY_TYPE[f.type] for f in fields}
    return st.builds(kind, **values)


def any_of(examples):
    return st.one_of(map(records, dict.fromkeys(map(type, examples.values()))))


@settings(max_examples=200)
@given(any_of(MESSAGES), st.integers(0, 200))
def test_a_ut99_message_reads_back(message, cut):
    data = ut99.write_messages([message])
    if isinstance(message, m.ChatHeard):
        message.sender = None  # UT99 does not carry it
    if isinstance(message, m.SelfState):
        message.shooting = None
    assert read_all(ut99.read_message, data[:cut], data[cut:]) == [message]


@settings(max_examples=100)
@given(any_of(COMMANDS))
def test_a_ut99_command_reads_back(command):
    assert read_all(ut99.read_command, ut99.write_commands([command])) == [command]


@given(st.data(), st.sampled_from(list(ut2004.COMMANDS.by_kind.values())))
def test_a_ut2004_command_reads_back(data, form):
    command = data.draw(records(form.record))
    assert form.read(parse(form.write(command))[1]) == command


@given(st.data(), st.sampled_from(list(ut2004.MESSAGES.by_kind.values())))
def test_a_ut2004_message_keeps_all_that_its_line_holds(data, form):
    line = form.write(data.draw(records(form.record)))
    assert form.write(form.read(parse(line)[1])) == line


@given(st.text())
def test_any_text_stays_inside_its_value(text):
    data = ut99.write_messages([m.ChatHeard(text)])
    assert [data.count(mark) for mark in (b"{", b"}", b"\r", b"\n")] == [1, 1, 1, 1]


BAD_VALUES = ["", "None", "nan", "-inf", "1e999", "9" * 400, "0,0,0", "1,2", "{", "-1", "\0", "é"]


def spoiled(lines):
    """Real lines with a field changed or lost, since random bytes seldom get past the kind."""

    def spoil(line, place, value):
        kind, fields = parse(line)
        if fields:
            fields[list(fields)[place % len(fields)]] = value
        pairs = (f" {{{key} {value}}}" for key, value in fields.items() if value is not None)
        return (kind + "".join(pairs)).encode()

    values = st.sampled_from([None, *BAD_VALUES])
    near_misses = st.builds(spoil, st.sampled_from(lines), st.integers(0, 30), values)
    stream = st.lists(near_misses | st.binary(max_size=20), min_size=8, max_size=30)
    return stream.map(lambda lines: b"\n".join(lines) + b"\n")


@pytest.mark.parametrize("dialect", ["ut99", "ut2004"])
@given(data=st.data())
def test_no_bytes_break_a_client(dialect, data):
    if dialect == "ut99":
        protocol, opening, lines = Ut99ClientProtocol(c.Init()), ["NFO"], list(MESSAGES)
    else:
        protocol, opening, lines = (
            Ut2004ClientProtocol(c.Init(), None),
            HANDSHAKE,
            [*BATCH, *EVENTS],
        )
    for line in opening:
        protocol.hear(line)
    with suppress(ServerError):
        read_all(protocol.hear, data.draw(spoiled(lines)))
    assert protocol.hear("HIT {Id p} {Damage 1}") == [m.Hit("p", 1)]


UT2004_COMMANDS = [
    "MOVE {FirstLocation 1,2,3} {SecondLocation 4,5,6} {FocusTarget p} {FocusLocation 1,2,3}",
    "CMOVE",
    "DODGE {Direction 0,1,0} {FocusPoint 1,2,3}",
    "CONF {VisionTime 0.1} {AutoTrace True}",
    "ADDRAY {Id r} {Direction 1,0,0} {Length 500}",
    "TRACE {Id t} {From 0,0,0} {To 500,0,0}",
    "GETPATH {Id q} {Target DM-Fake.PathNode1}",
]


@pytest.mark.parametrize("dialect", ["ut99", "ut2004"])
@given(data=spoiled([*COMMANDS, *UT2004_COMMANDS]))
def test_no_bytes_break_a_server(dialect, data):
    game = FakeGame()
    host = (
        Ut99ServerProtocol(game)
        if dialect == "ut99"
        else Ut2004ServerProtocol(game, MapInfo(game), None, bool)
    )
    host.hear("INIT")
    host.report(host.player)
    read_all(host.hear, data)
    host.report(host.player)
    host.outgoing.clear()
    host.hear("PING")
    assert host.outgoing.startswith(b"PONG ")
