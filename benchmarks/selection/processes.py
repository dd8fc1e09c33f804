"""What is timed from outside: the start of `ebn run`, and a game's wait for `ebn serve`."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.script import EBN, at_most
from benchmarks.selection.trials import NETWORKS, Table
from ebnlang.bridges import shared_memory
from ebnlang.source.errors import UserError

IMPORTS = sys.executable, "-c", "import numba, networkx, lark"
ONE_CYCLE = *EBN, "run", "veteran", "--against", "reactive", "--seconds", "0.05"
START_LIMIT = 2.5
STARTS = 7
# The size of the crowd, how many steps, and the microseconds between them.
GAMES = (1, 20_000, 0), (1, 300, 16_667), (10_000, 500, 0), (10_000, 300, 16_667)


def _seconds(call: tuple[str, ...], cache: str) -> float:
    # Without bytecode, every start would compile the package's Python as well.
    environment = os.environ | {"EBN_CACHE": cache, "PYTHONDONTWRITEBYTECODE": ""}
    began = time.perf_counter()
    subprocess.run(call, env=environment, check=True, capture_output=True)
    return time.perf_counter() - began


def start() -> Table:
    with TemporaryDirectory() as cache:
        first = _seconds(ONE_CYCLE, cache)
        turns = [(_seconds(IMPORTS, cache), _seconds(ONE_CYCLE, cache)) for _ in range(STARTS)]
    imports, later = np.median(turns, axis=0)
    ratio = later / imports
    return ["From start to exit", "Seconds", "Ratio", "Target"], [
        [f'`python -c "{IMPORTS[-1]}"`', f"{imports:.2f}", "1", ""],
        ["`ebn run`, one cycle", f"{later:.2f}", f"{ratio:.2f}", at_most(ratio, START_LIMIT)],
        ["The same with an empty cache", f"{first:.1f}", f"{first / imports:.0f}", ""],
    ]


def round_trips() -> Table:
    if not shutil.which("cc"):
        raise UserError("the round trip is timed from C, and there is no compiler called cc")
    rows = []
    with TemporaryDirectory() as folder:
        game, file = Path(folder, "game"), Path(folder, "minds")
        source = Path(__file__).with_name("round_trip.c")
        include = f"-I{Path(shared_memory.__file__).parent}"
        subprocess.run(["cc", "-O2", include, source, "-o", game], check=True)
        serve = *EBN, "serve", NETWORKS / "deathmatch-12.ebn", "--shared-memory", file
        for agents, steps, pause in GAMES:
            with subprocess.Popen([*serve, f"--agents={agents}"], stderr=subprocess.PIPE) as server:
                try:
                    times = subprocess.check_output([game, file, str(steps), str(pause)]).split()
                finally:
                    server.terminate()
                    server.communicate()
            figures = np.percentile(list(map(float, times)), [50, 99])
            pace = f"{1e6 / pause:.0f} frames a second" if pause else "flat out"
            rows.append([f"{agents:,}", pace, *(f"{each:,.0f}" for each in figures)])
    return ["Agents of deathmatch-12", "The game runs at", "Median µs", "99th percentile"], rows
