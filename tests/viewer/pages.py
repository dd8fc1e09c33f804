"""What the tests of the replay page do to it, and ask of it."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

SCREEN = {"width": 1366, "height": 700}
GUTTER, MARKS, FIRST_LANE, LANE = 78, 21, 48, 20  # pixels of the timeline
_DRAWN = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def expect_step(page, step):
    expect(page.locator("#clock")).to_have_text(re.compile(f"step {step + 1}$"))


def go_to(page, step):
    page.fill("#scrub", str(step))
    expect_step(page, step)


def drawn(page):
    """Waits for what has been asked of a step that is unpacked already."""
    page.evaluate(_DRAWN)


def node(page, name):
    return page.locator(f'.node[aria-label="{name}"]')


def on_timeline(page, fraction, down):
    box = page.locator("#timeline").bounding_box()
    return box["x"] + GUTTER + (box["width"] - GUTTER) * fraction, box["y"] + down


def is_inside(inner, outer):
    a, b = inner.bounding_box(), outer.bounding_box()
    return all(
        b[at] - 1 <= a[at] and a[at] + a[size] <= b[at] + b[size] + 1
        for at, size in [("x", "width"), ("y", "height")]
    )
