"""`ebn run` with --trace, --view and --watch, in a process of its own."""

import json
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from threading import Timer
from urllib.parse import urlsplit

from ebnlang.shooter.match.trace_part import ShooterPart
from ebnlang.trace.reading import read_trace

GIVE_UP_SECONDS = 600


def line_with(words, stream):
    return next(line for line in stream if words in line)


def news_when(url, holds):
    while True:
        with closing(HTTPConnection(urlsplit(url).netloc, timeout=GIVE_UP_SECONDS)) as connection:
            connection.request("GET", "/news?step=0&drawing=0")
            if holds(news := json.load(connection.getresponse())):
                return news
        time.sleep(0.05)


def has_a_reload(trace):
    return trace.steps[-1].turns[0].network != trace.header.networks[0]


def test_a_live_match_takes_up_saves_and_its_trace_survives_a_kill(tmp_path):
    (mine := tmp_path / "mine.ebn").write_text("Import veteran\n")
    call = [sys.executable, "-m", "ebnlang", "run", mine, "--view", "--watch", "--trace", "t.jsonl"]
    with subprocess.Popen(call, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as match:
        (deadline := Timer(GIVE_UP_SECONDS, match.kill)).start()
        try:
            url = line_with("http://127.0.0.1:", match.stderr).split()[-1]
            line_with("Watching", match.stderr)

            mine.write_text("Import veteran\nRemove Module Dodg\n")
            line_with("mine.ebn:2:", match.stderr)
            assert "Remove Module Dodg" in news_when(url, lambda news: news["notice"])["notice"]

            mine.write_text("Import veteran\nRemove Module Dodge\n")
            assert not news_when(url, lambda news: len(news["drawings"]) == 2)["notice"]
            news_when(url, lambda _: has_a_reload(read_trace(tmp_path / "t.jsonl")))
        finally:
            deadline.cancel()
            match.kill()
    trace = read_trace(tmp_path / "t.jsonl", ShooterPart)
    ends = trace.header.networks[0], trace.steps[-1].turns[0].network
    assert [any(each.name == "Dodge" for each in end.modules) for end in ends] == [True, False]


def test_a_trace_that_cannot_be_written_is_refused_before_play(call):
    done = call("run", "veteran", "--trace", "absent/t.jsonl")
    assert (done.exit_code, done.stdout) == (1, "")
    assert "cannot write absent/t.jsonl" in done.stderr
