"""Agents, traces and the page work without the shooter."""

import subprocess
import sys
from pathlib import Path

import pytest

from ebnlang.trace.reading import read_trace
from tests.trace.made_up import made_up_trace, write


@pytest.fixture(scope="module")
def kettle_page(tmp_path_factory):
    """In a process of its own, since this one has imported the shooter."""
    folder = tmp_path_factory.mktemp("kettle")
    script = Path(__file__).with_name("kettle.py")
    subprocess.run([sys.executable, script, folder / "t.jsonl", folder / "t.html"], check=True)
    return folder / "t.html"


def test_another_game_is_played_recorded_and_explained(kettle_page):
    text = kettle_page.read_text(encoding="utf-8")
    assert '"level":"kitchen"' in text
    assert "LevelView" not in text


def test_its_page_shows_the_mind(kettle_page, page):
    from playwright.sync_api import expect

    page.goto(kettle_page.as_uri())
    page.fill("#scrub", "55")
    expect(page.locator("#clock")).to_contain_text("step 56")
    expect(page.locator(".module")).to_have_count(2)
    expect(page.locator("#inputs li")).to_contain_text(["Hot"])


def test_the_minds_of_a_shooters_trace_are_read_without_its_part(tmp_path):
    trace = made_up_trace()
    minds = [[turn._replace(activity=None) for turn in step.turns] for step in trace.steps]
    assert [step.turns for step in read_trace(write(trace, tmp_path / "t.jsonl")).steps] == minds
