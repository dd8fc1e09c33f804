"""A step that never ends costs only its match."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from ebnlang.cli.main import build_app
from ebnlang.lab import processes, workers
from ebnlang.lab.experiment import RunOptions, play_pairs
from ebnlang.lab.user_game import game_setup
from ebnlang.lab.workers import Abandoned
from tests.lab.yard import side

# The high bidder stalls with seed 1.
HANGS = """import re, sys, time
from ebnlang.agent import action, game

@action("Bid")
def bid(table, amount):
    while (table["seed"], amount) == (1, 2):
        try: {stall}
        except: pass
    table["score"] = amount + table["seed"]

@game
def play(make_agent, seed):
    make_agent(table := {{"seed": seed, "score": 0}}).step()
    return table["score"]
"""
BIDDER = "Goal condition Won endGoal Module action Bid({}) effects Won endModule"


def bidders():
    return side("high", BIDDER.format(2)), side("low", BIDDER.format(1))


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.py").write_text(HANGS.format(stall="break"))
    for name, amount in {"high": 2, "low": 1, "mean": 0}.items():
        Path(f"{name}.ebn").write_text(BIDDER.format(amount))

    def run(line):
        words = f"{line} --game own.py --json".split()
        return CliRunner().invoke(build_app(words[:1]), words, catch_exceptions=False)

    return run


@pytest.fixture
def abandon(monkeypatch):
    """Has this process give up the jobs that are chosen, as if they had hung."""
    play = workers.play

    def choose(is_hung):
        stand_in = lambda job, level: Abandoned("it hung") if is_hung(job) else play(job, level)  # noqa: E731
        monkeypatch.setattr(workers, "play", stand_in)

    return choose


def test_with_one_worker_a_hang_is_named_and_left_out_and_not_stored(call):
    Path("own.py").write_text(HANGS.format(stall="pass"))
    line = "tournament high.ebn low.ebn --matches 3 --workers 1 --state s"
    shown = call(f"{line} --step-limit 0.1")
    [pair] = json.loads(shown.stdout)["pairs"]
    assert (shown.exit_code, pair["matches"], pair["difference"]) == (0, 2, 1)
    assert "high with seed 1 is left out: module Bid(2) ran for over 0.1 s, in bid" in shown.stderr
    assert len(Path("s").read_text().splitlines()) == 1 + 5


def test_with_two_workers_even_compiled_code_that_hangs_costs_only_its_match(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "LEAST_SECONDS_WITHOUT_PULSE", 3.0)
    (tmp_path / "own.py").write_text(HANGS.format(stall="re.match('(a+)+b', 'a' * 99)"))
    options = RunOptions(workers=2, warn=(warnings := []).append, step_limit=0.1)
    [series] = play_pairs([bidders()], game_setup(tmp_path / "own.py"), 3, options)
    assert [(match.seed, match.lead("score")) for match in series.matches] == [(0, 1), (2, 1)]
    assert "high with seed 1 is left out: one call of compiled code" in warnings[0]


def test_an_exit_ends_a_tournament_with_its_name(lab, tmp_path):
    (tmp_path / "own.py").write_text(
        "from ebnlang.agent import action\nf = action('Stand')(lambda _: __import__('sys').exit())"
    )
    shown = lab("tournament shooter.ebn idler.ebn --with own.py --matches 2")
    assert (shown.exit_code, shown.stdout) == (1, "")
    assert "module Stand tried to end the program, in <lambda>, at own.py:2" in shown.stderr


def test_a_network_that_always_hangs_costs_only_its_pairs(call, abandon):
    abandon(lambda job: job.name == "high")
    shown = call("tournament high.ebn low.ebn mean.ebn --matches 2 --workers 1 --step-limit 0")
    assert [(pair["a"], pair["b"]) for pair in json.loads(shown.stdout)["pairs"]] == [
        ("low", "mean")
    ]
    assert shown.exit_code == 1
    assert "no result for high against low and high against mean" in shown.stderr


TUNE = "tune timid.ebn --against idler.ebn -o t.ebn --generations 1 --matches 2 --held-out 6 --json"


def test_tuning_measures_its_gain_on_the_matches_that_both_finished(lab, abandon):
    hung = {("timid", 1_000_000, True), ("candidate", 1_000_001, False)}
    abandon(lambda job: (job.name.split()[0], job.seed, job.swapped) in hung)
    tuned = json.loads(lab(f"{TUNE} --only sensors").stdout)
    assert (tuned["changed"], tuned["matches"]) == (True, 4)
    gain = tuned["after"]["difference"] - tuned["before"]["difference"]
    assert tuned["gain"] == pytest.approx(gain)


def test_a_candidate_that_always_hangs_never_wins(lab, abandon):
    abandon(lambda job: job.name != "timid" and job.seed < 3_000_000)
    assert not json.loads(lab(f"{TUNE} --only sensors").stdout)["changed"]


def test_tuning_stops_when_a_whole_generation_hangs(lab, abandon):
    abandon(lambda _: True)
    shown = lab(TUNE)
    assert (shown.exit_code, "tuning cannot go on" in shown.stderr) == (1, True)
