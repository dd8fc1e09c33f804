"""`ebn run --human`: its server, and its page in Chromium."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from ebnlang.shooter.match.human import Human
from ebnlang.shooter.match.open_game import open_game
from ebnlang.shooter.view.play_server import PlayServer
from tests.trace.made_up import made_up_trace
from tests.viewer.conftest import browser  # noqa: F401


@pytest.fixture(scope="module")
def server():
    with PlayServer(made_up_trace().header, Human(open_game(), None)) as server:
        connection = HTTPConnection(*server.server_address, timeout=60)
        connection.request("GET", f"/sight?key={server.key}&page=first")
        with connection.getresponse():
            yield server


def ask(server, method, path, body=None, **headers):
    with closing(HTTPConnection(*server.server_address, timeout=60)) as connection:
        connection.request(method, path.format(key=server.key), body, headers)
        return connection.getresponse().status


@pytest.mark.parametrize(
    ("query", "body", "headers", "status"),
    [
        ("key={key}&page=first", '{"held": ["north"], "yaw": 5}', {}, 200),
        ("key={key}&page=second", "{}", {}, 409),
        ("key=guess&page=first", "{}", {}, 403),
        ("page=first", "{}", {}, 403),
        ("key={key}&page=first", "{}", {"Origin": "http://other.example"}, 403),
        ("key={key}&page=first", "{}", {"Host": "other.example"}, 403),
        ("key={key}&page=first", '{"held": ["fly"]}', {}, 400),
        ("key={key}&page=first", '{"yaw": 1e300}', {}, 400),
        ("key={key}&page=first", b'{"weapon": "\xff"}', {}, 400),
        ("key={key}&page=first", None, {"Content-Length": "5000"}, 413),
    ],
)
def test_only_the_page_with_the_player_may_steer(server, query, body, headers, status):
    assert ask(server, "POST", f"/controls?{query}", body, **headers) == status


def test_no_second_page_gets_the_sight(server, monkeypatch):
    monkeypatch.setattr("ebnlang.shooter.view.play_server.HANDOVER_SECONDS", 0)
    assert ask(server, "GET", "/sight?key={key}&page=second") == 409
    assert ask(server, "GET", "/sight?key=guess&page=first") == 403


def test_the_page_that_anyone_may_read_lacks_the_key(server):
    with closing(HTTPConnection(*server.server_address, timeout=60)) as connection:
        connection.request("GET", "/")
        assert server.key not in connection.getresponse().read().decode()


def test_a_closed_tab_lets_go_of_the_keys():
    human = Human(open_game(), None)

    def tick():
        server.steer(None)
        human.game.tick()
        server.show(None)

    with PlayServer(made_up_trace().header, human) as server:
        tab = HTTPConnection(*server.server_address, timeout=60)
        tab.request("GET", f"/sight?key={server.key}&page=tab")
        with tab.getresponse():
            ask(server, "POST", "/controls?key={key}&page=tab", '{"held": ["fire"]}')
            for _ in range(20):
                tick()
            assert human.known.me.ammo < 30
        while not server.seat.acquire(timeout=0.01):  # it is free once a write has failed
            server.show(None)
        tick()
        left = human.known.me.ammo
        for _ in range(40):
            tick()
        assert human.known.me.ammo == left > 0


@pytest.mark.parametrize("flags", ["--server 127.0.0.1:1", "--engine doom", "--game own.py"])
def test_a_person_plays_only_in_the_built_in_arena(ebn, flags):
    result = ebn("run", "veteran", "--human", *flags.split())
    assert result.returncode == 2
    assert "--human" in result.stderr


STANDS = """
Goal condition EnemyInSight strength 1 endGoal
Module action Stand effects EnemyInSight 1 endModule
"""


def test_a_person_plays_in_the_page_that_was_opened(browser, tmp_path):  # noqa: F811
    net, opened = tmp_path / "idle.ebn", tmp_path / "opened"
    net.write_text(STANDS)
    opener = tmp_path / "browser"
    opener.write_text(f'#!/bin/sh\necho "$1" | tee {opened}\n')
    opener.chmod(0o755)
    flags = ["--human", "--watch", "--json", "--mode", "tdm", "--trace", "match.jsonl"]
    with subprocess.Popen(
        [sys.executable, "-m", "ebnlang", "run", net, *flags],
        cwd=tmp_path,
        env=os.environ | {"BROWSER": str(opener)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as command:
        try:
            url = next(found[0] for line in command.stderr if (found := re.search("http.+", line)))
            play_in_pages(browser, url, net)
        finally:
            command.send_signal(signal.SIGINT)
        result = json.loads(command.stdout.read())
    assert opened.read_text().strip() == url
    assert [(each["name"], each["team"]) for each in result["players"]] == [
        ("idle", 0),
        ("Human", 1),
    ]
    last = json.loads((tmp_path / "match.jsonl").read_text().splitlines()[-1])
    assert {"Human", "ImpactHammer"} <= {str(field) for field in last["players"][1]}


def play_in_pages(browser, url, net):  # noqa: F811
    faults = []

    def visit(address):
        page = browser.new_page(viewport={"width": 900, "height": 600})
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(address)
        return page

    def wait_for(condition):
        page.wait_for_function(f"seat.sight && {condition}")

    page = visit(url)
    wait_for("seat.sight.me.health")
    assert "key" not in page.url
    assert not page.locator("main").is_visible()
    assert not page.locator("#players").is_visible()

    page.mouse.move(450, page.locator("#sight").bounding_box()["y"] + 5)
    page.mouse.down()
    page.mouse.up()
    wait_for("Math.abs(seat.sight.me.yaw - 16384) < 200 && seat.sight.weapons[1][1] < 30")
    x = page.evaluate("seat.sight.me.at[0]")
    page.keyboard.press("a")
    wait_for(f"seat.sight.me.at[0] < {x}")
    page.route("**/controls*", lambda route: route.abort(), times=1)
    with page.expect_response("**/controls*"):  # a request that fails is made again
        page.keyboard.press("2")
    page.keyboard.press("1")
    page.locator("#play-weapons .held", has_text="Impact Hammer").wait_for()
    net.write_text("Goal")
    page.locator("#notice", has_text="not reloaded").wait_for()
    page.evaluate("seat.headsUp.draw({...seat.sight, events: ['first', 'again', 'again']})")
    assert page.inner_text("#play-news").count("again") == 1
    for change, words in {
        "scores: [[0, 1], [1, 2]]": "Blue won.",
        "scores: [[0, 2], [1, 2]]": "The match is drawn.",
        "scores: [], frags: [['idle', 0, -1], ['Human', 1, 0]]": "You won.",
    }.items():
        assert page.evaluate(f"outcome({{...seat.sight, {change}}})") == words
    page.keyboard.press("v")
    page.locator("#players", has_text="Human").wait_for()
    assert not page.locator("#sight").is_visible()

    page.reload()
    wait_for("seat.sight.me.weapon === 'ImpactHammer'")
    second = visit(url)
    second.locator("#play-banner", has_text="Another page has the player").wait_for()
    page.close()
    page = second
    page.goto(url)  # only the part after the # is new, so the page is not loaded again
    wait_for("seat.sight.me.health")
    assert "key" not in page.url

    with page.expect_download() as saving:
        page.click("#save")
    saving.value.save_as(saved := net.with_suffix(".html"))
    assert url.partition("key=")[2] not in saved.read_text(encoding="utf-8")
    page.goto(f"{saved.as_uri()}#key=any")
    page.locator("#players", has_text="Human").wait_for()
    assert not page.locator("#sight").count()
    page.close()
    assert not faults
