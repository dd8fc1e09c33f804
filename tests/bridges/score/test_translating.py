import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from ebnlang.bridges.score.lines import LineDecoder
from ebnlang.bridges.score.table import FlagTable
from ebnlang.bridges.score.translating import ToActs, ToStates, translate
from ebnlang.cli.main import build_app
from ebnlang.source.errors import UserError

LOG = """Log: café opened
ScriptLog: \x1b[1mSCORE FOUND#BumpInEnemy\x1b[0m
[12:01] score found#READYTOATTACK at 3 m, SCORE FOUND#EnemyDistance.
SCORE FOUND#KeepOnMele
{"message":"SCORE FOUND#KeepOnMelee","level":"info"} SCORE SAYS#MeleeAttack"""
ACTS = "DetectPawn(ENEMY)\nIsReadyToAttack(OK)\nDistanceTest(OK)\nGoinToState(TAKEHIT)\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_flags_are_found_however_the_log_is_saved(tmp_path, encoding, end):
    data = LOG.replace("\n", end).encode(encoding)
    (log := tmp_path / "game.log").write_bytes(data)
    warnings = []
    translate(ToActs(FlagTable()), log, tmp_path / "out", warnings.append)
    assert (tmp_path / "out").read_text() == ACTS
    assert warnings == [f"{log}:4: unknown flag `KeepOnMele`; did you mean KeepOnMelee?"]

    decoder = LineDecoder()
    lines = [line for byte in data for line in decoder.feed(bytes([byte]))]
    assert [text.lstrip("\ufeff") for _, text in lines] == LOG.split("\n")[:-1]


@pytest.mark.parametrize(
    "data",
    [
        b"\x81\x00\xff junk\nSCORE FOUND#BumpInEnemy\0\0\0",
        "SCORE FOUND#BumpInEnemy\nLog: cut".encode("utf-16")[:-1],
    ],
)
def test_damage_costs_no_other_line(tmp_path, data):
    (tmp_path / "log").write_bytes(data)
    assert translate(ToActs(FlagTable()), tmp_path / "log", tmp_path / "out", pytest.fail) == 1


def test_each_line_may_have_its_own_encoding():
    data = "Log: café\n".encode() + "Log: „Fuß“\n".encode("cp1252") + b"Log: \x81\n"
    assert LineDecoder().feed(data) == [(1, "Log: café"), (2, "Log: „Fuß“"), (3, "Log: \ufffd")]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("size", [1, 7, 13])
def test_a_growing_log_may_be_cut_anywhere(encoding, size):
    line = "\x1b[1mLog: café\x1b[0m"
    data, decoder = f"{line}\n".encode(encoding), LineDecoder()
    lines = [
        each for at in range(0, len(data), size) for each in decoder.feed(data[at : at + size])
    ]
    assert [text.lstrip("\ufeff") for _, text in lines] == [line]


def states(folder, text, table=None):
    (folder / "in").write_bytes(text.encode())
    warnings = []
    translate(ToStates(FlagTable(table)), folder / "in", folder / "out", warnings.append)
    return (folder / "out").read_text().splitlines(), warnings


def test_a_template_is_written_as_it_stands(tmp_path):
    table = tmp_path / "t.toml"
    table.write_text("""template = '{"go": "{state}", "0": "%s \\1 {0} {state}"}'""")
    written = r'{"go": "Flee", "0": "%s \1 {0} Flee"}'
    assert states(tmp_path, "SCORE SAYS#Flee", table) == ([written], [])
    assert FlagTable(table).acts == FlagTable().acts


def test_a_short_first_line_does_not_wait_for_more():
    assert LineDecoder().feed(b"Go\n") == [(1, "Go")]


def test_a_desire_becomes_a_state(tmp_path):
    text = "x SCORE SAYS#MeleeAttack\nSCORE SAYS#Roaming(Map) y"
    assert states(tmp_path, text) == (["GotoState('MeleeAttack')", "GotoState('Roaming')"], [])


@pytest.mark.parametrize(
    "name", ["A');Destroy();//", "A;Quit()", "A-B", "", "9Lives", "Été", "A\\n"]
)
def test_what_is_no_name_is_a_warning(tmp_path, name):
    written, (warning,) = states(tmp_path, f"\nSCORE SAYS#{name}")
    assert written == [] and "in:2: " in warning


@given(st.lists(st.sampled_from(["SCORE SAYS#", "Go", "'", ")", "(", ";", '"', "\n"]) | st.text()))
def test_nothing_else_becomes_script(tmp_path_factory, pieces):
    written, _ = states(tmp_path_factory.getbasetemp(), "".join(["SCORE SAYS#Go ", *pieces]))
    assert written and all(re.fullmatch(r"GotoState\('\w+'\)", s, re.ASCII) for s in written)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("version = 3", "version 3.*upgrade"),
        ("template = 'Goto({State})'", "must hold {state}"),
        ("template = 3", "must hold {state}"),
        ('template = "Stop()\\nGoto({state})"', "one line"),
        ("[flags]\nBump = 'Hit'\ntemplate = 'Goto({state})'", "must stand above"),
        ("version = 'one'", "whole number"),
        ("", "no flags"),
        ("Bump = 'Hit'", r"`bump` does not belong at the top; under `\[flags\]`"),
        ("[flags]\nBump = Hit(OK)", "line 2"),
        ("[flags]\nBump = 3", "not a term"),
        ("[flags]\nBump = 'Hit(OK); Quit()'", "not a term"),
        ("[flags]\n'A B' = 'Hit'", "not one word"),
        ("[flags]\nBump = 'A'\nBUMP = 'B'", "one flag"),
    ],
)
def test_a_bad_table_names_the_cause(tmp_path, text, complaint):
    (tmp_path / "t.toml").write_text(text)
    with pytest.raises(UserError, match=complaint):
        FlagTable(tmp_path / "t.toml")


def test_the_command_takes_the_papers_spellings_and_spares_its_input(tmp_path, monkeypatch):
    def ebn(*words):
        return CliRunner().invoke(build_app(["score"]), words, catch_exceptions=False)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "log").write_bytes(LOG.encode())
    assert "log:4: unknown flag" in ebn("score", "-ux", "log", "acts").stderr
    assert (tmp_path / "acts").read_text() == ACTS
    assert ebn("score", "-xu", "log", "script").exit_code == 0
    assert (tmp_path / "script").read_text() == "GotoState('MeleeAttack')\n"
    assert "needs that file" in ebn("score", "xu", "log", "./log").stderr
    assert (tmp_path / "log").read_bytes() == LOG.encode()
    assert ebn("score", "run", "sewald").exit_code == 2
