import base64
import json
import multiprocessing
import os
import re
import sys
import time
import zlib

import pytest

import ebnlang
from ebnlang.shooter.view.match_view import MatchView
from ebnlang.source.errors import UserError
from ebnlang.trace.records import Header, Step, Turn
from ebnlang.viewer import mind_packs
from ebnlang.viewer.page import replay_page
from ebnlang.viewer.replay import Replay
from tests.trace.made_up import DEATH, RELOAD, made_up_trace, write


def test_marks_fall_on_the_steps_where_things_happened():
    trace = made_up_trace()
    replay = Replay(trace.header, MatchView)
    for step in trace.steps:
        replay.add(step)
    ours = [bots[0] for chunk in replay.since()["chunks"] for bots in chunk["outlines"]]
    marks = {step: [*dict(each.marks)] for step, each in enumerate(ours) if each.marks}
    assert marks == {
        25: ["hit"],
        DEATH: ["died"],
        100: ["team 1"],
        RELOAD: ["reload"],
        200: ["team 1"],
    }


def test_a_trace_that_the_engine_disagrees_with_says_so():
    trace, warnings = made_up_trace(steps=12), []
    trace.steps[10].turns[0].states.clear()
    page = replay_page(trace._replace(cut_off=True), MatchView, warn=warnings.append)
    assert "cut off after 0.6 s" in warnings[0]
    assert "in 1 of its cycles" in warnings[1]
    assert warnings[1] in page


def test_an_input_that_the_network_lacks_is_named():
    trace = made_up_trace(steps=3)
    trace.steps[1].turns[0].inputs["Weather"] = 1.0
    with pytest.raises(UserError, match=r"at 0\.1 s: .*Weather"):
        replay_page(trace, MatchView)


def test_a_trace_gives_the_minds_that_live_play_does_in_any_number_of_processes(monkeypatch):
    monkeypatch.setattr(mind_packs, "TASK_STEPS", 50)
    trace = made_up_trace()
    trace.steps[110].turns[0].states.clear()
    live = Replay(trace.header, MatchView)
    for step in trace.steps:
        live.add(step)
    for processes in 1, 3 if sys.platform == "linux" else 1:
        data = data_of(replay_page(trace, MatchView, processes=processes))
        assert minds_in(data) == minds_in(live.since())
        assert "in 1 of its cycles" in data["warning"]
        trace.steps[170].turns[1].inputs["Weather"] = 1.0
        with pytest.raises(UserError, match=r"at 8\.55 s: .*Weather"):
            replay_page(trace, MatchView, processes=processes)
        del trace.steps[170].turns[1].inputs["Weather"]


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_a_worker_that_dies_is_an_error_and_no_hang(monkeypatch):
    monkeypatch.setattr(mind_packs, "TASK_STEPS", 50)
    monkeypatch.setattr(mind_packs, "packed_minds", lambda _: os._exit(9))
    with pytest.raises(UserError, match="a worker process died"):
        replay_page(made_up_trace(), MatchView, processes=2)


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
def test_workers_leave_their_tasks_unfinished_when_nobody_wants_them(monkeypatch):
    started, frames = multiprocessing.Event(), multiprocessing.Value("i")

    def slowly(*_):
        for _ in range(1000):
            started.set()
            time.sleep(0.01)
            frames.value += 1
            yield None

    monkeypatch.setattr(mind_packs, "TASK_STEPS", 50)
    monkeypatch.setattr(mind_packs.MindFramer, "frames", slowly)
    with mind_packs.packing_minds(made_up_trace(), 2):
        assert started.wait(60)
    assert 0 < frames.value < 1000


def test_a_bot_that_never_plays_has_a_page():
    trace = made_up_trace(steps=30)
    for step in trace.steps:
        step.turns[1] = step.turns[1]._replace(inputs=None, states={})
    assert "LOOKING" not in str(minds_in(data_of(replay_page(trace, MatchView))))


def data_of(page):
    return json.loads(re.search('"application/json">(.*?)</script>', page)[1])


def minds_in(data):
    """The words and numbers of each cycle."""
    found = []
    for pack in (pack for chunk in data["chunks"] for pack in chunk["minds"]):
        content = json.loads(zlib.decompress(base64.b64decode(pack)))
        table = content["table"]
        for whole, modules, names, *rest in filter(None, content["frames"]):
            found.append([table[whole], [table[at][1:3] for at in modules], table[names], rest])
    return found


def test_a_trace_with_no_steps_is_refused():
    with pytest.raises(UserError, match="nothing to show"):
        replay_page(made_up_trace(steps=0))


def test_the_command_writes_beside_the_trace_and_never_over_it(ebn, tmp_path):
    write(made_up_trace(steps=3), tmp_path / "match.jsonl")
    assert ebn("view", "match.jsonl").stdout == "Wrote match.html\n"
    assert (tmp_path / "match.html").read_text(encoding="utf-8").startswith("<!doctype html>")
    before = write(made_up_trace(steps=3), tmp_path / "odd.html").read_bytes()
    assert ebn("view", "odd.html").returncode == 2
    assert (tmp_path / "odd.html").read_bytes() == before


def test_a_long_planned_way_is_still_lit():
    network = ebnlang.loads("""
        Goal condition Home endGoal Module action Trek cost 900 effects Home endModule
        Parameters name Spreading value planned endParameters""")
    replay = Replay(Header("road", ["walker"], [network]))
    replay.add(Step(0.0, [Turn("", network, True, {}, {"Trek": ""})]))
    [chunk] = replay.since()["chunks"]
    content = json.loads(zlib.decompress(base64.b64decode(chunk["minds"][0])))
    [(_, [module], *_)] = content["frames"]
    activation, verdict, _, shares = content["table"][module]
    assert (activation, verdict) == (1e-8, "selected")
    assert shares == [[0, 1e-8, 1e-8, -1, "Home", "900"]]
