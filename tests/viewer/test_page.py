"""The replay page, in a real browser."""

import re

import pytest

import ebnlang
from ebnlang.shooter.view.match_view import MatchView
from ebnlang.viewer.page import replay_page
from tests.trace.made_up import DEATH, NETWORK, RELOAD, STEPS, made_up_trace

expect = pytest.importorskip("playwright.sync_api").expect

TRACE = made_up_trace()
NASTY = "</script><!-- the match --><img src=x onerror=document.title='owned'>{who}\\1&amp;"
RED, BLUE = [0xFF, 0x6B, 0x6B], [0x5A, 0xA9, 0xFF]
# The colour of the level at a place in it, some pixels up and to the right.
COLOUR_AT = """([x, y, right, up]) => {
    const map = document.getElementById("map"), {width, height} = map;
    const scale = Math.min(width - 44, height - 44) / 1000;
    const at = [width / 2 + (x - 500) * scale + right, height / 2 - (y - 300) * scale - up];
    return [...map.getContext("2d").getImageData(...at, 1, 1).data.slice(0, 3)];
}"""


def opened(page, trace, folder):
    (file := folder / "page.html").write_text(replay_page(trace, MatchView), encoding="utf-8")
    page.goto(file.as_uri())
    expect_step(page, 0)
    return page


@pytest.fixture
def replay(page, tmp_path):
    return opened(page, TRACE, tmp_path)


def expect_step(page, step):
    expect(page.locator("#clock")).to_have_text(re.compile(f"step {step + 1}$"))


def go_to(page, step):
    page.fill("#scrub", str(step))
    expect_step(page, step)


def module(page, name):
    return page.locator(f'.module[aria-label="{name}"]')


def test_a_click_shows_the_engines_own_words(replay):
    module(replay, "Chase").click()
    mind = ebnlang.Mind(TRACE.header.networks[0])
    for number, step in enumerate(TRACE.steps):
        step.turns[0].rerun(mind)
        if number in (0, 10, 30, 99, 100, RELOAD + 30):
            go_to(replay, number)
            words = str(mind.explain("Chase")).split("\n")
            expect(replay.locator("#words p")).to_have_text(words)
            selected = replay.locator(".module.selected > text:not(.detail)")
            expect(selected).to_have_text(list(step.turns[0].selected))
    assert len(replay.fetched) == 1  # the page itself


def test_only_links_that_carried_activation_are_lit(replay):
    lit = replay.locator(".link.carrying title")
    expect(lit).to_have_text(["EnemyHurt needs EnemyHurt: a predecessor link to Hit"])
    go_to(replay, 10)
    expect(lit).to_have_text([re.compile("to Hit"), re.compile("Hit needs EnemyNear.* to Chase")])
    go_to(replay, DEATH)
    expect(lit).to_have_count(0)
    expect(replay.locator("#events li").first).to_contain_text("was killed by rival")


def test_keys_and_buttons_move_through_the_match(replay):
    for key, step in [("ArrowRight", 1), ("Shift+ArrowRight", 21), ("ArrowLeft", 20)]:
        replay.keyboard.press(key)
        expect_step(replay, step)
    for button, step in [("#forward", 21), ("#back", 20)]:
        replay.click(button)
        expect_step(replay, step)
    replay.keyboard.press("End")
    expect_step(replay, STEPS - 1)
    replay.keyboard.press("Home")
    replay.keyboard.press("ArrowLeft")
    expect_step(replay, 0)
    replay.locator("#timeline").click(position={"x": 78 + (1330 - 78) * 100.5 / STEPS, "y": 40})
    expect_step(replay, 100)


def test_it_plays_to_the_end_and_stops(replay):
    for _ in range(3):
        replay.keyboard.press("ArrowUp")
    expect(replay.locator("#speed")).to_have_value("16")
    go_to(replay, STEPS - 40)
    replay.keyboard.press("Space")
    expect_step(replay, STEPS - 1)
    expect(replay.locator("#play")).to_have_text("Play")


