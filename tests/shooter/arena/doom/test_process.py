"""However a match ends, the engine leaves no process, file or shared memory."""

import errno
import json
import os
import pickle
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from ebnlang.shooter.arena.doom.frames import Controls
from ebnlang.shooter.arena.doom.process import SHARED_MEMORY, EngineProcess
from ebnlang.source.errors import UserError

pytest.importorskip("vizdoom")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

BARE_ENGINE = """
from ebnlang.shooter.arena.doom.process import EngineProcess
engine = EngineProcess(0)
print(flush=True)
input()
"""


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (outcome := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return outcome


def read(path):
    with suppress(OSError):
        return path.read_text(errors="replace")
    return ""


def descendants(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in read(path).split()]
    return [each for child in children for each in (child, *descendants(child))]


def command_line(pid):
    """Empty once it has ended."""
    return read(Path(f"/proc/{pid}/cmdline"))


def network_sockets(pid):
    tables = (read(Path("/proc/net", name)) for name in ("tcp", "tcp6", "udp", "udp6"))
    sockets = {f"socket:[{row.split()[9]}]" for table in tables for row in table.splitlines()[1:]}
    return sockets & {path.resolve().name for path in Path(f"/proc/{pid}/fd").iterdir()}


class Footprint:
    """All that a running engine has on the machine."""

    def __init__(self, owner, folder, others=()):
        def started():
            pids = [pid for pid in descendants(owner) if pid not in others]
            return [pid for pid in pids if "+viz_instance_id" in command_line(pid)]

        self.engine = wait_for(started)[-1]
        self.worker = os.getsid(self.engine)
        self._folder = folder
        self._instance = re.search(r"\+viz_instance_id\0(\w+)", command_line(self.engine))[1]
        wait_for(lambda: self._memory() and self._files())

    def remains(self):
        return [*filter(command_line, (self.worker, self.engine)), *self._memory(), *self._files()]

    def _memory(self):
        return list(SHARED_MEMORY.glob(f"*{self._instance}"))

    def _files(self):
        return list(self._folder.iterdir())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, and also where temporary files go."""
    folder = tmp_path / "empty"
    folder.mkdir()
    tempfile.gettempdir()  # so that this process keeps its own
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.chdir(folder)
    return folder


@contextmanager
def python(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    options = {"text": True, "start_new_session": True, "preexec_fn": as_in_a_terminal}
    with subprocess.Popen([sys.executable, *arguments], **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def running(folder):
    others = descendants(os.getpid())
    engine = EngineProcess(0)
    yield engine, Footprint(os.getpid(), folder, others)
    engine.close()


def test_the_engine_opens_no_network_socket_and_closes_cleanly(running):
    engine, footprint = running
    engine.step(Controls(add_bot=True))
    with socket.create_server(("127.0.0.1", 0)):
        assert network_sockets(os.getpid())
    assert network_sockets(footprint.engine) == set()
    engine.close()
    assert footprint.remains() == []


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["TERM", "KILL"])
@pytest.mark.parametrize("who", ["worker", "engine"])
def test_a_lost_engine_is_reported_and_tidied_after(running, who, how):
    engine, footprint = running
    os.kill(getattr(footprint, who), how)
    with pytest.raises(UserError, match="the Doom engine stopped"):
        wait_for(lambda: not engine.step(Controls()))
    wait_for(lambda: not footprint.remains())


def test_a_closed_pipe_as_windows_reports_it(running, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    engine, footprint = running
    os.kill(footprint.worker, signal.SIGKILL)
    monkeypatch.setattr(pickle, "dump", refuse)
    with pytest.raises(UserError, match="the Doom engine stopped"):
        engine.step(Controls())


def test_a_killed_server_leaves_nothing(folder):
    with python("-c", BARE_ENGINE) as server:
        server.stdout.readline()
        footprint = Footprint(server.pid, folder)
        server.kill()
    wait_for(lambda: not footprint.remains())


def test_ctrl_c_as_the_engine_starts_leaves_nothing(folder):
    with python("-m", "ebnlang", "run", "veteran", "--engine", "doom", "--seconds", "1e6") as run:
        footprint = Footprint(run.pid, folder)
        os.killpg(run.pid, signal.SIGINT)
        assert run.wait(300) == 130
        assert footprint.remains() == []
        assert "Traceback" not in run.stderr.read()


def test_veteran_plays_on_the_server_and_sigterm_leaves_nothing(folder, ebn):
    with python("-m", "ebnlang", "arena", "--engine", "doom", "--port", "0") as arena:
        address = next(line for line in arena.stderr if "Listening" in line).split()[-1]
        footprint = Footprint(arena.pid, folder)
        run = ebn("run", "veteran", "--server", address, "--seconds", 2, "--json")
        assert run.returncode == 0, run.stderr
        ours = json.loads(run.stdout)["players"][0]
        assert ours["name"] == "veteran"
        assert ours["modules"]
        arena.terminate()
        arena.wait(300)
        assert footprint.remains() == []
        assert "veteran" in arena.stdout.read()
