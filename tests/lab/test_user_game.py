"""`--game FILE.py`, as a user runs it."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from typer.testing import CliRunner

import ebnlang
from ebnlang.agent.episodes import GameError, GameFile
from ebnlang.cli.main import build_app
from ebnlang.source.errors import UserError
from ebnlang.trace.notes import NotesPart
from ebnlang.trace.reading import read_trace

SAMPLES = Path(__file__).parents[1] / "samples"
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


def invoke(line):
    return CliRunner().invoke(build_app(), line, catch_exceptions=False)


def run(line):
    line += " --step-limit 0" * ("--workers 1" in line)  # which saves starting a process
    return json.loads(invoke(f"{line} --game well.py --json").stdout)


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


def test_one_network_named_twice_gives_its_mean_score():
    flags = "--game well.py --matches 2 --workers 1 --step-limit 0"
    assert "name it twice" in invoke(f"tournament good.ebn {flags}").stderr
    mean = sum(run(f"run good.ebn --seed {seed}")["score"] for seed in range(2)) / 2
    rows = invoke(f"tournament good.ebn good.ebn {flags}").stdout.splitlines()
    assert ["good.ebn", f"{mean:.2f}"] in map(str.split, rows)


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


def test_tuning_shows_what_it_changed_and_the_scenario_that_this_breaks():
    with Path("greedy.ebn").open("a") as file:
        file.write("""
            Scenario name Waits given Thirst 1 Water 2 after 1 expect Not Drink endScenario
            Scenario name Drinks given Thirst 1 Water 9 after 1 expect Drink endScenario
            Rule name Sips when Water > 8 And Thirst > 0 expect Drink endRule""")
    small = "--generations 3 --matches 2 --held-out 4 --workers 1 --step-limit 0 --only sensors"
    done = invoke(f"tune greedy.ebn --game well.py -o t.ebn {small}")
    [sensor] = ebnlang.load("t.ebn").sensors
    assert ["Full:", "falseAt", "2", f"{sensor.false_at:g}"] in map(
        str.split, done.stdout.split("\n")
    )
    assert [line for line in done.stderr.splitlines() if "warning" in line] == [
        "warning: t.ebn fails greedy's scenario Waits: expected Drink not to run in cycle 1",
        "warning: greedy's rules were not tried: copy them to t.ebn for `ebn check`",
    ]


def test_learning_folds_the_members_of_a_family_that_made_no_attempt():
    Path("many.ebn").write_text("""Goal condition Water > 99 endGoal
        For n in 1 to 5 Module name Draw(n) precondition Thirst < 40 Ready(n)
          action Draw effects Water += 1 endModule endFor""")
    Path("ready.py").write_text(
        "from ebnlang.agent import measure\nready = measure('Ready')(lambda _, n: n == 4)"
    )
    invoke("run many.ebn --game well.py --with ready.py --trace t")
    rows = invoke("learn many.ebn t -o l.ebn --within 0.05").stdout.splitlines()[2:]
    assert [row.split()[0] for row in rows[:-1]] == ["Draw(1)", "Draw(4)"]
    assert rows[-1] == "No attempts either: 3 of Draw(n)."


def test_a_trace_has_its_notes_and_teaches_what_a_change_achieves(monkeypatch):
    monkeypatch.setenv("WELL_TURNS", "900")
    run("run good.ebn --trace t.jsonl")
    assert ["gulp"] in [step.scene.notes for step in read_trace("t.jsonl", NotesPart).steps]
    invoke("learn good.ebn t.jsonl -o l.ebn")
    assert ebnlang.load("l.ebn").modules[1].changes[0].expectation == pytest.approx(0.6, abs=0.06)


@pytest.mark.parametrize(
    "line", ["run good.ebn --against fsm", "tournament good.ebn hasty.ebn --map x"]
)
def test_the_shooters_flags_are_refused(line):
    done = invoke(f"{line} --game well.py")
    assert (done.exit_code, "is for the shooter" in done.stderr) == (2, True)


def test_a_with_file_replaces_a_function_of_the_game():
    Path("dry.py").write_text("from ebnlang.agent import action\nf = action('Draw')(lambda _: 0)")
    assert run("run good.ebn")["score"] > run("run good.ebn --with dry.py")["score"] == 0
    line = "tournament good.ebn greedy.ebn --matches 2 --workers 1 --with dry.py --chart c.svg"
    assert run(line)["pairs"][0]["draws"] == 2
    assert "good against greedy" in Path("c.svg").read_text()


@pytest.mark.parametrize("line", ["run good.ebn", "tournament good.ebn hasty.ebn --map gallery"])
def test_a_game_given_as_with_is_refused(line):
    done = invoke(f"{line} --with well.py")
    assert (done.exit_code, done.stdout) == (1, "")
    assert done.stderr == "error: a --with file has a @game of its own: name it with --game\n"


def test_a_measure_with_no_return_is_named_and_the_score_is_not_left_to_look_sound():
    Path("well.py").write_text(Path("well.py").read_text().replace("return well.water", "pass"))
    said = invoke("run good.ebn --game well.py").stderr
    assert "measure Water failed" in said and "does it lack a `return`?" in said
    assert said.endswith("warning: the episode was played with 1 fault, shown above\n")


def test_ctrl_c_in_the_games_own_loop_is_no_error_and_blames_no_yield():
    text = Path("well.py").read_text()
    Path("well.py").write_text(text.replace('print("a game may print")', "raise KeyboardInterrupt"))
    done = invoke("run good.ebn --game well.py")
    assert (done.exit_code, done.stderr) == (130, "Interrupted.\nIt was in play, at well.py:34.\n")


def test_an_opponent_only_moves_the_zero_of_tuning():
    line = "tune greedy.ebn -o t.ebn --generations 2 --matches 2 --held-out 4 --workers 1"
    alone, against = run(line), run(f"{line} --against good.ebn")
    assert against["gain"] == pytest.approx(alone["gain"])
    assert against["before"]["difference"] < 0 < alone["before"]["difference"]


@pytest.mark.parametrize("trace", ["nowhere/t.jsonl", "good.ebn"])
def test_a_trace_that_cannot_be_written_is_no_fault_of_the_game(trace):
    done = invoke(f"run good.ebn --game well.py --trace {trace}")
    assert done.exit_code == 1
    assert done.stderr.splitlines()[-1].startswith(("error: cannot write", "error: a trace is not"))


def test_of_several_agents_the_first_is_recorded():
    twins = "    agent, twin = make_agent(well), make_agent(well)\n    twin.step({})\n"
    Path("well.py").write_text(
        Path("well.py").read_text().replace("    agent = make_agent(well)\n", twins)
    )
    assert "only the first is recorded" in invoke("run good.ebn --game well.py --trace t").stderr
    assert sum(step.turns[0].inputs is not None for step in read_trace("t").steps) == 40


def test_lint_knows_a_game_from_the_shooter():
    def unknown(game):
        found = json.loads(invoke(f"lint odd.ebn --with {game} --json").stdout)["diagnostics"]
        return [each["message"].split()[-1] for each in found if "unknown" in each["code"]]

    odd = Path("good.ebn").read_text().replace("Draw", "Explore").replace("Thirst", "Health")
    Path("odd.ebn").write_text(odd)
    assert unknown("well.py") == ["`Health`", "`Explore`"]
    Path("given.py").write_text(Path("well.py").read_text().replace('@measure("Water")', ""))
    assert unknown("given.py") == ["`Explore`"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_after_ctrl_c_only_the_missing_episodes_are_played():
    line = "tournament good.ebn greedy.ebn --matches 4 --workers 1 --state s.jsonl"
    hang = '    if seed == 2 and os.environ.get("HANG"):\n        __import__("time").sleep(600)\n'
    text = Path("well.py").read_text()
    Path("well.py").write_text(text.replace('    print("a game may print")\n', hang))
    call = [sys.executable, "-m", "ebnlang", *line.split(), "--game", "well.py"]
    with subprocess.Popen(call, env=os.environ | {"HANG": "1"}) as process:
        while process.poll() is None and not (
            Path("log").exists() and "2" in Path("log").read_text()
        ):
            time.sleep(0.05)
        process.terminate()  # as Ctrl-C, which a job in the background ignores
    assert process.returncode == 130
    seeds()
    resumed = run(line)
    assert seeds() == [2, 2, 3, 3]
    assert resumed == run(line.removesuffix("--state s.jsonl"))


def test_the_sample_state_opens_whole(monkeypatch):
    monkeypatch.setattr("ebnlang.lab.experiment.playing_version", lambda: ("3.11", "later"))
    shutil.copy(SAMPLES / "game-tournament-1.jsonl", "s.jsonl")
    shutil.copy(SAMPLES / "game-1.txt", "well.py")
    [pair] = run("tournament good.ebn greedy.ebn --matches 3 --workers 1 --state s.jsonl")["pairs"]
    assert (pair["wins"], pair["difference"]) == (3, pytest.approx(14 / 3))
    assert not Path("log").exists()
