"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ebnlang.cli.main import build_app
from ebnlang.engine.scenarios import run_scenarios
from ebnlang.lint.linter import check
from ebnlang.loading import read_network

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NAMED_NETWORK = re.compile(r"as `(\w+\.ebn)`:\n\n```ebn\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SHORTENED = {
    "tune": "--generations 1 --matches 2 --held-out 2 --seconds 1 --workers 1",
    "tournament": "--matches 2 --seconds 1 --workers 1",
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
def test_transcripts_are_what_the_commands_print(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in NAMED_NETWORK.findall(page.read_text()):
        Path(name).write_text(text)
    for transcript in blocks(page, "text"):
        if transcript.startswith("$ ebn "):
            call, shown = transcript.removeprefix("$ ebn ").split("\n", 1)
            printed = CliRunner().invoke(build_app(), call, catch_exceptions=False).stdout
            assert [part for part in shown.split("...\n") if part not in printed] == [], printed


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [name for name in map(name_of, PAGES[1:]) if f"({name})" not in readme] == []


def test_the_tutorial_works_from_start_to_end(ebn, tmp_path):
    page = ROOT / "docs" / "shooter" / "tutorial.md"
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
