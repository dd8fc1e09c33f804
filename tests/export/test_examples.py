"""The Godot project and the web page, run for real."""

import json
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.export import hosts
from tools.exported_examples import EXAMPLES, NETWORKS, files

ACTIONS = ["Chop", "Build", "Pick", "Eat", "Chat", "Flee"]


def test_the_exported_files_are_up_to_date():
    stale = [path.name for path, text in files().items() if path.read_text("utf-8") != text]
    assert not stale, "run python -m tools.exported_examples"


@pytest.mark.parametrize("words", ["lint --strict", "fmt --check"])
def test_the_networks_are_clean(words, ebn):
    done = ebn(*words.split(), *map(str, NETWORKS))
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("path", NETWORKS, ids=lambda path: path.name)
def test_the_scenarios_pass(path, ebn):
    done = ebn("test", str(path))
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_godot_scripts_parse_as_godot_4():
    hosts.need("gdparse")
    assert hosts.call("gdparse", *(EXAMPLES / "godot").glob("*.gd")).stderr == ""


def test_the_miners_dig_sell_and_recharge(tmp_path):
    hosts.need("godot3-server")
    project = shutil.copytree(EXAMPLES / "godot", tmp_path / "project")
    shutil.copy(hosts.DRIVERS / "miners.gd", project)
    printed = hosts.godot("miners.gd", project, "--fixed-fps", "60")
    assert "res://" not in printed.stderr
    choices = [json.loads(line) for line in re.findall("^= (.*)", printed.stdout, re.MULTILINE)]
    assert {(robot, action) for robot, action, *_ in choices} == {
        (robot, action) for robot in range(5) for action in ("Dig", "Sell", "Recharge")
    }
    assert all(ore >= 3 for _, action, ore, _ in choices if action == "Sell")
    assert all(battery <= 25 for _, action, _, battery in choices if action == "Recharge")
    assert int(re.search(r"Loads sold: (\d+)", printed.stdout)[1]) >= 10


@pytest.fixture
def village(page):
    handler = partial(SimpleHTTPRequestHandler, directory=EXAMPLES / "web")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(address := f"http://127.0.0.1:{server.server_port}/")
            page.wait_for_selector("#who:has-text('villager 1:')")
            page.click("#pause")
            page.evaluate("async () => { window.village = await import('./village.mjs'); }")
            yield page
            assert all(url.startswith(address) for url in page.fetched)
        finally:
            server.shutdown()


def test_the_villagers_do_everything_and_the_legend_counts_them(village):
    seen = village.evaluate("""() => {
        const seen = new Set();
        for (let tick = 0; tick < 2400; tick++) {
            village.tick();
            for (const each of village.villagers) seen.add(each.action);
        }
        return [...seen];
    }""")
    assert set(seen) == set(ACTIONS)
    village.wait_for_function("/built: [1-9]/.test(document.getElementById('town').textContent)")
    doing = village.evaluate("village.villagers.map((each) => each.action)")
    counts = village.locator("#legend span").all_inner_texts()
    assert counts == [str(doing.count(action)) for action in ACTIONS]


def test_a_click_shows_a_villagers_activations(village):
    scale = village.locator("canvas").bounding_box()["width"] / village.evaluate("village.WIDTH")
    x, y, activation = village.evaluate("""() => {
        const villager = Object.assign(village.villagers[41], { x: 450, y: 8 });
        return [villager.x, villager.y, villager.mind.activation];
    }""")
    village.click("canvas", position={"x": x * scale, "y": y * scale})
    village.wait_for_selector("#who:has-text('villager 42:')")
    shown = map(float, village.locator("#activations span").all_inner_texts())
    assert [*shown] == pytest.approx([activation[each] for each in ACTIONS], abs=0.0051)


def test_without_a_server_the_page_says_what_to_do(page):
    page.goto((EXAMPLES / "web" / "index.html").as_uri())
    assert "--bind 127.0.0.1" in page.inner_text("#serve")
