"""The replay page, in a real browser."""

import re

import pytest

import ebnlang
from ebnlang.shooter.view.match_view import MatchView
from ebnlang.viewer.page import replay_page
from tests.trace.made_up import DEATH, RELOAD, STEPS, made_up_trace
from tests.viewer.pages import (
    FIRST_LANE,
    LANE,
    MARKS,
    drawn,
    expect,
    expect_step,
    go_to,
    node,
    on_timeline,
)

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


# The contrast of the least readable text, as WCAG measures it, on the lightest plain background.
CONTRAST = """(selector) => {
    const luminance = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).reduce((sum, part, at) =>
        sum + [0.2126, 0.7152, 0.0722][at] * ((part / 255 + 0.055) / 1.055) ** 2.4, 0.05);
    const ground = luminance(getComputedStyle(document.querySelector("#play")).backgroundColor);
    const opacity = (e) => (e ? getComputedStyle(e).opacity * opacity(e.parentElement) : 1);
    const ratio = (e) => (opacity(e) < 1 ? 0 : luminance(getComputedStyle(e).color) / ground);
    return Math.min(...[...document.querySelectorAll(selector)].map(ratio));
}"""


def written(trace, folder):
    (file := folder / "page.html").write_text(replay_page(trace, MatchView), encoding="utf-8")
    return file.as_uri()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    return written(TRACE, tmp_path_factory.mktemp("page"))


@pytest.fixture
def replay(page, address):
    page.goto(address)
    expect_step(page, 0)
    return page


def at_step(page, step, down):
    """The whole of this match is on the timeline."""
    return on_timeline(page, (step + 0.5) / STEPS, down)


def test_a_click_shows_the_engines_own_words(replay):
    node(replay, "Chase").click()
    mind = ebnlang.Mind(TRACE.header.networks[0])
    for number, step in enumerate(TRACE.steps):
        step.turns[0].rerun(mind)
        if number in (0, 10, 30, 99, 100, RELOAD + 30):
            go_to(replay, number)
            words = str(mind.explain("Chase")).split("\n")
            expect(replay.locator("#words p")).to_have_text(words)
            selected = replay.locator(".module.selected .name")
            expect(selected).to_have_text(list(step.turns[0].selected))
    assert len(replay.fetched) == 1  # the page itself


def test_only_links_that_carried_activation_are_lit(replay):
    lit = replay.locator(".link.carrying title")
    expect(lit).to_have_text(["EnemyHurt needs EnemyHurt: a predecessor link to Hit"])
    go_to(replay, 10)
    expect(lit).to_have_text([re.compile("to Hit"), re.compile("Hit needs EnemyNear.* to Chase")])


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
    replay.mouse.click(*at_step(replay, 100, FIRST_LANE))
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
    expect(replay.locator("#next-run")).to_be_hidden()
    replay.keyboard.press("m")
    for start in starts[:2]:
        replay.click("#next-run")
        expect_step(replay, start)
    replay.keyboard.press("p")
    expect_step(replay, starts[0])
    expect(replay.locator("#previous-run")).to_be_disabled()
    replay.keyboard.press("n")
    expect_step(replay, starts[1])
    replay.focus("#previous-run")
    for _ in range(2):  # the second finds no run, and must not start playback
        replay.keyboard.press("Space")
        expect_step(replay, starts[0])
        drawn(replay)
    expect(replay.locator("#previous-run")).to_be_focused()
    expect(replay.locator("#play")).to_have_text("Play")


def test_each_bot_has_its_own_network_and_perceptions(replay):
    go_to(replay, RELOAD + 30)
    expect(node(replay, "Taunt")).to_be_visible()
    expect(replay.locator("#sees")).to_have_text("rival")
    expect(replay.locator("#inputs li")).to_have_text(["EnemyDistance142.5"])
    replay.locator("#players button", has_text="rival").click()
    expect(node(replay, "Taunt")).to_have_count(0)
    expect(replay.locator("#inputs li")).to_have_text(["EnemyDistance∞"])
    expect(replay.locator("#truths li")).to_have_text(["EnemyNear0.00"])


def test_sides_flags_and_points_have_their_teams_colours(replay):
    assert replay.evaluate(COLOUR_AT, [100, 300, 0, 0]) == RED  # our bot
    assert replay.evaluate(COLOUR_AT, [900, 500, 3, 15]) == BLUE  # a flag
    assert replay.evaluate(COLOUR_AT, [200, 100, 0, 0]) not in (RED, BLUE)  # nobody's point
    go_to(replay, 200)
    assert replay.evaluate(COLOUR_AT, [200, 100, 0, 0]) == BLUE
    expect(replay.locator("#teams span")).to_have_text(["Red 0", "Blue 1"])
    meanings = ["▴ hit", "✕ death", "↻ reload", "⚑ Blue captures"]
    expect(replay.locator("#mark-key > button")).to_have_text(meanings)


def test_the_timeline_says_who_held_each_resource_and_what_each_mark_is(replay):
    for step, down, words in [
        (10, FIRST_LANE, ""),
        (10, FIRST_LANE + LANE, "Chase"),
        (35, FIRST_LANE, "Hit"),
        (DEATH + 2, FIRST_LANE + LANE, ""),
        (25, MARKS, "0:01.30 hit rival for 17"),
        (DEATH, MARKS, "0:03.05 was killed by rival"),
        (100, MARKS, "0:05.05 blue took point"),
        (RELOAD, MARKS, "0:07.55 the network was reloaded"),
        (200, MARKS, "0:10.05 blue captured the flag"),
    ]:
        replay.mouse.move(*at_step(replay, step, down))
        expect(replay.locator("#tip")).to_have_text(words)
        expect(replay.locator("#tip")).to_be_visible(visible=bool(words))


