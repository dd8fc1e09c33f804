"""What recording and watching cost: --trace, the replay page of a long match, and --watch.

    python -m benchmarks.trace --minutes 10

The page is opened in the Chromium on the PATH, at the size of a laptop's screen.
"""

import argparse
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import ebnlang
from ebnlang.agent.repertoire import Repertoire
from ebnlang.match.games import open_game
from ebnlang.match.local import Entrant, LocalMatch
from ebnlang.match.recording import Recorder, header_of
from ebnlang.trace.writing import trace_writer

Row = tuple[str, str, str]
EBN = sys.executable, "-m", "ebnlang"
SAVES = 10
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


def play(seconds: float, trace: Path | None) -> float:
    """The CPU seconds that veteran against reactive takes, opening the trace included."""
    entrants = [Entrant(ebnlang.load(net)) for net in ("veteran", "reactive")]
    with closing(open_game()) as game, ExitStack() as stack:
        match = LocalMatch(game, entrants, Repertoire())
        began = time.process_time()
        observers = []
        if trace:
            writer = stack.enter_context(trace_writer(trace, header_of(match)))
            observers.append(Recorder(match, [writer.write]))
        match.play(seconds, observers)
        return time.process_time() - began


def recording(folder: Path, repeats: int) -> Iterator[Row]:
    trace = folder / "short.jsonl"
    play(10, trace)
    pairs = [(play(60, None), play(60, trace)) for _ in range(repeats)]
    lost = statistics.median(1 - plain / traced for plain, traced in pairs)
    yield f"Match speed lost to `--trace`, median of {repeats}", f"{lost:.0%}", "25%"


def replaying(folder: Path, minutes: float) -> Iterator[Row]:
    trace, page = folder / "long.jsonl", folder / "long.html"
    play(minutes * 60, trace)
    began = time.perf_counter()
    subprocess.run([*EBN, "view", trace], check=True, capture_output=True)
    yield f"`ebn view` of {minutes:g} minutes, two bots", f"{time.perf_counter() - began:.1f} s", ""
    for name, file in ("trace", trace), ("page", page):
        yield f"Size of the {name}", f"{file.stat().st_size / 1e6:.1f} MB", ""
    if chromium := shutil.which("chromium"):
        yield from _browsing(page, chromium)
    else:
        yield "Opening the page", "not measured: no `chromium` on the PATH", "3 s"


def _browsing(page: Path, chromium: str) -> Iterator[Row]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": 1366, "height": 700})
        began = time.perf_counter()
        tab.goto(page.as_uri())
        tab.wait_for_selector("#clock:not(:empty)")
        yield (
            "Opening the page, to its first picture",
            f"{time.perf_counter() - began:.2f} s",
            "3 s",
        )
        chance = Random(0)
        waits = sorted(tab.evaluate(SCRUB, [chance.random() for _ in range(200)]))
        yield (
            "Scrubbing to a random step: median, 95%",
            f"{waits[100]:.0f}, {waits[190]:.0f} ms",
            "",
        )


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
    yield f"From a save to the reload, slowest of {SAVES}", f"{max(waits):.2f} s", "1 s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=10, help="of the match for the page")
    parser.add_argument("--repeats", type=int, default=15, help="one-minute matches for --trace")
    options = parser.parse_args()
    print("| Measure | Result | Limit |\n|---|---|---|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        for rows in (
            recording(folder, options.repeats),
            replaying(folder, options.minutes),
            reloading(folder),
        ):
            for row in rows:
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
