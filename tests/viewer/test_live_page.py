"""The live page, in a real browser."""

from itertools import islice

import pytest

from ebnlang.shooter.view.match_view import MatchView
from ebnlang.viewer.live import LiveView
from ebnlang.viewer.replay import Replay
from tests.trace.made_up import RELOAD, made_up_trace
from tests.viewer.pages import FIRST_LANE, drawn, expect, expect_step, go_to, node, on_timeline

NAME = "</script><b>"
TRACE = made_up_trace(NAME)


@pytest.fixture
def live(page):
    """The view, once its page shows 26 steps. `play` gives it more."""
    steps = iter(TRACE.steps)
    with LiveView(Replay(TRACE.header, MatchView)) as view:
        view.play = lambda count: [*map(view.replay.add, islice(steps, count))]
        page.goto(view.url)
        view.play(26)
        expect_step(page, 25)
        yield view
        view.has_sent_the_end.set()  # or it would wait for a page that has stopped asking


def test_it_follows_a_match_outlives_it_and_saves_it(live, page, tmp_path):
    expect(page.locator("#sees")).to_have_text("rival, MedBox")
    page.keyboard.press("Space")
    for selector in "#words .headline", "#events span", "#inputs span", "#states":
        page.locator(selector).first.select_text()
        selected = page.evaluate("String(getSelection())")
        live.play(RELOAD // 4 + 1)
        expect(page.locator("#scrub")).to_have_attribute("max", str(last_step(live)))
        assert page.evaluate("String(getSelection())") == selected != ""
    live.notice = "error: <b>broken</b>"
    expect(page.locator("#notice pre")).to_have_text(live.notice)
    expect_step(page, 25)

    page.click("#to-live")
    expect(node(page, "Taunt")).to_be_visible()
    live.is_over = True
    expect(page.locator("#status")).to_have_text("the match is over")
    go_to(page, 30)
    words = page.inner_text("main")

    with page.expect_download() as saving:
        page.click("#save")
    saving.value.save_as(file := tmp_path / "saved.html")
    page.goto(file.as_uri())
    page.fetched.clear()
    go_to(page, 30)
    assert page.inner_text("main") == words
    assert page.title() == f"{NAME} on hello"
    expect(page.locator("#scrub")).to_have_attribute("max", str(last_step(live)))
    expect(page.locator("#save")).to_be_hidden()
    assert not page.fetched


def last_step(view):
    chunk = view.replay.since()["chunks"][-1]
    return chunk["first"] + len(chunk["times"]) - 1


def test_a_reload_keeps_the_moment_or_goes_on_following(live, page):
    page.reload()
    live.play(100)
    expect_step(page, 125)
    page.mouse.move(*on_timeline(page, 30.5 / 600, FIRST_LANE))
    for count in 1, 2:
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        live.play(10)
        drawn(page)
    page.keyboard.press("b")
    page.keyboard.press("ArrowUp")
    page.wait_for_url(f"{live.url}#bot=rival&module=Hit&step=31&speed=2")
    page.reload()
    expect_step(page, 30)
    expect(page.locator(".chosen .name")).to_have_text("Hit")
    expect(page.locator("#speed")).to_have_value("2")
    expect(page.locator('#players [aria-pressed="true"] b')).to_have_text("rival")


def test_it_reconnects_but_never_to_another_match(live, page):
    status, colour = page.locator("#status"), "e => getComputedStyle(e).color"
    green = status.evaluate(colour)
    page.route("**/news*", lambda route: route.abort())
    try:
        expect(status).not_to_have_class("live")
        assert status.evaluate(colour) != green
        live.play(60)
    finally:
        page.unroute("**/news*")
    expect_step(page, 85)
    expect(status).to_have_text("● live")
    live.id = "another"
    expect(status).to_contain_text("other play")
