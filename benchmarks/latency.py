"""The time from a key to the picture under `ebn run --human`, in Chromium on loopback.

    python -m benchmarks.latency

A time runs from the key's event to the end of the first frame that is drawn from a sight in which
the player has moved. The keys come at random moments, and so at every phase of the game's tick.
"""

import os
import re
import shutil
import signal
from random import Random
from statistics import median, quantiles
from subprocess import DEVNULL, PIPE, Popen

from playwright.sync_api import Page, sync_playwright

from benchmarks.script import EBN, at_most, parser_for, print_table, run

LIMIT_MILLISECONDS = 100
_STOPWATCH = """() => {
  window.times = [];
  let pressed = null;
  const hold = seat.controls.hold.bind(seat.controls);
  seat.controls.hold = (key, button, isDown) => {
    const { at, health } = seat.sight.me;
    pressed = isDown && health ? { time: event.timeStamp, at: String(at) } : null;
    hold(key, button, isDown);
  };
  const draw = seat.view.draw.bind(seat.view);
  seat.view.draw = () => {
    draw();
    if (!pressed || String(seat.sight.me.at) === pressed.at) return;
    if (seat.sight.me.health) times.push(performance.now() - pressed.time);
    pressed = null;
  };
}"""


def key_times(page: Page, presses: int) -> list[float]:
    page.wait_for_function("seat.sight?.time > 2", timeout=0)
    page.evaluate(_STOPWATCH)
    dice = Random(0)
    for press in range(presses):
        page.keyboard.press("ad"[press % 2], delay=250)
        page.wait_for_timeout(300 + dice.uniform(0, 50))  # until the player has stopped
    return page.evaluate("times")


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--presses", type=int, default=200)
    parser.add_argument("--net", default="veteran")
    arguments = parser.parse_args()
    command = [*EBN, "run", arguments.net, "--human"]
    environment = os.environ | {"BROWSER": "true"}  # a program that opens nothing
    with (
        Popen(command, env=environment, stdout=DEVNULL, stderr=PIPE, text=True) as game,
        sync_playwright() as playwright,
    ):
        try:
            url = next(found[0] for line in game.stderr if (found := re.search("http.+", line)))
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            page.goto(url)
            times = key_times(page, arguments.presses)
        finally:
            game.send_signal(signal.SIGINT)
    figures = (median(times), quantiles(times, n=20)[-1], max(times))
    row = [
        len(times),
        *(f"{each:.0f}" for each in figures),
        at_most(max(times), LIMIT_MILLISECONDS),
    ]
    print_table(["Keys timed", "Median, ms", "95%, ms", "Longest, ms", "Target"], [row])
    return int(max(times) > LIMIT_MILLISECONDS)


if __name__ == "__main__":
    run(main)
