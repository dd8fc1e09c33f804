"""How soon `ebn score run` appends a state change, after another process has written the flag.

This process plays the game. In each trial it logs three of Sewald's four flags, checks that nothing
follows, logs the fourth and times the answer; then it waits for the beliefs to lapse. The flag that
comes last takes turns, and so does what has happened to the log.
"""

import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.script import EBN, parser_for, print_table, run, verdict
from ebnlang.bridges.score.table import FlagTable
from ebnlang.source.errors import UserError

LIMIT = 0.1
LAPSE = 0.5
FATES = ("grows", "is truncated", "is replaced")


def log_flags(log: Path, flags: list[str]) -> None:
    with log.open("a", encoding="utf-8") as file:
        for flag in flags:
            file.write(f"Log: at {time.time()}\nScriptLog: SCORE FOUND#{flag}\n")


def trial(log: Path, out: Path, flags: list[str], fate: str) -> tuple[bool, float]:
    """Whether three flags were enough, and the seconds from the fourth to the answer."""
    size = out.stat().st_size
    log_flags(log, flags[:-1])
    time.sleep(LIMIT * random.uniform(1, 1.5))  # out of step with the follower's looks
    was_early = out.stat().st_size != size
    started = time.perf_counter()
    if fate == "is truncated":
        log.write_bytes(b"")
    elif fate == "is replaced":
        log.replace(log.with_suffix(".old"))
    log_flags(log, flags[-1:])
    while out.stat().st_size == size and time.perf_counter() - started < LAPSE:
        time.sleep(0.0002)
    delay = time.perf_counter() - started
    time.sleep(LAPSE + LIMIT)
    return was_early, delay


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--trials", type=int, default=20, help="for each fate of the log")
    trials = max(1, parser.parse_args().trials)
    flags = list(FlagTable().acts)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        log, out = Path(folder, "game.log"), Path(folder, "states.txt")
        call = [*EBN, "score", "run", "sewald", "--lapse", str(LAPSE)]
        with (
            Path(folder, "notes").open("wb") as notes,
            subprocess.Popen([*call, "--log", log, "--out", out], stderr=notes) as follower,
        ):
            try:
                while not out.exists():  # it is made once the agent is ready
                    if follower.poll() is not None:
                        raise UserError(Path(notes.name).read_text())
                    time.sleep(0.05)
                for fate in FATES:
                    orders = (flags[n % 4 :] + flags[: n % 4] for n in range(trials))
                    rows.append((fate, [trial(log, out, order, fate) for order in orders]))
            finally:
                follower.terminate()
        is_right = out.read_text() == "GotoState('MeleeAttack')\n" * trials * len(FATES)

    table = []
    for fate, results in rows:
        early, delays = zip(*results, strict=True)
        times = (f"{1000 * pick(delays):.1f}" for pick in (statistics.median, max))
        is_met = is_right and not any(early) and max(delays) <= LIMIT
        table.append((fate, trials, sum(early), *times, verdict(is_met)))
    headings = "The log", "Trials", "Attacks after three flags", "Median ms", "Worst ms", "100 ms"
    print_table(headings, table)
    return int(any(row[-1] != verdict(True) for row in table))


if __name__ == "__main__":
    run(main)
