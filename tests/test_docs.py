"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest

import ebnlang
from ebnlang.engine.scenarios import run_scenarios
from ebnlang.lint.linter import check
from ebnlang.loading import read_network
from tests.export import hosts

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SWITCHING = ROOT / "docs" / "language" / "switching.md"
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NAMED_NETWORK = re.compile(r"as `(\w+\.ebn)`:\n\n```ebn\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SHORTENED = {
    "tune": "--generations 1 --matches 2 --held-out 2 --workers 1",
    "tournament": "--matches 2 --workers 1",
}


def blocks(page, language):
    return [text for marked, text in FENCE.findall(page.read_text()) if marked == language]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def pages_with(language):
    return [page for page in PAGES if blocks(page, language)]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", pages_with("ebn"), ids=name_of)
def test_networks_link_and_pass_their_scenarios(page, tmp_path):
    for text in blocks(page, "ebn"):
        (tmp_path / "example.ebn").write_text(text)
        linked = read_network(tmp_path / "example.ebn")
        assert linked.network, check(linked).diagnostics
        assert not any(failure for _, failure in run_scenarios(linked.network))


@pytest.mark.parametrize("page", pages_with("python"), ids=name_of)
def test_programs_run(page, tmp_path):
    for text in blocks(page, "python"):
        subprocess.run([sys.executable, "-c", text], cwd=tmp_path, check=True, timeout=600)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", FENCE.sub("", page.read_text())):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "\n$ ebn " in page.read_text()], ids=name_of
)
def test_transcripts_are_what_the_commands_print(page, call):
    for name, text in NAMED_NETWORK.findall(page.read_text()):
        Path(name).write_text(text)
    for transcript in blocks(page, "text"):
        if transcript.startswith("$ ebn "):
            line, shown = transcript.removeprefix("$ ebn ").split("\n", 1)
            printed = call(*shlex.split(line)).stdout
            printed = re.sub(r" +$", "", printed, flags=re.MULTILINE)
            assert [part for part in shown.split("...\n") if part not in printed] == [], printed


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [name for name in map(name_of, PAGES[1:]) if f"({name})" not in readme] == []


def follow(page, ebn, folder):
    """Saves a tutorial's files and runs its commands. Returns what each of those printed."""
    for language in "ebn", "python", "c", "js":
        for text in blocks(page, language):
            (folder / text.split()[1]).write_text(text)
    said = {}
    for line in "".join(blocks(page, "sh")).splitlines():
        command, *arguments = shlex.split(line, comments=True)
        if "--human" in arguments:  # it waits for a person
            continue
        if command == "ebn":
            command = arguments[0]
            if command in SHORTENED:
                arguments += SHORTENED[command].split()
                arguments += [] if "--game" in arguments else ["--seconds", "1"]
            done = ebn(*arguments)
        else:
            hosts.need(command)
            done = subprocess.run(line, shell=True, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        said[command] = done.stdout
    for shown in blocks(page, "text"):
        assert shown in "".join(said.values())
    return said


def test_the_tutorial_for_your_own_game(ebn, tmp_path):
    said = follow(ROOT / "docs" / "your-game" / "tutorial.md", ebn, tmp_path)
    assert said["gcc"] == said["node"] == "Chop\n"


def test_the_tutorial_for_the_shooter(ebn, tmp_path):
    said = follow(ROOT / "docs" / "shooter" / "tutorial.md", ebn, tmp_path)
    assert "ReturnToPost took Legs" in said["explain"]


@pytest.mark.parametrize("program", blocks(SWITCHING, "python"), ids=["tree", "utility", "goap"])
def test_the_other_ways_to_write_an_agent_choose_as_the_network_does(program):
    network, names = ebnlang.loads(blocks(SWITCHING, "ebn")[0]), {}
    exec(program, names)
    seen = set()
    for values in product([0, 1], [0, 1], [0, 1], [1.5, 4.5, 9.5, 12.5, 30.5], [1, 3, 20]):
        world = dict(
            zip(["Wood", "Axe", "Coins", "SticksDistance", "ShopDistance"], values, strict=True)
        )
        assert ebnlang.Mind(network).step(world) == (names["choose"](world),), world
        seen.add(names["choose"](world))
    assert len(seen) == len(network.modules)
