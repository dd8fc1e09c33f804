"""The help pages, and the mistakes of a first hour."""

import os
import re
import shlex
from pathlib import Path

import pytest
import typer.main

from ebnlang.cli import commands, console
from ebnlang.cli.help import COMMANDS
from ebnlang.cli.main import build_app

SULKER = "Goal condition Calm endGoal Module action Sulk effects Calm 1 endModule"


def test_the_overview_lists_every_command(call):
    files = [path.stem for path in Path(commands.__file__).parent.glob("[a-z]*.py")]
    listed = re.findall(r"^  (\w+)  ", call("--help").stdout, re.MULTILINE)
    assert sorted(listed) == sorted([*files, "run"])  # it plays your game, and the shooter
    assert listed[0] == "new"


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_plain_and_ends_with_an_example_that_parses(call, name):
    page = call(f"{name} --help").stdout
    assert not re.search(r"[<{]|None", page)
    program, command, *arguments = shlex.split(page.split("\nExample:\n")[1])
    assert (program, command) == ("ebn", name)
    typer.main.get_command(build_app()).commands[name].make_context(name, arguments)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("lint bot.py", "bot.py is Python, which goes after --with"),
        ("test match.jsonl", "`ebn view` opens"),
        ("run veteran --against deck.map", "goes after --map"),
        ("run veteran --with bot.ebn", "bot.ebn is a network"),
        ("graph veteran -o bot.ebn", "must end in .svg or .png or .dot"),
    ],
)
def test_a_file_of_the_wrong_kind_is_a_wrong_call(call, line, words):
    done = call(line)
    assert done.exit_code == 2
    assert words in done.stderr


def test_a_bundled_name_does_not_silently_hide_your_file(call):
    assert call("lint coward").stderr == ""
    Path("coward.ebn").write_text(SULKER)
    assert "for your own, write coward.ebn" in call("lint coward").stderr


def test_explain_keeps_a_comparisons_number_apart_from_its_value(call):
    Path("a.ebn").write_text("""Goal condition Wood > 5 strength 0.5 endGoal
        Module precondition Axes >= 1 action Chop effects Wood += 1 endModule""")
    assert "True: Axes >= 1\nImportance: Wood > 5 (0.5)\n" in call("explain a.ebn Axes=2").stdout


def test_a_forgotten_with_is_named(call):
    Path("sulker.ebn").write_text(SULKER)
    done = call("run sulker.ebn")
    assert done.exit_code == 1
    assert "--with FILE.py" in done.stderr


def test_ctrl_c_shows_where_a_behaviour_hung(call):
    Path("sulker.ebn").write_text(SULKER)
    Path("sulker.py").write_text(
        "from ebnlang.agent import action\n"
        "@action('Sulk')\n"
        "def sulk(bot):\n"
        "    raise KeyboardInterrupt\n"
    )
    done = call("run sulker.ebn --with sulker.py")
    assert done.exit_code == 130
    assert re.search(r"in sulk, at \S*sulker.py:4", done.stderr)


def test_a_name_that_the_locale_lacks_loses_no_scoreboard(ebn):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = ebn("run", "veteran", "--seconds", 1, "--name", "Zoë", env=ascii_only)
    assert (done.returncode, "Zo? " in done.stdout) == (0, True), done.stderr


def test_flags_that_clash_get_one_line(call):
    done = call("run veteran --ally fsm")
    assert done.exit_code == 2
    assert done.stderr == "error: --ally needs a team game: add --mode tdm, ctf or dom\n"


def test_a_narrow_terminal_loses_no_column(call, monkeypatch):
    monkeypatch.setattr(console.out, "_width", 30)
    shown = call("run veteran --seconds 1").stdout
    assert re.search(r"^veteran( +0){4} +0.0 +Explore", shown, re.MULTILINE)
