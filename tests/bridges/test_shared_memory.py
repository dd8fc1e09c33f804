import errno
import mmap
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest

import ebnlang
from ebnlang.bridges import shared_memory
from ebnlang.bridges.shared_memory.file import shared_file
from ebnlang.bridges.shared_memory.file_format import Command, FileLayout
from ebnlang.bridges.shared_memory.server import serve
from ebnlang.source.errors import UserError

pytestmark = pytest.mark.skipif(
    os.name != "posix" or not (shutil.which("cc") and shutil.which("c++")),
    reason="needs a POSIX system with C and C++ compilers",
)

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/samples/shared-memory-1.bin"
SOURCE = """
Resource name Legs endResource
Sensor name Near input Distance trueAt 1 falseAt 9 endSensor
Goal condition Safe context Bedroht endGoal
Goal condition Rested strength 0.5 endGoal
Module name Flüchten precondition Near action Run effects Safe 0.9 using Legs endModule
Module action Sit effects Rested 0.5 using Legs endModule
"""
NETWORK = ebnlang.loads(SOURCE)
AGENTS = 3
NO_SERVER = "no server is running"


def compiled(source, folder, *compiler):
    strict = "-Wall", "-Wextra", "-Werror", "-pedantic"
    include = f"-I{Path(shared_memory.__file__).parent}"
    subprocess.run([*compiler, *strict, include, source, "-o", folder / "program"], check=True)
    return folder / "program"


@pytest.fixture(scope="module")
def puppet(tmp_path_factory):
    source = Path(__file__).with_name("puppet.c")
    return compiled(source, tmp_path_factory.mktemp("puppet"), "cc", "-std=c99")


