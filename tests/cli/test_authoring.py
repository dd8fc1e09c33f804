"""ebn lint, compile, fmt and new, as a user calls them."""

import json
import os
from pathlib import Path

import pytest

from ebnlang import load
from ebnlang.engine.scenarios import run_scenarios
from ebnlang.link.parameters import with_defaults

FIGURE = Path(__file__).parent.parent / "conformance" / "figure-2-1.ebn"
OWN = """Goal condition Won endGoal
Module precondition Keen Lucky action Cheer effects Won endModule
Module action Sulk effects Won 0.1 endModule
"""


def test_the_report_of_the_thesis_figure(call):
    Path("first.ebn").write_bytes(FIGURE.read_bytes())
    result = call("lint", "first.ebn")
    assert result.exit_code == 0
    assert result.stdout == Path(__file__).with_name("figure-2-1.txt").read_text()
    assert call("lint", "first.ebn", "--strict").exit_code == 1


def test_json_is_one_line_a_network_whatever_is_wrong(call):
    Path("bad.ebn").write_text("\n  Goal condition A strength 2 endGoal")
    result = call("lint", FIGURE, "bad.ebn", "missing.ebn", "figure-2-1", "--json")
    figure, bad, missing, allowed = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, figure["link_count"]) == (1, 4)
    conflict = {"kind": "conflict", "from": "Not LowAmmo", "to": "ShootEnemy"}
    assert figure["links"][1] == conflict | {"proposition": "LowAmmo"}
    place = {
        "code": "out-of-range",
        "severity": "error",
        "file": "bad.ebn",
        "line": 2,
        "column": 29,
    }
    assert bad["diagnostics"][0].items() >= place.items()
    assert missing["diagnostics"][0]["code"] == "unreadable-file"
    assert (allowed["unreachable_goals"], allowed["diagnostics"]) == (["Not LowAmmo"], [])


def test_many_links_are_counted_and_the_first_shown(call):
    modules = (f"Module action M{n} precondition Not P effects P endModule" for n in range(30))
    Path("dense.ebn").write_text("Goal condition P endGoal " + " ".join(modules))
    line = json.loads(call("lint", "dense.ebn", "--json").stdout)
    assert (line["link_count"], len(line["links"])) == (900, 200)
    assert "700 more links" in call("lint", "dense.ebn").stdout


def test_a_family_is_one_row_of_the_table_and_each_link_in_json(call):
    Path("slots.ebn").write_text("""
        Goal condition P endGoal
        For n in 1 to 30 Module action M(n) precondition Not P effects P endModule endFor
    """)
    assert call("lint", "slots.ebn").stdout.splitlines()[:4] == [
        "from      link         to        through  weight  links",
        "goal P    predecessor  M(n) x30  P        1       30",
        "M(n) x30  conflict     M(n) x30  Not P    1       870",
        "",
    ]
    line = json.loads(call("lint", "slots.ebn", "--json").stdout)
    assert (line["link_count"], len(line["links"]), line["links"][1]["to"]) == (900, 200, "M(2)")


def test_with_reports_whatever_nothing_provides(call):
    Path("own.ebn").write_text(OWN)
    Path("own.py").write_text(
        "from ebnlang.agent import action, measure\nprint('noise')\n"
        "cheer = action('Cheer')(lambda bot: None)\nkeen = measure('Keen')(lambda bot: 1)\n"
    )
    assert call("lint", "own.ebn", "--strict").exit_code == 0
    line = json.loads(call("lint", "own.ebn", "--with", "own.py", "--json").stdout)
    assert [found["message"] for found in line["diagnostics"]] == [
        "nothing provides the input `Lucky`",
        "nothing provides the action `Sulk`",
    ]


def test_a_users_text_stays_text(call):
    Path("[red]odd.ebn").write_text("Goal condition \x1b[2J endGoal # [bold]:smile:")
    shown = call("lint", "[red]odd.ebn").stdout
    assert "[red]odd.ebn:1:16" in shown
    assert "[bold]:smile:" in shown
    assert "\x1b" not in shown


def test_lint_imports_neither_numba_nor_numpy(call, ebn):
    call("compile", "veteran")
    watched = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    result = ebn("lint", "veteran", "veteran.ebnc", "--strict", env=watched)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert imported & {"lark", "numba", "numpy"} == {"lark"}


def test_a_compiled_file_stands_for_its_source(call):
    assert call("compile", FIGURE, "-o", "first.ebnc").exit_code == 0
    assert load("first.ebnc") == load(FIGURE)
    assert "goal `Not LowAmmo` cannot be reached" in call("lint", "first.ebnc").stdout


