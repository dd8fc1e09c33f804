"""`--game FILE.py`, as a user runs it."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import ebnlang
from ebnlang.agent.episodes import GameError, GameFile
from ebnlang.cli.main import build_app
from ebnlang.source.errors import UserError
from ebnlang.trace.notes import NotesPart
from ebnlang.trace.reading import read_trace

DRINKER = """Resource name Hands endResource
Sensor name Full input Water trueAt {} falseAt {} endSensor
Goal condition Slaked context Thirst >= 0 endGoal
Module precondition Full action Drink effects Slaked using Hands endModule
Module action Draw effects Water += 1 using Hands endModule
Parameters name Spreading value planned endParameters"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WELL_LOG", str(tmp_path / "log"))
    shutil.copy(Path(__file__).with_name("well.py"), "well.py")
    for name, ends in ("good", (2, 1)), ("greedy", (3, 2)), ("hasty", (1, 0)):
        Path(f"{name}.ebn").write_text(DRINKER.format(*ends))


def run(line):
    done = CliRunner().invoke(build_app(), f"{line} --game well.py --json", catch_exceptions=False)
    return json.loads(done.stdout)


def seeds():
    played = sorted(map(int, Path("log").read_text().split()))
    Path("log").unlink()
    return played


def test_a_tournament_sets_side_by_side_the_episodes_that_run_plays():
    scores = {
        n: [run(f"run {n}.ebn --seed {s}")["score"] for s in range(4)] for n in ("good", "greedy")
    }
    seeds()
    pairs = run("tournament good.ebn greedy.ebn hasty.ebn --matches 4 --workers 1")["pairs"]
    assert seeds() == sorted([0, 1, 2, 3] * 3)  # each network once, however many it meets
    assert pairs[0]["difference"] == (sum(scores["good"]) - sum(scores["greedy"])) / 4 > 0
    assert pairs[0].keys() == {"a", "b", "matches", "wins", "draws", "losses", "difference", "ci95"}
    assert run("tournament good.ebn greedy.ebn hasty.ebn --matches 4 --workers 2")["pairs"] == pairs


def test_seeds_fit_in_31_bits():
    run("tournament good.ebn greedy.ebn --matches 2 --workers 1 --seed 123456789")
    assert max(seeds()) < 2**31


@pytest.mark.parametrize("workers", [1, 2])
def test_a_game_that_raises_is_named_by_its_seed_and_the_rest_is_kept(ebn, monkeypatch, workers):
    line = f"tournament good.ebn greedy.ebn --matches 4 --workers {workers} --state s.jsonl"
    monkeypatch.setenv("WELL_FAILS", "3")
    done = ebn(*line.split(), "--game", "well.py")
    assert done.returncode == 1
    assert "the game failed with seed 3, at well.py:33: KeyError: 'rope'" in done.stderr
    assert "Traceback" not in done.stderr
    seeds()
    monkeypatch.delenv("WELL_FAILS")
    run(line)
    assert seeds() == [3, 3]


@pytest.mark.parametrize("returned", [None, "12", float("nan"), float("inf"), [1], 1j])
def test_a_score_is_a_finite_number(returned):
    game = GameFile([ebnlang.agent.game(lambda make_agent, seed: returned)], "g.py")
    with pytest.raises(GameError, match="with seed 7 the game returned"):
        game.play(ebnlang.load("good.ebn"), 7, pytest.fail)


def test_a_file_has_one_game():
    def second(make_agent, seed): ...

    with pytest.raises(UserError, match="has no game"):
        GameFile([], "g.py")
    with pytest.raises(UserError, match="more than one"):
        GameFile(map(ebnlang.agent.game, [second, lambda *_: 0]), "g.py")


def test_tuning_needs_no_opponent_and_raises_the_score():
    small = "--generations 3 --matches 2 --held-out 10 --workers 1 --only sensors"
    tuned = run(f"tune greedy.ebn -o tuned.ebn {small}")
    assert tuned["ci95"][0] > 0
    assert tuned["before"]["difference"] > 10
    assert run("run tuned.ebn")["score"] > run("run greedy.ebn")["score"]


def test_a_trace_has_its_notes_and_teaches_what_a_change_achieves(monkeypatch):
    monkeypatch.setenv("WELL_TURNS", "900")
    run("run good.ebn --trace t.jsonl")
    assert ["gulp"] in [step.scene.notes for step in read_trace("t.jsonl", NotesPart).steps]
    runner = CliRunner()
    runner.invoke(
        build_app(), "learn good.ebn t.jsonl -o l.ebn --within 0.05", catch_exceptions=False
    )
    assert ebnlang.load("l.ebn").modules[1].changes[0].expectation == pytest.approx(0.6, abs=0.06)


@pytest.mark.parametrize(
    "line", ["run good.ebn --against fsm", "tournament good.ebn hasty.ebn --map x"]
)
def test_the_shooters_flags_are_refused(ebn, line):
    done = ebn(*line.split(), "--game", "well.py")
    assert (done.returncode, "is for the shooter" in done.stderr) == (2, True)
