"""What recording and watching cost: --trace, the replay page of a long match, and --watch.

    python -m benchmarks.trace --minutes 10

The page is opened in the Chromium on the PATH, at the size of a laptop's screen.
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import ebnlang
from benchmarks.script import EBN, parser_for, print_head, print_row, run, verdict
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.clock import BATCHES_PER_SECOND
from ebnlang.shooter.match.local import Entrant, LocalMatch
from ebnlang.shooter.match.match import Observer
from ebnlang.shooter.match.open_game import open_game
from ebnlang.shooter.match.recording import Recorder, header_of
from ebnlang.trace.writing import trace_writer


class Row(NamedTuple):
    measure: str
    value: float
    form: str
    limit: float | None = None

    @property
    def is_met(self) -> bool:
        return self.limit is None or self.value <= self.limit

    def cells(self) -> tuple[str, ...]:
        target = (
            "" if self.limit is None else f"{self.form.format(self.limit)}: {verdict(self.is_met)}"
        )
        return self.measure, self.form.format(self.value), target


SAVES = 10
TURN_SECONDS = 5
# Jumps to places all over the match, timing each until the screen has shown it.
SCRUB = """async (places) => {
    const [scrub, clock] = ["scrub", "clock"].map((id) => document.getElementById(id));
    const waits = [];
    for (const place of places) {
        const began = performance.now(), step = Math.floor(place * scrub.max);
        scrub.value = step;
        scrub.dispatchEvent(new Event("input"));
        while (!clock.value.endsWith(` ${step + 1}`)) await new Promise(requestAnimationFrame);
        waits.push(performance.now() - began);
    }
    return waits;
}"""


def duel() -> LocalMatch:
    entrants = [Entrant(ebnlang.load(net)) for net in ("veteran", "reactive")]
    return LocalMatch(open_game(), entrants, standard_registry())


def cost_of_a_turn(match: LocalMatch, observe: Observer = lambda _: None) -> float:
    began = time.process_time()
    for _ in range(TURN_SECONDS * BATCHES_PER_SECOND):
        match.step()
        observe(match)
    return time.process_time() - began


def recording(trace: Path, minutes: float) -> Iterator[Row]:
    """The same match twice, in turns, so that both meet the same load on the machine."""
    cost_of_a_turn(duel())  # loads the kernels
    plain, traced = duel(), duel()
    without = with_trace = 0.0
    with trace_writer(trace, header_of(traced)) as writer:
        recorder = Recorder(traced, [writer.write])
        while traced.seconds < minutes * 60:
            without += cost_of_a_turn(plain)
            with_trace += cost_of_a_turn(traced, recorder)
    yield Row("Match speed lost to `--trace`", 1 - without / with_trace, "{:.0%}", 0.25)


def replaying(trace: Path, minutes: float) -> Iterator[Row]:
    page = trace.with_suffix(".html")
    began = time.perf_counter()
    subprocess.run([*EBN, "view", trace], check=True, capture_output=True)
    yield Row(
        f"`ebn view` of {minutes:g} minutes, two bots", time.perf_counter() - began, "{:.1f} s", 3
    )
    for name, file in ("trace", trace), ("page", page):
        yield Row(f"Size of the {name}", file.stat().st_size / 1e6, "{:.1f} MB")
    if chromium := shutil.which("chromium"):
        yield from _browsing(page, chromium)
    else:
        print("The page is not measured: there is no `chromium` on the PATH.", file=sys.stderr)


def _browsing(page: Path, chromium: str) -> Iterator[Row]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": 1366, "height": 700})
        began = time.perf_counter()
        tab.goto(page.as_uri())
        tab.wait_for_selector("#clock:not(:empty)")
        yield Row("Opening the page", time.perf_counter() - began, "{:.2f} s", 3)
        chance = Random(0)
        waits = sorted(tab.evaluate(SCRUB, [chance.random() for _ in range(200)]))
        yield Row("Scrubbing to a random step, median", waits[100], "{:.0f} ms")
        yield Row("The same, 95th percentile", waits[190], "{:.0f} ms")


def reloading(folder: Path) -> Iterator[Row]:
    """From saving an import to the word that the bot has it."""
    (folder / "mine.ebn").write_text('Import "part.ebn"')
    (part := folder / "part.ebn").write_text("Import veteran")
    call = [*EBN, "run", folder / "mine.ebn", "--against", "reactive", "--watch", "--view"]
    waits = []
    with subprocess.Popen(call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as match:
        try:
            next(line for line in match.stderr if line.startswith(b"Watching"))
            for save in range(SAVES):
                time.sleep(1 + save / 200)  # so that saves fall all over the step
                began = time.perf_counter()
                part.write_text(
                    f"Import veteran Parameters name Inertia value .{save}1 endParameters"
                )
                next(line for line in match.stderr if line.startswith(b"Reloaded"))
                waits.append(time.perf_counter() - began)
        finally:
            match.terminate()
    yield Row(f"From a save to the reload, slowest of {SAVES}", max(waits), "{:.2f} s", 1)


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of veteran against reactive")
    options = parser.parse_args()
    print_head("Measure", "Result", "Limit")
    all_met = True
    with TemporaryDirectory() as name:
        trace = Path(name) / "match.jsonl"
        for row in chain(
            recording(trace, options.minutes),
            replaying(trace, options.minutes),
            reloading(trace.parent),
        ):
            print_row(*row.cells())
            all_met &= row.is_met
    return int(not all_met)


if __name__ == "__main__":
    run(main)
