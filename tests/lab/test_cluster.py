"""A real scheduler and real workers, each a process of its own on loopback."""

import json
import os
import subprocess
import sys
import time

import pytest

from ebnlang.lab import cluster
from ebnlang.lab.experiment import RunOptions, play_pairs
from ebnlang.lab.user_game import game_setup
from ebnlang.shooter.match.lab_game import shooter_setup
from ebnlang.source.errors import UserError
from tests.lab.test_hangs import HANGS, bidders
from tests.lab.yard import YARD, in_yard, pair, side

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

# The worker that plays the third match is killed half way through it.
FATAL = """
import os, signal
from pathlib import Path
from ebnlang.agent import measure
from helper import FULL

@measure("Ammo")
def ammo(bot):
    if bot.time > 1 and "COUNTER" in os.environ and not counted:
        counted.append(True)
        with open(os.environ["COUNTER"], "ab", buffering=0) as counter:
            counter.write(b".")
            if counter.tell() == 3:
                os.kill(os.getpid(), signal.SIGKILL)
    return FULL

counted = []
"""

# On a worker, and only there, seed 3 fails until the counter's file exists.
DICE = """
import os, random
from ebnlang.agent import action, game
from helper import THROWS

@action("Throw")
def throw(dice, sides):
    dice["score"] += dice["chance"].randrange(sides)

@game
def play(make_agent, seed):
    if seed == 3 and not os.path.exists(os.environ.get("COUNTER", ".")):
        raise KeyError("cup")
    agent = make_agent(dice := {"score": 0, "chance": random.Random(seed)})
    for _ in range(THROWS):
        agent.step()
    return dice["score"]
"""
THROWER = "Goal condition Rich endGoal Module action Throw({}) effects Rich endModule"


@pytest.fixture
def start(tmp_path):
    started = []

    def dask(*arguments):
        home = tmp_path / f"machine-{len(started)}"
        home.mkdir()
        call = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
        apart = {"COUNTER": str(tmp_path / "counter"), "TMPDIR": str(home)}
        started.append(subprocess.Popen(call, cwd=home, env=os.environ | apart))
        return started[-1]

    yield dask
    for process in started:
        process.kill()
        process.wait()


def address_in(path):
    for _ in range(1200):
        try:
            return json.loads(path.read_text())["address"]
        except (OSError, ValueError):
            time.sleep(0.1)
    raise TimeoutError("the scheduler did not start")


@pytest.mark.skipif(sys.platform == "win32", reason="uses SIGKILL")
def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(start, tmp_path, monkeypatch):
    scheduler = start("scheduler", "--port", 0, "--scheduler-file", tmp_path / "scheduler.json")
    address = address_in(tmp_path / "scheduler.json")
    workers = [start("worker", address, "--nthreads", 1, "--no-nanny") for _ in range(2)]

    files = {"own.py": FATAL, "helper.py": "FULL = 5", "own.map": YARD.read_text()}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    own = shooter_setup([str(tmp_path / "own.map")], seconds=4, scripts=[tmp_path / "own.py"])
    sides = [(side("a", "Import veteran"), side("b", "Import reactive"))]
    expected = play_pairs(sides, own, 8, RunOptions(workers=1))
    for name in files:  # no worker can find them on any disk
        (tmp_path / name).unlink()

    state = tmp_path / "state"
    assert play_pairs(sides, own, 8, RunOptions(cluster=address, state=state)) == expected
    assert {worker.poll() for worker in workers} == {-9, None}
    assert len(state.read_text().splitlines()) == 1 + 8

    python, code = cluster.playing_version()
    for version, cause in ((python, "other"), "another version"), (("3.1", code), "give it 3.1"):
        with monkeypatch.context() as patch, pytest.raises(UserError, match=cause):
            patch.setattr(cluster, "playing_version", lambda version=version: version)
            play_pairs([pair()], in_yard(), 2, RunOptions(cluster=address))

    (tmp_path / "hang.py").write_text(HANGS.format(stall="time.sleep(600)"))
    hanging, warnings = game_setup(tmp_path / "hang.py"), []
    options = RunOptions(cluster=address, warn=warnings.append, step_limit=0.1)
    [series] = play_pairs([bidders()], hanging, 3, options)
    assert [match.seed for match in series.matches] == [0, 2]
    assert "high with seed 1 is left out: module Bid(2) ran" in warnings[0]

    def lose_the_scheduler(stage, done, total):
        if stage.startswith("Playing") and done == 1:
            scheduler.kill()

    with pytest.raises(UserError, match="lost the scheduler"):
        play_pairs(
            [pair()], in_yard(60), 200, RunOptions(cluster=address, progress=lose_the_scheduler)
        )


def test_a_game_travels_and_survives_a_failure_and_the_last_worker(start, tmp_path, monkeypatch):
    start("scheduler", "--port", 0, "--scheduler-file", tmp_path / "scheduler.json")
    address = address_in(tmp_path / "scheduler.json")
    worker = start("worker", address, "--nthreads", 1, "--no-nanny")

    files = {"dice.py": DICE, "helper.py": "THROWS = 30"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    dice = game_setup(tmp_path / "dice.py")
    sides = [(side("a", THROWER.format(20)), side("b", THROWER.format(6)))]
    expected = play_pairs(sides, dice, 6, RunOptions(workers=1))
    assert expected[0].wins == 6
    for name in files:
        (tmp_path / name).unlink()

    options = RunOptions(cluster=address, state=tmp_path / "state")
    with pytest.raises(UserError, match=r"seed 3, at .*dice.py:13: KeyError: 'cup'"):
        play_pairs(sides, dice, 6, options)
    kept = options.state.read_text()
    assert '"seed":3,' not in kept
    (tmp_path / "counter").touch()

    def lose_the_worker(*_):
        worker.kill()

    def replace_it(warning):
        warnings.append(warning)
        start("worker", address, "--nthreads", 1, "--no-nanny")

    monkeypatch.setattr(cluster, "QUIET_SECONDS", 0.05)
    options, warnings = options._replace(progress=lose_the_worker, warn=replace_it), []
    assert play_pairs(sides, dice, 6, options) == expected
    assert ["has lost its last worker" in each for each in warnings] == [True]
    assert options.state.read_text().startswith(kept)
    assert len(options.state.read_text().splitlines()) == 1 + 12


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port", "nonsense://here"])
def test_a_bad_address_is_one_line(address):
    with pytest.raises(UserError, match="scheduler's address"):
        cluster.Cluster(address, print)