class Stage:
    """Starts servers and games, and sees that none outlives the test."""

    def __init__(self, folder, puppet, stack):
        self.path, self.puppet, self.stack = folder / "shared minds", puppet, stack
        self.source = folder / "net.ebn"
        self.source.write_text(SOURCE, "utf-8")

    def start(self, *call, **streams):
        process = self.stack.enter_context(subprocess.Popen(call, encoding="utf-8", **streams))
        self.stack.callback(process.kill)
        return process

    def server(self, *flags, net=None):
        call = sys.executable, "-m", "ebnlang", "serve", net or self.source, f"--agents={AGENTS}"
        server = self.start(*call, "--shared-memory", self.path, *flags, stderr=subprocess.PIPE)
        hear(server, "Serving 3 agents")
        return server

    def game(self, expecting=""):
        process = self.start(self.puppet, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

        def tell(*words):
            print(*words, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        tell.process = process
        assert tell("attach", 0.02 if expecting else 60, self.path) == expecting
        return tell


def hear(server, words):
    heard = []
    for line in server.stderr:
        if words in line:
            return
        heard.append(line)
    pytest.fail(f"the server ended without saying {words!r}: {heard}")


@pytest.fixture
def stage(tmp_path, puppet):
    with ExitStack() as stack:
        yield Stage(tmp_path, puppet, stack)


def test_the_example_as_cpp_and_a_server_that_ends_with_it(stage, tmp_path):
    example = compiled(ROOT / "examples/crowd.c", tmp_path, "c++", "-x", "c++")
    game = stage.start(example, stage.path, stdout=subprocess.PIPE)
    server = stage.server("--once", net="veteran")
    guards = game.communicate(timeout=120)[0].splitlines()
    for guard, action in zip(guards, ["Explore", "ShootEnemy", "FinalizeWithHammer"], strict=True):
        assert action in guard.split()
    assert (game.returncode, server.wait(60)) == (0, 0)
    assert not stage.path.exists()


def test_a_game_gets_what_a_crowd_selects_and_survives_its_mistakes(stage):
    server, game = stage.server(), stage.game()
    assert (game("module Flüchten"), game("module Fly")) == ("0 Run", "-1 -")
    crowd, chance = ebnlang.Crowd(NETWORK, AGENTS), np.random.default_rng(0)
    values = np.array([NETWORK.defaults] * AGENTS)
    selected = np.zeros((AGENTS, 2), bool)
    seen = set()
    for _ in range(40):
        agent, column, value = chance.integers(AGENTS), chance.integers(2), chance.random()
        values[agent, column] = value
        game("set", agent, NETWORK.inputs[column], value)
        some = chance.permutation(AGENTS)[:2]
        game("list 0", some[0]), game("list 1", some[1])
        command = chance.choice(range(Command.STEP, 7), p=[0.5, 0.4, 0.03, 0.07])
        assert game("call", command, 2) == ""
        agents = some if command in (Command.STEP_LISTED, Command.RESET_LISTED) else [0, 1, 2]
        if command < Command.RESET:
            selected[agents] = crowd.step(values[agents], agents)
        else:
            crowd.reset(agents)
            selected[agents] = False
        seen.add(last := game("selected"))
        assert last == "".join(map(str, selected.ravel() * 1))
    assert len(seen) > 4

    game("set 2 Bedroht 1.5")
    assert game("call 3 0") == "agent 2: Bedroht is 1.5, but a truth must be from 0 to 1"
    assert game("fault") == "2 Bedroht"
    game("set 2 Bedroht", values[2, NETWORK.inputs.index("Bedroht")])
    assert game("call 77 0") == "there is no command 77"
    assert game("call 4 4") == "4 agents are listed, and there are 3"
    game("list 0 1"), game("list 1 1"), game("list 2 3")
    assert game("call 4 2") == "agent 1 is listed twice"
    assert game("call 6 3") == "there is no agent 3 in a crowd of 3"
    assert game("selected") == last
    assert game("call 3 0") == ""
    assert game("selected") == "".join(map(str, crowd.step(values).ravel() * 1))

    server.send_signal(signal.SIGSTOP)
    os.waitpid(server.pid, os.WUNTRACED)
    assert game("send 3") == ""
    assert game("wait 0.01") == "the server has not answered in time"
    assert game("send 3") == "the last request has not been answered yet"
    server.send_signal(signal.SIGCONT)
    assert game("wait -1") == ""
    server.terminate()
    assert (server.wait(60), stage.path.exists()) == (0, False)


def test_either_side_notices_when_the_other_dies(stage):
    server, first = stage.server(), stage.game()
    stage.game(expecting="another game is attached")
    with pytest.raises(UserError, match="another server is using"), shared_file(stage.path, b"x"):
        pass
    first("set 0 Bedroht 1"), first("set 0 Distance 0"), first("call 3 0")
    assert first("selected") == "100000"
    first.process.kill()
    hear(server, "The game ended without detaching")
    second = stage.game()
    assert (second("call 3 0"), second("selected")) == ("", "000000")

    server.kill()
    server.wait(60)
    assert second("call 3 0") == second("call 3 0") == NO_SERVER
    stage.game(expecting=NO_SERVER)
    server = stage.server("--once")  # over the file that was left behind
    stage.game().process.kill()
    hear(server, "error: the game ended without detaching")
    assert server.wait(60) == 1


def test_a_server_that_no_game_can_find_says_so(stage):
    server = stage.server()
    stage.path.unlink()
    hear(server, "was removed or replaced")
    assert server.wait(60) == 1


@pytest.mark.parametrize("size", [0, 300])
def test_a_file_that_is_cut_short_ends_the_server_with_a_message(stage, size):
    server = stage.server()
    os.truncate(stage.path, size)
    hear(server, "was cut short")
    assert (server.wait(60), stage.path.exists()) == (1, False)


@pytest.mark.parametrize("where", ["image", "mapping"])
def test_a_crowd_too_large_for_memory_is_refused(tmp_path, monkeypatch, where):
    def fail(*_):
        raise MemoryError if where == "image" else OSError(errno.ENOMEM, "Cannot allocate memory")

    monkeypatch.setattr(*((FileLayout, "image") if where == "image" else (mmap, "mmap")), fail)
    with pytest.raises(UserError, match=r"not enough memory for 3 agents|Cannot allocate"):
        serve(NETWORK, AGENTS, tmp_path / "minds", True, pytest.fail)
    assert not list(tmp_path.iterdir())


def test_the_first_layout_is_still_what_is_written_and_read(stage):
    sample = SAMPLE.read_bytes()
    assert FileLayout(NETWORK, AGENTS).image() == sample
    stage.game(expecting=NO_SERVER)
    for content, words in (
        (sample, NO_SERVER),
        (sample[:8] + b"\2" + sample[9:], "the file has a newer layout: update ebnlang.h"),
        (sample[:-1], "the file is not one of ebn serve's"),
        (SOURCE.encode(), "the file is not one of ebn serve's"),
    ):
        stage.path.write_bytes(content)
        stage.game(expecting=words)


@pytest.mark.parametrize(
    ("name", "words"),
    [("net.ebn", "holds something else"), (".", "not a plain file"), ("no/such", "cannot write")],
)
def test_a_wrong_path_loses_nothing(stage, tmp_path, name, words):
    with pytest.raises(UserError, match=words), shared_file(tmp_path / name, b"image"):
        pass
    assert stage.source.read_text("utf-8") == SOURCE
