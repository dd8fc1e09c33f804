from contextlib import closing
from http.client import HTTPConnection

import pytest

from ebnlang.shooter.view.match_view import MatchView
from ebnlang.viewer.live import LiveView
from ebnlang.viewer.packing import CHUNK_STEPS
from ebnlang.viewer.replay import Replay
from tests.trace.made_up import made_up_trace

TRACE = made_up_trace()


@pytest.fixture(scope="module")
def view():
    with LiveView(Replay(TRACE.header, MatchView)) as view:
        yield view


def get(view, path, **headers):
    with closing(HTTPConnection(*view.server_address, timeout=60)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()


def test_it_listens_on_loopback_only(view):
    assert view.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("path", ["/", "/news?step=0&drawing=0"])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example", "Origin": "http://localhost.other.example"}, 403),
        ({"Host": ""}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_page_is_answered(view, path, headers, status):
    answer, body = get(view, path, **headers)
    assert answer == status
    assert (b"rival" in body or b"Chase" in body) == (status == 200)


@pytest.mark.parametrize("path", ["/main.js", "/../live.py", "/news?step=-1&drawing=0", "/news"])
def test_it_serves_nothing_else(view, path):
    assert get(view, path)[0] == 404


def test_news_holds_what_the_page_lacks():
    replay = Replay(TRACE.header, MatchView)
    for step in TRACE.steps[: CHUNK_STEPS + 7]:
        replay.add(step)

    def sent(step):
        return [(chunk["first"], len(chunk["times"])) for chunk in replay.since(step)["chunks"]]

    assert sent(0) == sent(CHUNK_STEPS - 1) == [(0, CHUNK_STEPS), (CHUNK_STEPS, 7)]
    assert sent(CHUNK_STEPS + 5) == [(CHUNK_STEPS + 5, 2)]
    assert sent(CHUNK_STEPS + 7) == sent(10**9) == []
