"""Commands, given a user's code that exits, hangs or passes odd arguments."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from ebnlang.shooter.match.trace_part import ShooterPart
from ebnlang.trace.reading import read_trace
from tests.lab.yard import furnish

RUN = "run idler.ebn --against shooter.ebn --map yard.map --seconds 0.5 --json --with own.py"
OWN = """import sys, time
from decimal import Decimal
from ebnlang.agent import action, game
class Text(str):
    __str__ = lambda self: self
@action("Stand")
def stand(bot):
    {}
"""
GAME = "@game\ndef play(make_agent, seed): return len(make_agent().step())"


@pytest.fixture(autouse=True)
def _in_the_yard(tmp_path):
    furnish(tmp_path)


@contextmanager
def running(settings):
    program = (
        "import signal; from ebnlang.cli import console, main, user_code;"
        f"signal.signal(signal.SIGINT, signal.default_int_handler); {settings}; main.main()"
    )
    line = [sys.executable, "-c", program, *RUN.split()]
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("line", [RUN, "run idler.ebn --game own.py"])
def test_an_exit_is_named_and_is_no_success(call, line):
    Path("own.py").write_text(OWN.format("sys.exit()") + GAME * ("--game" in line))
    done = call(line)
    assert done.exit_code == 1
    assert "module Stand tried to end the program, in stand, at own.py:8" in done.stderr


@pytest.mark.parametrize(
    ("statement", "is_fault"),
    [
        ("bot.shoot((0, 0, 0), alt=object())", False),
        ("bot.say(Text('hi'), team_only='yes')", False),
        ("yield Text('ON')", False),
        ("bot.turn_by(Decimal(5))", False),
        ("bot.turn_by(1e308, up=-1e308)", True),
    ],
)
def test_an_odd_argument_gives_the_same_match_with_a_trace(call, statement, is_fault):
    Path("own.py").write_text(OWN.format(statement))
    plain, traced = call(RUN), call(f"{RUN} --trace t")
    assert (traced.exit_code, traced.stdout) == (0, plain.stdout)
    assert ("module Stand failed" in traced.stderr) == is_fault
    assert len(read_trace("t", ShooterPart).steps) == 10


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_a_hang_is_named_and_ctrl_c_ends_it_though_it_catches_everything(call):
    loop = (
        "while True:\n        try: print('again', flush=True); time.sleep(600)\n        except: 0"
    )
    Path("own.py").write_text(OWN.format(loop))
    with running("user_code.NAMED_AFTER_SECONDS = 0.1") as process:
        named = next(each for each in process.stderr if "warning: module" in each)
        process.send_signal(signal.SIGINT)
        assert process.stderr.readline() == "again\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert "module Stand has been running for 0.1 s, in stand, at own.py:9" in named


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM], ids=["INT", "TERM"])
def test_a_behaviour_that_swallows_signals_between_its_yields_is_ended_too(call, how):
    step = "try: print('again', flush=True); time.sleep(600)\n        except: yield"
    Path("own.py").write_text(OWN.format(f"while True:\n        {step}"))
    with running("user_code.ONE_PRESS_SECONDS = console.SECONDS_TO_CLEAN_UP = 0") as process:
        for _ in range(2 if how == signal.SIGINT else 1):
            assert "again\n" in process.stderr
            process.send_signal(how)
        assert process.wait(60) == 130


def test_what_bypasses_print_stays_out_of_the_json(call, ebn):
    Path("own.py").write_text(OWN.format("import os; os.write(1, b'noise')"))
    done = ebn(*RUN.split())
    assert json.loads(done.stdout)["seconds"] == 0.5
    assert "noise" in done.stderr


MOVES = """
import os
os.chdir("assets")
assert os.path.isfile(__file__)
"""
LAB = "--matches 2 --workers 1 --step-limit 0 --state out"


@pytest.mark.parametrize(
    "line",
    [
        f"{RUN} --with more.py --trace out",
        "run idler.ebn --game own.py --with more.py --trace out",
        f"tournament idler.ebn shooter.ebn --map yard.map --seconds 0.1 --with own.py {LAB}",
        "arena --bot idler.ebn --map yard.map --port 0 --seconds 0.1 --with own.py",
        "lint idler.ebn --with own.py",
    ],
    ids=["run", "game", "tournament", "arena", "lint"],
)
def test_code_that_changes_folder_works_there_and_moves_no_path_of_the_command(
    call, tmp_path, line
):
    Path("assets").mkdir()
    Path("more.py").touch()
    game = GAME * ("--game" in line)
    Path("own.py").write_text(OWN.format("open('theirs', 'w').close()") + game + MOVES)
    assert call(line).exit_code == 0
    assert Path.cwd() == tmp_path
    assert Path("out").exists() == ("out" in line.split())
    assert [each.name for each in Path("assets").iterdir()] == ["theirs"] * ("lint" not in line)