@pytest.mark.parametrize(("second", "status"), [("# allow: unreachable-goal", 0), ("", 1)])
def test_a_compiled_file_is_as_strict_as_its_source(call, second, status):
    Path("own.ebn").write_text(
        "Goal condition Fed endGoal Module action Eat effects Fed endModule\n"
        f"Goal condition Rich endGoal # allow: unreachable-goal\n"
        f"Goal condition Wise endGoal {second}"
    )
    call("compile", "own.ebn")
    call("compile", "own.ebnc", "-o", "again.ebnc")
    for net in "own.ebn", "own.ebnc", "again.ebnc":
        assert call("lint", net, "--strict").exit_code == status


def test_compile_writes_nothing_for_a_mistake(call):
    Path("own.ebn").write_text(OWN)
    Path("bad.ebn").write_text("Module")
    for words in (
        ["bad.ebn"],
        ["senses"],
        ["own.ebn", "-o", "own.ebn"],
        ["own.ebn", "-o", "a/b.ebnc"],
    ):
        result = call("compile", *words)
        assert (result.exit_code, "error" in result.output) == (1, True)
    assert sorted(path.name for path in Path().iterdir()) == ["bad.ebn", "own.ebn"]
    assert Path("own.ebn").read_text() == OWN


def test_fmt_checks_then_formats_and_leaves_errors_alone(call):
    Path("bots/.hidden").mkdir(parents=True)
    files = {"own": OWN, "bad": "module  action X using Y endModule", ".hidden/own": OWN}
    for name, text in files.items():
        Path(f"bots/{name}.ebn").write_text(text)
    assert call("fmt", "--check", "bots/own.ebn").exit_code == 1
    assert Path("bots/own.ebn").read_text() == OWN
    result = call("fmt", "bots")
    assert (result.exit_code, "undefined-resource" in result.stderr) == (1, True)
    changed = [name for name in files if Path(f"bots/{name}.ebn").read_text() != files[name]]
    assert changed == ["own"]
    assert call("fmt", "--check", "bots/own.ebn").exit_code == 0


@pytest.mark.parametrize(("first", "rest"), [("\r\n", "\r\n"), ("\r\n", "\n"), ("\n", "\r\n")])
def test_fmt_ends_every_line_as_the_first(call, first, rest):
    # The doubtful block is kept as it is, with the break inside it.
    text = f"# own\n{OWN}Module action Nap\n effects Won 0,500 endModule\n"
    Path("plain.ebn").write_bytes(text.encode())
    Path("own.ebn").write_bytes(text.replace("\n", rest).replace(rest, first, 1).encode())
    assert call("fmt", "plain.ebn", "own.ebn").exit_code == 0
    expected = Path("plain.ebn").read_bytes().replace(b"\n", first.encode())
    assert Path("own.ebn").read_bytes() == expected
    assert call("fmt", "--check", "own.ebn").exit_code == 0


def test_fmt_keeps_a_byte_order_mark(call):
    Path("own.ebn").write_text(OWN, "utf-8-sig")
    call("fmt", "own.ebn")
    assert Path("own.ebn").read_text("utf-8").startswith("\ufeffGoal")
    assert call("fmt", "--check", "own.ebn").exit_code == 0


def test_new_writes_a_clean_network_and_never_overwrites(call):
    assert call("new", "scout").exit_code == 0
    assert call("lint", "scout.ebn", "--strict").exit_code == 0
    assert call("fmt", "scout.ebn", "--check").exit_code == 0
    assert [failure for _, failure in run_scenarios(load("scout.ebn"))] == [None]
    assert load("scout.ebn").parameters == with_defaults(spreading="planned")
    Path("scout.ebn").write_text("mine")
    for name in "scout.ebn", "", "..", "missing/scout":
        assert call("new", name).exit_code == 1
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


def test_a_new_network_plays_also_when_compiled(call, ebn):
    call("new", "scout")
    call("compile", "scout.ebn")
    result = ebn("run", "scout.ebnc", "--against", "reactive", "--seconds", 30, "--json")
    assert result.returncode == 0, result.stderr
    scout = json.loads(result.stdout)["players"][0]
    assert scout["name"] == "scout"
    assert all(scout["modules"][name] > 0 for name in ("Explore", "ShootEnemy", "GoToEnemy"))
    assert scout["hits"] > 0


@pytest.mark.parametrize("flags", [(), ("--with", "own.py")])
def test_only_the_shooters_network_is_asked_whether_it_meant_explore(call, flags):
    Path("own.py").write_text("")
    module = "Module action Explode effects Rubble endModule"
    Path("mine.ebn").write_text(module)
    Path("bot.ebn").write_text(f"Import body {module}")
    assert "Explore" not in call("lint", "mine.ebn", *flags).stdout
    assert "did you mean `Explore`?" in call("lint", "bot.ebn", *flags).stdout
