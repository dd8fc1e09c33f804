"""Starts the engine's process, steps it, and cleans up after it."""

import contextlib
import os
import pickle
import shutil
import signal
import subprocess
import sys
import weakref
from pathlib import Path
from typing import Any

from ebnlang.shooter.arena.doom.frames import Controls, Frame, LevelLayout
from ebnlang.source.errors import UserError, require_extra

SECONDS_TO_STOP = 10  # it needs a fraction of one, unless it hangs
SHARED_MEMORY = Path("/dev/shm")
IMPORT_ROOT = Path(__file__).parents[__name__.count(".")]  # the folder that holds `ebnlang`


class EngineProcess:
    def __init__(self, seed: int) -> None:
        require_extra("doom", "vizdoom")
        search_path = [str(IMPORT_ROOT), os.environ.get("PYTHONPATH")]
        self._worker = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker", str(seed)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
            start_new_session=True,  # Ctrl-C is for the server, which then closes it in order
        )
        assert self._worker.stdin and self._worker.stdout
        self._requests, self._answers = self._worker.stdin, self._worker.stdout
        leftovers: list[Path] = []
        self._stop = weakref.finalize(self, _stop, self._worker, leftovers)
        self.layout: LevelLayout
        folder, instance, self.layout = self._answer()
        leftovers += [Path(folder), *SHARED_MEMORY.glob(f"ViZDoom*{instance}")]

    def step(self, controls: Controls) -> Frame:
        # `_answer` reports a dead worker. On Windows its pipe gives EINVAL, not BrokenPipeError.
        with contextlib.suppress(OSError):
            pickle.dump(controls, self._requests)
            self._requests.flush()
        frame: Frame = self._answer()
        return frame

    def close(self) -> None:
        self._stop()

    def _answer(self) -> Any:
        try:
            answer = pickle.load(self._answers)
        except (EOFError, pickle.UnpicklingError):
            answer = "its process ended"
        if isinstance(answer, str):
            self.close()
            raise UserError(f"the Doom engine stopped: {answer}")
        return answer


def _stop(worker: "subprocess.Popen[bytes]", leftovers: list[Path]) -> None:
    for pipe in filter(None, (worker.stdin, worker.stdout)):
        with contextlib.suppress(OSError):
            pipe.close()
    with contextlib.suppress(subprocess.TimeoutExpired):
        if worker.wait(SECONDS_TO_STOP) == 0:
            return
    # It hangs or was killed, so clean up for it.
    if sys.platform != "win32":
        with contextlib.suppress(ProcessLookupError):
            os.killpg(worker.pid, signal.SIGKILL)
    worker.kill()
    worker.wait()
    for path in leftovers:
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)
