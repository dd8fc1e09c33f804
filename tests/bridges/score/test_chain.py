"""The paper's three files: the game's log, the agent's acts, and its answers."""

import subprocess
import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ebnlang.bridges.score.agent_stages import FinishedActsToDesires
from ebnlang.bridges.score.table import FlagTable
from ebnlang.bridges.score.translating import translate
from ebnlang.cli.main import build_app

SAMPLES = Path(__file__).parents[2] / "samples"
FLAGS = ["BumpInEnemy", "ReadyToAttack", "EnemyDistance", "KeepOnMelee"]
LOG = "".join(f"ScriptLog: SCORE FOUND#{flag}\n" for flag in FLAGS)
ACTS = ["DetectPawn(ENEMY)", "IsReadyToAttack(OK)", "DistanceTest(OK)", "GoinToState(TAKEHIT)"]
MELEE = "SCORE SAYS#MeleeAttack"
SHOPPER = str(SAMPLES / "agent-1.bdi"), SAMPLES / "score-table-2.toml"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def score(call):
    return CliRunner().invoke(build_app(), f"score {call}")


def answers(lines, net="sewald", table=None, encoding="utf-8"):
    Path("acts").write_text("\r\n".join(lines), encoding)
    warnings = []
    stage = FinishedActsToDesires(net, FlagTable(table), warnings.append)
    translate(stage, Path("acts"), Path("says"), warnings.append)
    return Path("says").read_text().splitlines(), warnings


def test_finished_files_make_a_chain():
    Path("log").write_text(LOG)
    for call in ("ux log COREO.A", "answer sewald COREO.A says", "xu says script"):
        assert score(call).exit_code == 0
    assert Path("says").read_text() == f"{MELEE}\n"
    assert Path("script").read_text() == "GotoState('MeleeAttack')\n"


def test_it_answers_once_all_four_acts_are_in():
    assert answers(ACTS[:3] * 2) == ([], [])
    assert answers(ACTS * 2) == ([MELEE], [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_acts_may_be_typed_by_hand(encoding):
    lines = [
        "detectpawn( enemy ).",
        "",
        "% Zoë's",
        " IsReadyToAttack(Enemy);",
        "DistanceTest // near",
    ]
    assert answers([*lines, f"{ACTS[3]}\x1a"], encoding=encoding) == ([MELEE], [])


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("DetectPawn(FRIEND)", "no flag of the table gives the act `DetectPawn(FRIEND)`"),
        ("DetectPwn(ENEMY)", "did you mean DetectPawn(ENEMY)?"),
        ("SCORE FOUND#BumpInEnemy", "`ebn score ux` first"),
    ],
)
def test_what_is_no_act_is_a_warning(line, complaint):
    written, (warning,) = answers([*ACTS[1:], line])
    assert written == [] and warning.startswith("acts:4: ") and complaint in warning


def test_each_change_of_state_is_answered_whatever_the_template():
    lines = ["Eat", "Go(Home)", "Go(Shop)", "Go", "Go(Home)"]
    warning = "acts:4: the act `Go` could be `Go(Shop)` or `Go(Home)`"
    assert answers(lines, *SHOPPER) == (["SCORE SAYS#Nap"] * 2, [warning])


def test_a_weak_state_has_time_to_reach_the_threshold_and_is_said_once():
    Path("slow.ebn").write_text(
        "Module action DetectPawn effects Met 1 endModule\n"
        "Module precondition Met action Greet effects Liked 1 endModule\n"
        "Goal condition Liked strength 0.1 endGoal\n"
    )
    Path("t.toml").write_text("[flags]\nBump = 'DetectPawn'")
    assert answers(["DetectPawn"], "slow.ebn", Path("t.toml")) == (["SCORE SAYS#Greet"], [])


@pytest.mark.parametrize(
    "call",
    ["", "answer a b", "answer sewald a b --lapse 1", "run sewald a b", "ux a b --log a --out b"],
)
def test_a_wrong_call_is_refused(call):
    assert score(call).exit_code == 2


def test_growing_files_make_a_chain():
    Path("t.toml").write_text("template = 'enter {state}'")
    calls = (
        "-ux --log log --out acts",
        "answer sewald --log acts --out says --lapse 600",
        "xu --log says --out script --table t.toml",
    )
    with ExitStack() as stack:
        stages = []
        for call in calls:
            words = [sys.executable, "-m", "ebnlang", "score", *call.split()]
            stage = stack.enter_context(subprocess.Popen(words, stderr=subprocess.PIPE, text=True))
            watchdog = threading.Timer(300, stage.kill)
            watchdog.start()
            stack.callback(watchdog.cancel)
            stack.callback(stage.terminate)
            stages.append(stage)
        for stage in stages:
            assert any("Ctrl-C stops" in line for line in stage.stderr)
        Path("log").write_text(LOG)
        assert any("enter" in line for line in stages[-1].stderr)
    assert Path("acts").read_text().splitlines() == ACTS
    assert Path("says").read_text() == f"{MELEE}\n"
    assert Path("script").read_text() == "enter MeleeAttack\n"
