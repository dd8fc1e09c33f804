"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from ebnlang.engine.scenarios import run_scenarios
from ebnlang.lint.linter import check
from ebnlang.loading import read_network

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SHORTENED = {
    "tune": "--generations 1 --matches 2 --held-out 2 --seconds 1 --workers 1",
    "tournament": "--matches 2 --seconds 1 --workers 1",
}


def blocks(page, language):
    return [text for marked, text in FENCE.findall(page.read_text()) if marked == language]


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", pages_with("ebn"))
def test_networks_link_and_pass_their_scenarios(page, tmp_path):
    for text in blocks(page, "ebn"):
        (tmp_path / "example.ebn").write_text(text)
        linked = read_network(tmp_path / "example.ebn")
        assert linked.network, check(linked).diagnostics
        assert not any(failure for _, failure in run_scenarios(linked.network))


@pytest.mark.parametrize("page", pages_with("python"))
def test_programs_run(page, tmp_path):
    for text in blocks(page, "python"):
        subprocess.run([sys.executable, "-c", text], cwd=tmp_path, check=True, timeout=600)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", FENCE.sub("", page.read_text())):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_tutorial_works_from_start_to_end(ebn, tmp_path):
    page = ROOT / "docs" / "tutorial.md"
    for text in blocks(page, "ebn") + blocks(page, "python"):
        (tmp_path / text.split()[1]).write_text(text)
    said = {}
    for line in "".join(blocks(page, "sh")).splitlines():
        _, command, *arguments = shlex.split(line)
        done = ebn(command, *arguments, *SHORTENED.get(command, "").split())
        assert done.returncode == 0, done.stdout + done.stderr
        said[command] = done.stdout
    assert "ReturnToPost took Legs" in said["explain"]
    for shown in blocks(page, "text"):
        assert shown in "".join(said.values())
