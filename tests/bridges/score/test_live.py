import os
import subprocess
import sys
import threading
import time
from contextlib import closing
from itertools import combinations
from pathlib import Path

import psutil
import pytest

import ebnlang
from ebnlang.bridges.score import follower as following
from ebnlang.bridges.score.character import Character
from ebnlang.bridges.score.follower import Follower
from ebnlang.bridges.score.table import FlagTable
from ebnlang.source.errors import UserError

SAMPLES = Path(__file__).parents[2] / "samples"
FLAGS = ["BumpInEnemy", "ReadyToAttack", "EnemyDistance", "KeepOnMelee"]
MELEE = "GotoState('MeleeAttack')"


def changes(character, flags, at):
    for flag in flags:
        character.learn(flag, at)
    return [change for _ in range(30) if (change := character.step(at))]


@pytest.fixture
def sewald():
    return Character(ebnlang.load("sewald"), FlagTable(), 5, pytest.fail)


@pytest.mark.parametrize("three", list(combinations(FLAGS, 3)))
def test_sewald_attacks_after_four_flags_and_not_after_three(sewald, three):
    assert changes(sewald, three, at=0) == []
    assert changes(sewald, set(FLAGS) - set(three), at=4.9) == [MELEE]
    assert changes(sewald, FLAGS, at=4.95) == []


def test_beliefs_lapse(sewald):
    assert changes(sewald, FLAGS[:3], at=0) == []
    assert changes(sewald, FLAGS[3:], at=5.1) == []
    assert changes(sewald, FLAGS[:3], at=6) == [MELEE]
    assert changes(sewald, [], at=20) == []
    assert changes(sewald, FLAGS, at=21) == [MELEE]


@pytest.mark.parametrize(("version", "nap"), [(1, "GotoState('Nap')"), (2, 'npc:enter("Nap")')])
def test_the_sample_tables_drive_the_sample_agent(version, nap):
    network = ebnlang.load(SAMPLES / "agent-1.bdi")
    table = FlagTable(SAMPLES / f"score-table-{version}.toml")
    shopper = Character(network, table, 5, pytest.fail)
    assert changes(shopper, ["LeftHome", "Ate"], at=0) == []
    assert changes(shopper, ["CameBack"], at=1) == [nap]
    with pytest.raises(UserError, match="give a --table"):
        Character(network, FlagTable(), 5, pytest.fail)


@pytest.fixture
def log(tmp_path):
    return tmp_path / "game.log"


@pytest.fixture(params=[True, False], ids=["held open", "as on Windows"])
def look(log, request, monkeypatch):
    monkeypatch.setattr(following, "HOLDS_OPEN", request.param)
    with closing(Follower(log, [].append)) as follower:
        yield lambda: list(follower.lines())


def append(path, text):
    with path.open("ab") as file:
        file.write(text.encode())


def test_it_waits_for_the_log_and_for_the_end_of_a_line(log, look):
    assert look() == []
    append(log, "one\nSCORE FOUND#Bump")
    assert (look(), look()) == ([(1, "one")], [])
    append(log, "InEnemy\r")
    assert look() == [(2, "SCORE FOUND#BumpInEnemy")]
    append(log, "\nthree\n")
    assert look() == [(3, "three")]


@pytest.mark.parametrize("text", ["new", "longer than the old log was"])
def test_a_truncated_log_is_read_from_the_top(log, look, text):
    append(log, "old line\nhalf")
    look()
    log.write_text(f"{text}\n", encoding="utf-16")
    assert look() == [(1, text)]


def test_a_short_log_that_is_written_again_counts_again(log, look):
    append(log, "the same\n")
    assert [line for _ in range(9) for line in look()] == [(1, "the same")]
    log.write_bytes(b"the same\n")
    os.utime(log, (0, time.time() + 1))  # the file system's clock is coarse
    assert [line for _ in range(9) for line in look()] == [(1, "the same")]


def test_a_log_that_is_only_touched_is_not_read_again(log, look):
    append(log, "once\n")
    os.utime(log, (1, 1))
    assert look() == [(1, "once")]
    log.touch()
    assert [line for _ in range(9) for line in look()] == []


@pytest.mark.parametrize("look", [True], indirect=True)
def test_a_replaced_log_is_read_to_its_end_first(log, look):
    append(log, "first\n")
    look()
    append(log, "last\n")
    log.rename(log.with_suffix(".old"))
    append(log, "first\n")
    assert look() == [(2, "last"), (1, "first")]


@pytest.mark.parametrize("look", [False], indirect=True)
def test_on_windows_the_game_is_free_to_replace_the_log(log, look, monkeypatch):
    def refuse(path):
        refused.append(path)
        raise PermissionError

    refused = []
    append(log, "first\n")
    assert look() == [(1, "first")]
    assert str(log) not in [file.path for file in psutil.Process().open_files()]
    with monkeypatch.context() as patch:
        patch.setattr(following, "FileIO", refuse)
        assert (look(), refused) == ([], [])
        log.rename(log.with_suffix(".old"))
        append(log, "first\n")
        assert (look(), refused) == ([], [log])
    assert look() == [(1, "first")]


def test_a_folder_cannot_be_followed(log, look):
    log.mkdir()
    with pytest.raises(UserError, match="not a file"):
        look()


def test_it_follows_a_log_that_another_process_writes(log, tmp_path):
    def flags(*names):
        return "".join(f"ScriptLog: SCORE FOUND#{name}\n" for name in names)

    def wait_for(words):
        assert any(words in line for line in process.stderr)

    out = tmp_path / "states"
    append(out, "kept\n")
    append(log, flags(*FLAGS))  # of an earlier game
    call = [sys.executable, "-m", "ebnlang", "score", "run", "sewald", "--lapse", "600"]
    call += ["--log", log, "--out", out]
    with subprocess.Popen(call, stderr=subprocess.PIPE, text=True) as process:
        watchdog = threading.Timer(300, process.kill)
        watchdog.start()
        try:
            wait_for("Following")
            append(log, flags(*FLAGS[:3], "Marker") + flags(FLAGS[3])[:-5])
            wait_for("game.log:8: unknown flag `Marker`")
            assert out.read_text() == "kept\n"
            append(log, flags(FLAGS[3])[-5:])
            wait_for(MELEE)
            assert out.read_text() == f"kept\n{MELEE}\n"
        finally:
            watchdog.cancel()
            process.terminate()
