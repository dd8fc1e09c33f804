import json
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebnlang
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.match.trace_part import ShooterPart
from ebnlang.source.errors import UserError
from ebnlang.trace.reading import read_trace
from ebnlang.trace.writing import trace_writer
from tests.trace.made_up import RELOAD, made_up_trace, write

SAMPLE = Path(__file__).parent.parent / "samples" / "trace-1.jsonl"


def read(path):
    return read_trace(path, ShooterPart)


@pytest.fixture(scope="module")
def short(tmp_path_factory):
    """A trace, its bytes, and a path to write changed copies to."""
    trace = made_up_trace("Zoë", "\u2028ü\n", steps=27)
    path = write(trace, tmp_path_factory.mktemp("trace") / "short.jsonl")
    return trace, path.read_bytes(), path


def test_what_is_written_is_read(tmp_path):
    trace = made_up_trace()
    assert read(write(trace, tmp_path / "t.jsonl")) == trace


def test_each_line_is_strict_json(short):
    for line in short[1].splitlines():
        assert isinstance(json.loads(line, parse_constant=pytest.fail), dict)


def test_the_sample_of_version_1_opens_and_replays():
    trace = read(SAMPLE)
    assert trace.header.bots == ["ours", "rival"]
    step = trace.steps[25]
    assert step.turns[0].inputs == {"EnemyDistance": 123.125}
    assert step.turns[0].activity.commands == [("Say", {"text": "hello", "team_only": False})]
    assert step.turns[0].activity.events[1][:4] == ("hit", "p2", "shot", 17)
    assert step.turns[1].inputs == {"EnemyDistance": float("inf")}
    assert step.scene.players[1]._asdict() == {
        "id": "p2",
        "name": "rival",
        "team": 1,
        "location": (800, 300, 39),
        "yaw": 32768,
        "health": 83,
        "armor": 50,
        "weapon": "ShockRifle",
        "frags": 0,
    }
    assert [thing.present for thing in trace.steps[30].scene.things] == [False, True, True]
    mind = ebnlang.Mind(trace.header.networks[0])
    assert [step.turns[0].rerun(mind) for step in trace.steps][25] == ("Hit",)


def test_replay_follows_deaths_and_reloads(tmp_path):
    trace = read(write(made_up_trace(), tmp_path / "t.jsonl"))
    mind = ebnlang.Mind(trace.header.networks[0])
    turns = [step.turns[0] for step in trace.steps]
    assert [turn.rerun(mind) for turn in turns] == [turn.selected for turn in turns]
    assert any("Taunt" in turn.selected for turn in turns[RELOAD:])


def test_selections_are_in_declaration_order_whatever_the_order_of_keys(tmp_path):
    trace = made_up_trace()
    turns = trace.steps[-1].turns
    turns[0] = turns[0]._replace(states={"Taunt": "A", "Hit": "B"})
    back = read(write(trace, tmp_path / "t.jsonl"))
    assert back.steps[-1].turns[0].selected == ("Hit", "Taunt")


def test_a_trace_cut_at_any_byte_opens_up_to_its_last_whole_step(short):
    trace, data, path = short
    *kept, torn, _ = data.splitlines(keepends=True)
    assert "ü".encode() in torn
    for length in range(1, len(torn) - 1):
        path.write_bytes(b"".join(kept) + torn[:length])
        assert read(path) == (trace.header, trace.steps[:25], True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_trace_that_went_through_windows_is_the_same(short, encoding):
    trace, data, path = short
    path.write_bytes(data.decode().replace("\n", "\r\n\r\n").encode(encoding))
    assert read(path) == trace


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (b'"ebnlang-trace","version":1', b'"ebnlang-trace","version":3', ":1: .*upgrade ebnlang"),
        (b"ebnlang-trace", b"something", "is not a trace"),
        (b'"time":0.1,', b'"time":"soon",', r":3: .*damaged.*\$.time"),
        (b'"time":0.1,', b'"time":0.01,', ":3: .*time goes back"),
        (b'"time":0.1,', b'"time"0.1,', ":3: .*damaged"),
        (b'"time":0.1,"bots":[', b'"time":0.1,"bots":[{},', ":3: .*3 bots, not 2"),
        (b'"Hit":', b'"Miss":', "has no module 'Miss'"),
        (b'"modules"', b'"nodules"', ":1: the network is damaged"),
    ],
)
def test_damage_is_named_with_its_line(short, old, new, complaint):
    _, data, path = short
    path.write_bytes(data.replace(old, new))
    with pytest.raises(UserError, match=complaint):
        read(path)


@given(st.integers(0, 10**6), st.binary(max_size=3), st.integers(0, 3))
def test_no_damage_ends_in_a_traceback(short, place, junk, dropped):
    trace, data, path = short
    place %= len(data)
    path.write_bytes(data[:place] + junk + data[place + dropped :])
    try:
        assert len(read(path).steps) <= len(trace.steps)
    except UserError as error:
        assert str(path) in str(error)


def test_odd_names_and_numbers_do_not_stop_the_recording(tmp_path):
    trace = made_up_trace("bad\udcff", steps=1)
    trace.steps[0].turns[0].activity.route = [Vector(*np.array([1, 2, 3], dtype=np.float32))]
    back = read(write(trace, tmp_path / "t.jsonl"))
    assert (back.header.bots[0], back.steps[0].turns[0].activity.route) == ("bad?", [(1, 2, 3)])


@pytest.mark.parametrize(("pause", "on_disk"), [(0.05, 25), (0.0, 21)])
def test_little_is_held_back_and_an_interrupt_loses_nothing(tmp_path, monkeypatch, pause, on_disk):
    trace, path, clock = made_up_trace(steps=25), tmp_path / "t.jsonl", count(0, pause)
    monkeypatch.setattr("ebnlang.trace.writing.monotonic", clock.__next__)
    with pytest.raises(KeyboardInterrupt), trace_writer(path, trace.header) as writer:
        for step in trace.steps:
            writer.write(step)
        assert len(read(path).steps) == on_disk
        raise KeyboardInterrupt
    assert read(path) == trace


def test_a_network_is_never_overwritten(tmp_path):
    (mine := tmp_path / "mine.ebn").write_text("hours of work")
    with pytest.raises(UserError, match=r"try .*mine\.jsonl"):
        write(made_up_trace(steps=1), mine)
    assert mine.read_text() == "hours of work"
