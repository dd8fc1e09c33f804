"""The page can be read at any size: in a real browser, with real networks."""

import pytest

import ebnlang
from ebnlang.shooter.bot.things import Event
from ebnlang.shooter.match.trace_part import Activity
from ebnlang.shooter.view.match_view import MatchView
from ebnlang.trace.records import Turn
from ebnlang.viewer.page import replay_page
from tests.trace.made_up import made_up_trace
from tests.viewer.pages import SCREEN, drawn, expect, expect_step, go_to, is_inside, node

RAIDER = ebnlang.load("raider")
# Ten goals, each at the end of a chain of six steps.
PLANNED = ebnlang.loads("""
    Resource name Body endResource Parameters name Spreading value planned endParameters
    For n in 1 to 10
      Goal condition Have(Ship, n) strength Wish(n) endGoal
      Module action Collect(Wood, n) effects Have(Wood, n) using Body endModule
      For (need, made) in (Wood, Plank) (Plank, Keel) (Keel, Hull) (Hull, Mast) (Mast, Ship)
        Module precondition Have(need, n) action Make(made, n) effects Have(made, n) using Body
        endModule
      endFor
    endFor""")
LONG_LINE = "blue-flag: Held at -1876 -2 79, and a few more words than would fit on a line"
# Of the text that is shown: the smallest as it is drawn, and what is cut off or scrolls sideways.
LEGIBILITY = """() => {
    const shown = [...document.querySelectorAll("body *")].filter((e) => e.checkVisibility());
    const hasText = (e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
    const scale = (e) => new DOMMatrix(e.closest(".sheet")?.style.transform).a;
    const size = (e) => parseFloat(getComputedStyle(e).fontSize) * scale(e);
    const isCut = (e) => e.scrollWidth > e.clientWidth + 1 && !e.closest("#drawing:has(.graph)");
    const cut = [document.documentElement, ...shown].filter((e) => e.clientWidth && isCut(e));
    return [Math.min(...shown.filter(hasText).map(size)), cut.map((e) => e.outerHTML.slice(0, 60))];
}"""


def turns(network, inputs):
    mind, chat = ebnlang.Mind(network), Activity(events=[Event("team_chat", "p2", LONG_LINE)])
    return [
        Turn(
            "p1",
            network,
            False,
            inputs,
            dict.fromkeys(mind.step(inputs), "GOING_TO_PATH_POINT"),
            chat,
        )
        for _ in range(8)
    ]


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    """The first bot is the raider, and the second has sixty planned modules."""
    trace = made_up_trace(steps=8)
    ours = turns(RAIDER, {"KnowMedKit": 1, "Health": 20, "UntoldNews": 1})
    theirs = turns(PLANNED, {"Wish(9)": 1, "Wish(2)": 0.5, "Have(Wood,9)": 1})
    for step, *both in zip(trace.steps, ours, theirs, strict=True):
        step.turns[:] = both
    trace.header.networks[:] = RAIDER, PLANNED
    file = tmp_path_factory.mktemp("layout") / "page.html"
    file.write_text(replay_page(trace, MatchView), encoding="utf-8")
    return file


@pytest.fixture
def opened(page, file):
    def opened(address=""):
        page.goto("about:blank")
        page.set_viewport_size({"width": 1366, "height": 768})
        page.goto(f"{file.as_uri()}#step=8&{address}")
        expect_step(page, 7)
        return page

    yield opened
    page.set_viewport_size(SCREEN)


def running_in_view(page):
    panel = page.locator("#drawing")
    shown = [each for each in page.locator(".node.selected").all() if is_inside(each, panel)]
    strays = [text.split()[0] for text in page.locator(".strays button").all_inner_texts()]
    return {each.get_attribute("aria-label") for each in shown}, set(strays)


@pytest.mark.parametrize("bot", ["ours", "rival"])
def test_text_is_legible_and_whole_and_what_runs_is_in_view(opened, bot):
    page = opened(f"bot={bot}")
    running = {each.split(":")[0] for each in page.inner_text("#states").split(" · ")}
    assert len(running) == (3 if bot == "ours" else 1)
    for view in "chains", "graph":
        page.click(f"#show-{view}")
        for width in 1366, 900, 680, 400:
            page.set_viewport_size({"width": width, "height": 768})
            drawn(page)
            smallest, cut = page.evaluate(LEGIBILITY)
            assert (smallest >= 11, cut) == (True, []), (view, width)
            shown, strays = running_in_view(page)
            assert shown and shown | strays == running, (view, width)
    assert LONG_LINE in page.inner_text("#events")