def test_next_and_last_run_find_where_a_module_starts(replay):
    runs = ["Hit" in step.turns[0].selected for step in TRACE.steps]
    starts = [step for step in range(1, STEPS) if runs[step] and not runs[step - 1]]
    expect(replay.locator("#next-run")).to_be_disabled()
    replay.keyboard.press("m")
    for start in starts[:2]:
        replay.click("#next-run")
        expect_step(replay, start)
    replay.keyboard.press("p")
    expect_step(replay, starts[0])
    expect(replay.locator("#previous-run")).to_be_disabled()


def test_a_chosen_module_is_scrolled_into_view(page, tmp_path):
    trace = made_up_trace(steps=1)
    more = " ".join(f"Module action Idle{n} endModule" for n in range(30))
    trace.steps[0].turns[0] = (
        trace.steps[0].turns[0]._replace(network=ebnlang.loads(NETWORK + more))
    )
    opened(page, trace, tmp_path)
    last = max((module(page, f"Idle{n}") for n in range(30)), key=lambda m: m.bounding_box()["x"])
    expect(last).not_to_be_in_viewport()
    last.dispatch_event("click")
    expect(last).to_be_in_viewport()


def test_each_bot_has_its_own_network_and_perceptions(replay):
    go_to(replay, RELOAD + 30)
    expect(module(replay, "Taunt")).to_be_visible()
    expect(replay.locator("#sees")).to_have_text("rival")
    expect(replay.locator("#inputs li")).to_have_text(["EnemyDistance142.5"])
    replay.locator("#players button", has_text="rival").click()
    expect(module(replay, "Taunt")).to_have_count(0)
    expect(replay.locator("#inputs li")).to_have_text(["EnemyDistance∞"])
    expect(replay.locator("#truths li")).to_have_text(["EnemyNear0.00"])


def test_sides_flags_and_points_have_their_teams_colours(replay):
    assert replay.evaluate(COLOUR_AT, [100, 300, 0, 0]) == RED  # our bot
    assert replay.evaluate(COLOUR_AT, [900, 500, 3, 15]) == BLUE  # a flag
    assert replay.evaluate(COLOUR_AT, [200, 100, 0, 0]) not in (RED, BLUE)  # nobody's point
    go_to(replay, 200)
    assert replay.evaluate(COLOUR_AT, [200, 100, 0, 0]) == BLUE
    expect(replay.locator("#teams span")).to_have_text(["Red 0", "Blue 1"])
    meanings = ["▴ hit", "✕ death", "↻ reload", "⚑ Blue scores"]
    expect(replay.locator("#mark-key > span")).to_have_text(meanings)


def test_the_timeline_says_who_held_each_resource(replay):
    timeline = replay.locator("#timeline")
    for step, lane, holder in [(10, 0, ""), (10, 1, "Chase"), (35, 0, "Hit"), (DEATH + 2, 1, "")]:
        timeline.hover(position={"x": 78 + (1330 - 78) * (step + 0.5) / STEPS, "y": 48 + 22 * lane})
        expect(timeline).to_have_attribute("title", holder)


def test_names_and_chat_stay_text(page, tmp_path):
    opened(page, made_up_trace(NASTY, NASTY, steps=30), tmp_path)
    go_to(page, 25)
    expect(page.locator("#level")).to_have_text(NASTY)
    expect(page.locator("#players b").first).to_have_text(NASTY)
    expect(page.locator("#events span").last).to_have_text(f"rival said: {NASTY}")
    expect(page.locator("#commands span")).to_have_text(f"Say {NASTY}")
    expect(page.locator("#states")).to_have_text(f"Hit: {NASTY}")
    expect(page.locator("img")).to_have_count(0)
    assert page.title() == f"{NASTY} on {NASTY}"