def test_a_double_click_lands_where_its_first_click_did(replay):
    replay.keyboard.press("+")  # the first half of the match
    drawn(replay)
    replay.mouse.move(*on_timeline(replay, 110.5 / 120, FIRST_LANE + LANE))
    for count in 1, 2:
        replay.mouse.down(click_count=count)
        replay.mouse.up(click_count=count)
        expect_step(replay, 110)
        drawn(replay)
    expect(replay.locator(".chosen .name")).to_have_text("Hit")
    expect_step(replay, 110)


def test_a_click_on_a_death_shows_the_last_cycle_before_it(replay):
    go_to(replay, DEATH - 1)
    mind = "#words, #truths, #inputs, #drawing"
    before = replay.locator(mind).all_inner_texts()
    go_to(replay, 0)
    x, y = at_step(replay, DEATH, MARKS)
    replay.mouse.click(x + 5, y)  # the next step, but on the mark
    expect_step(replay, DEATH)
    assert replay.locator(mind).all_inner_texts() == before
    expect(replay.locator("#stale")).to_have_text("Its last cycle, at 0:03.00")
    expect(replay.locator("#events li").first).to_contain_text("was killed by rival")


def test_keys_go_to_deaths_and_captures_which_events_tell_of(replay):
    for key, step in [("d", DEATH), ("d", DEATH), ("r", RELOAD), ("Shift+C", 100), ("c", 200)]:
        replay.keyboard.press(key)
        expect_step(replay, step)
    events = replay.locator("#events span")
    expect(events).to_contain_text(["blue captured the flag", "blue took point"])
    assert replay.evaluate(CONTRAST, "#events .old > :is(time, span)") >= 4.5
    replay.click("#mark-key :text('death')", modifiers=["Shift"])
    expect_step(replay, DEATH)


def test_a_goal_says_what_it_wants_and_what_is_done_for_it(replay):
    go_to(replay, 10)
    expect(node(replay, "EnemyHurt").locator(".detail")).to_have_text("0.9/0.9")
    node(replay, "EnemyHurt").click()
    expect(replay.locator("#words p")).to_have_text(
        [
            "The goal wants EnemyHurt, with importance 0.9 (no goal has more).",
            "Strength 0.9. It has no context, so all of that counts.",
            re.compile(r"Chase is running, and gets [\d.]+ from it, on the way to Hit\."),
            re.compile(r"Hit gets [\d.]+, but did not run: its precondition EnemyNear is false\."),
        ]
    )
    replay.locator(".mention", has_text="Hit").first.click()
    expect(replay.locator(".chosen .name")).to_have_text("Hit")
    replay.click("#choose-none")
    expect(replay.locator("#words .headline")).to_contain_text("Chase ran")


def test_space_presses_a_focused_button_but_plays_after_a_click(replay):
    replay.locator("#forward").press("Space")
    expect_step(replay, 1)
    node(replay, "Hit").press("Space")
    expect(replay.locator(".chosen .name")).to_have_text("Hit")
    expect(replay.locator("#play")).to_have_text("Play")
    style = node(replay, "Hit").evaluate("e => ({...getComputedStyle(e)})")
    assert style["outlineStyle"] == "solid"
    assert style["outlineColor"] not in style["boxShadow"]  # the focus, and the choice
    node(replay, "Chase").click()
    replay.keyboard.press("Space")
    expect(replay.locator("#play")).to_have_text("Pause")


def test_the_address_brings_back_a_moment_and_the_speed_box_stays_true(replay, address):
    go_to(replay, 99)
    for key in "b", "m", "w":
        replay.keyboard.press(key)
    replay.select_option("#speed", "0.25")
    replay.wait_for_url(f"{address}#bot=rival&module=Hit&step=100&speed=0.25&view=chains")
    replay.goto("about:blank")
    replay.go_back()
    expect_step(replay, 99)
    expect(replay.locator("#speed")).to_have_value("0.25")
    expect(replay.locator(".chains .chosen .name")).to_have_text("Hit")
    expect(replay.locator('#players [aria-pressed="true"] b')).to_have_text("rival")
    replay.goto(f"{address}#bot=nobody&goal=<b>&step=1e9x&speed=-3&view=%")
    expect(replay.locator("#words")).to_have_text("The network has no goal <b> now.")
    expect(replay.locator("#speed")).to_have_value("1")


def test_names_and_chat_stay_text(page, tmp_path):
    page.goto(written(made_up_trace(NASTY, NASTY, steps=30), tmp_path))
    expect_step(page, 0)
    go_to(page, 25)
    expect(page.locator("#level")).to_have_text(NASTY)
    expect(page.locator("#players b").first).to_have_text(NASTY)
    expect(page.locator("#events span").last).to_have_text(f"rival said: {NASTY}")
    expect(page.locator("#commands span")).to_have_text(f"Say {NASTY}")
    expect(page.locator("#states")).to_have_text(f"Hit: {NASTY}")
    expect(page.locator("img")).to_have_count(0)
    assert page.title() == f"{NASTY} on {NASTY}"