def test_the_arrows_scroll_a_list_that_has_been_tabbed_to(opened):
    page = opened()
    page.click("#truths")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#speed")).to_have_value("2")
    page.locator("#perceives-panel h2 button").press("Tab")
    page.keyboard.press("ArrowDown")
    page.wait_for_function("document.activeElement.scrollTop > 0")
    expect(page.locator("#speed")).to_have_value("2")


def test_many_players_take_few_rows_of_a_narrow_page(opened):
    page = opened()
    page.set_viewport_size({"width": 680, "height": 768})
    page.evaluate("""() => {
        showStatus("over", GameView.words.over);
        byId("save").hidden = false;
        const row = byId("players");
        for (let n = 0; n < 4; n++) row.append(row.firstChild.cloneNode(true));
    }""")
    assert page.locator("header").bounding_box()["height"] < 100


def test_the_raider_is_whole_on_a_laptop_and_in_chains_where_it_does_not_fit(opened):
    page = opened()
    expect(page.locator(".sheet .module")).to_have_count(len(RAIDER.modules))
    assert is_inside(page.locator(".sheet"), page.locator("#drawing"))
    page.set_viewport_size({"width": 680, "height": 768})
    expect(page.locator("#show-chains")).to_have_attribute("aria-pressed", "true")
    labels = page.locator(".chains .node .name").all_inner_texts()
    assert set(labels) == {each.name for each in (*RAIDER.modules, *RAIDER.goals)}


def test_a_large_planned_network_shows_the_chain_that_it_follows(opened):
    page = opened("bot=rival")
    way = [
        "Have(Ship,9)",
        *(f"Make({each},9)" for each in ("Ship", "Mast", "Hull", "Keel", "Plank")),
    ]
    expect(page.locator(".followed .name")).to_have_text(way)
    expect(page.locator(".followed .arrow").last).to_have_text("needs Have(Plank,9)")
    expect(page.locator(".followed .remark")).to_have_text("costs 5")
    expect(page.locator(".row:not(.followed, .loose) .name").last).to_have_text("Collect(Wood,2)")
    page.keyboard.press("w")
    expect(page.locator(".link.leading")).to_have_count(5)
    page.keyboard.press("m")
    expect(node(page, "Collect(Wood,1)")).to_have_class("node module idle chosen")
    assert is_inside(node(page, "Collect(Wood,1)"), page.locator("#drawing"))


def test_the_network_zooms_about_the_pointer_pans_and_fits_again(opened):
    page = opened()
    module = node(page, "Dodge")
    before = module.bounding_box()
    page.mouse.move(before["x"] + 2, before["y"] + 2)
    for _ in range(3):
        page.mouse.wheel(0, -100)
    page.wait_for_function(
        "() => new DOMMatrix(document.querySelector('.sheet').style.transform).a > 2"
    )
    zoomed = module.bounding_box()
    assert (zoomed["x"], zoomed["y"]) == pytest.approx((before["x"], before["y"]), abs=12)
    page.mouse.down()
    page.mouse.move(before["x"] - 98, before["y"] - 28, steps=2)
    page.mouse.up()
    drawn(page)
    panned = module.bounding_box()
    assert (panned["x"] - zoomed["x"], panned["y"] - zoomed["y"]) == pytest.approx(
        (-100, -30), abs=2
    )
    expect(page.locator(".chosen")).to_have_count(0)
    stray = page.locator(".strays button").first
    name = stray.inner_text().split()[0]
    stray.click()
    drawn(page)
    assert name in running_in_view(page)[0]
    for _ in range(12):
        page.mouse.wheel(0, 100)
    expect(page.locator("#smaller")).to_be_disabled()
    assert page.evaluate(LEGIBILITY)[0] >= 11
    page.keyboard.press("f")
    drawn(page)
    assert module.bounding_box() == before


def test_panels_fold_and_resize_and_stay_so_after_a_reload(opened):
    page = opened()

    def size():
        box = page.locator("#mind-panel").bounding_box()
        return box["width"], box["height"]

    width, height = size()
    gap = page.locator("main > .gap").first.bounding_box()
    page.mouse.move(gap["x"] + 3, 200)
    page.mouse.down()
    page.mouse.move(gap["x"] - 97, 200)
    page.mouse.up()
    assert size() == pytest.approx((width + 100, height), abs=2)
    page.locator("#mind-panel + .gap").press("ArrowUp")
    assert size()[1] == pytest.approx(height - 24, abs=2)
    for title in "Perceives", "Inputs", "Why":
        page.click(f"h2 :text-is('{title}')")
    expect(page.locator("#truths")).to_be_hidden()
    folded = size()
    assert folded[0] > width + 200 and folded[1] > height + 100
    page.wait_for_function("() => history.state.folded.why")
    page.reload()
    go_to(page, 3)
    assert size() == folded
