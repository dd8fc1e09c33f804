"""The page of any game, in a real browser: replayed, live and in a notebook's frame."""

import io
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import ebnlang
from ebnlang.trace.notes import NotesPart
from ebnlang.trace.reading import read_trace
from ebnlang.viewer.notes_view import NotesView
from ebnlang.viewer.page import replay_page
from tests.viewer.pages import expect, is_inside

SMALL = "Goal condition Fed endGoal Module precondition Hungry action Eat effects Fed endModule"
MOODY = """Goal condition Fed strength 0.4 context Hungry And Not Scared Or Bored endGoal
Goal condition Rested strength Tiredness context Night endGoal
Mood name Greedy when Rich strength Fed 0.8 endMood
Module precondition Hungry action Eat effects Fed Not Rested endModule"""
NASTY = "</script><img src=x onerror=document.title='owned'>&amp;"
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def replayed(page, tmp_path):
    def replay(play, text=SMALL):
        mind = ebnlang.Mind(ebnlang.loads(text))
        with ebnlang.observe(mind, trace=tmp_path / "t") as observer:
            play(mind, observer)
        html = replay_page(read_trace(tmp_path / "t", NotesPart), NotesView)
        (tmp_path / "t.html").write_text(html, encoding="utf-8")
        page.goto((tmp_path / "t.html").as_uri())
        expect(page.locator("#clock")).to_contain_text("step 1")
        return mind.network

    return replay


def test_with_nothing_to_show_the_network_has_the_room_and_the_shooter_none(replayed, page):
    network = replayed(lambda mind, _: mind.step({"Hungry": 1}))
    assert page.locator("#mind-panel").bounding_box()["x"] < 10
    assert page.title() == page.inner_text("h1") == network.name
    page.keyboard.press("?")
    words = page.inner_text("body")
    assert "zoom the timeline" in words
    assert not re.search(r"in sight|events|commands|\bbot\b|match|level", words, re.IGNORECASE)


def test_the_inputs_get_the_room_that_a_few_truths_leave(replayed, page):
    text = "Goal condition Fed endGoal For n in 1 to 20 Module action Eat(n) cost Way(n) {} endFor"
    inputs = {f"Way({n})": n for n in range(1, 21)}
    replayed(lambda mind, _: mind.step(inputs), text.format("effects Fed endModule"))
    expect(page.locator("#inputs li")).to_have_count(20)
    assert is_inside(page.locator("#inputs li").last, page.locator("#inputs-panel"))


def test_pictures_keep_their_shape_and_pixels_and_notes_stay_text(replayed, page):
    def play(mind, observer):
        mind.step({})
        observer.picture([[RED, BLUE]])
        observer.note(NASTY)
        mind.reset()
        for _ in range(60):
            mind.step({})

    replayed(play)
    picture, notes = page.locator("#picture"), page.locator("#notes span")
    expect(picture).to_be_hidden()
    expect(notes).to_have_count(0)
    expect(page.locator("#mark-key")).to_have_text(re.compile("note.*reset"))
    page.keyboard.press("End")
    expect(notes).to_have_text([NASTY])
    expect(picture).to_have_js_property("naturalWidth", 2)
    shown = Image.open(io.BytesIO(picture.screenshot())).convert("RGB")
    red, blue = (np.argwhere((np.array(shown) == each).all(axis=2)) for each in (RED, BLUE))
    assert np.ptp(red[:, 0]) == pytest.approx(np.ptp(red[:, 1]), abs=3)
    assert blue[:, 1].min() - red[:, 1].max() <= 2
    assert page.title() != "owned"


def test_a_goal_says_why_it_matters_as_much_as_it_does(replayed, page):
    replayed(lambda mind, _: mind.step({"Hungry": 0.5, "Rich": 1, "Tiredness": 0.3}), MOODY)
    page.keyboard.press("g")
    expect(page.locator("#words p").nth(1)).to_have_text(
        "Strength 0.8: it is written as 0.4, and the mood Greedy (1) pulls it to 0.8. Its "
        "importance is that times the truth of its context: Hungry (0.5 true) And Not Scared "
        "(true) Or Bored (false)."
    )
    page.keyboard.press("g")
    expect(page.locator("#words p")).to_contain_text(
        ["The goal Rested does not matter now: its context is false.", "the measure Tiredness"]
    )


def test_the_live_page_makes_room_when_a_note_and_then_a_picture_come(page):
    mind = ebnlang.Mind(ebnlang.loads(SMALL))
    with ebnlang.observe(mind, view=True) as observer:
        page.goto(observer.url)
        mind.step({})
        expect(page.locator("#clock")).to_contain_text("step 1")
        expect(page.locator("#level-panel")).to_be_hidden()
        observer.note("first")
        mind.step({})
        expect(page.locator("#notes span")).to_have_text(["first"])
        expect(page.locator("#notes")).to_be_visible()
        expect(page.locator("#picture")).to_be_hidden()
        observer.picture(np.eye(4))
        mind.step({})
        expect(page.locator("#picture")).to_be_visible()
    expect(page.locator("#status")).to_have_text("play is over")


def test_the_page_runs_in_a_notebooks_frame(page, tmp_path):
    mind = ebnlang.Mind(ebnlang.loads(SMALL))
    with ebnlang.observe(mind, trace=tmp_path / "t", view=True) as observer:
        assert "iframe" not in observer._repr_html_()
        observer.note(NASTY)
        mind.step({"Hungry": 1})
    (tmp_path / "cell.html").write_text(observer._repr_html_(), encoding="utf-8")
    page.goto((tmp_path / "cell.html").as_uri())
    expect(page.frame_locator("iframe").locator("#notes span")).to_have_text([NASTY])
    assert repr(observer).startswith("<closed observer of")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_the_command_shows_a_game_live_and_reloads_it(page, tmp_path, monkeypatch):
    monkeypatch.setenv("WELL_TURNS", "1000000")
    text = "Goal condition Wet context Thirst >= 0 endGoal Module action {} effects Wet endModule"
    (net := tmp_path / "a.ebn").write_text(text.format("Draw"))
    game = Path(__file__).parents[1] / "lab" / "well.py"
    call = [sys.executable, "-m", "ebnlang", "run", net, "--game", game, "--view", "--watch"]
    with subprocess.Popen(call, stderr=subprocess.PIPE, text=True) as process:
        try:
            page.goto(next(line for line in process.stderr if "Watch it at" in line).split()[-1])
            expect(page.locator("#states")).to_have_text("Draw: FINISHED")
            net.write_text("Module")
            expect(page.locator("#notice")).to_contain_text("was not reloaded")
            net.write_text(text.format("Drink") + " Module name Idle action Draw endModule")
            expect(page.locator("#notes span").first).to_have_text("gulp")
            expect(page.locator("#warning")).to_contain_text("`Idle` serves no goal")
            expect(page.locator("#notice")).to_be_hidden()
        finally:
            process.terminate()  # as Ctrl-C, which a job in the background ignores
            process.communicate()
    assert (page.title(), process.returncode) == ("a · well", 130)
