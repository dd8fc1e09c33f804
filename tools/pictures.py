"""Makes the pictures in docs/images. The replay page needs `chromium` on the PATH.

python -m tools.pictures
"""

import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

import ebnlang
from ebnlang.shooter.bot.standard import standard_registry
from ebnlang.shooter.common.vector import Rotation
from ebnlang.shooter.level.loading import load_level
from ebnlang.shooter.match.human import Controls, Human
from ebnlang.shooter.match.local import Entrant, LocalMatch
from ebnlang.shooter.match.open_game import open_game
from ebnlang.shooter.match.recording import Recorder, header_of
from ebnlang.shooter.view.map_picture import picture_of
from ebnlang.shooter.view.match_view import MatchView
from ebnlang.shooter.view.play_server import PlayServer
from ebnlang.trace.notes import NotesPart
from ebnlang.trace.reading import read_trace
from ebnlang.trace.records import Step, Trace
from ebnlang.viewer.graph_picture import draw
from ebnlang.viewer.notes_view import NotesView
from ebnlang.viewer.page import replay_page

IMAGES = Path(__file__).parent.parent / "docs" / "images"
EXPLAINED = "GoToEnemy"
CRAFTER, CRAFTED = IMAGES.parent.parent / "examples" / "crafter", "Collect(Iron)"
APART = 500  # units between the players, so that both can be made out


def played() -> Trace:
    entrants = [Entrant(ebnlang.load(net)) for net in ("veteran", "reactive")]
    steps: list[Step] = []
    with closing(open_game(level="gallery")) as game:
        match = LocalMatch(game, entrants, standard_registry())
        header = header_of(match)
        match.play(120, [Recorder(match, [steps.append])])
    return Trace(header, steps)


def interest(step: Step) -> tuple[object, ...]:
    """Best is a hurt bot that shoots, and dodges when it might have closed in."""
    us, them = step.scene.players
    return (
        15 < step.time < 105 and us.location.distance_to(them.location) > APART,
        len({"Dodge", "ShootEnemy"} & step.turns[0].states.keys()),
        them.id in step.turns[0].activity.sees,
        bool(step.scene.shots),
        40 < us.health < 80,
    )


def screenshot(page: str, moment: int, explained: str, chromium: str) -> bytes:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": 1366, "height": 768})
        tab.set_content(page)
        tab.fill("#scrub", str(moment))
        tab.wait_for_selector(f"#clock:text('step {moment + 1}')")
        tab.click(f'[aria-label="{explained}"]')
        tab.mouse.move(0, 0)
        tab.wait_for_selector(".chosen")
        return tab.screenshot()


def in_play(chromium: str) -> bytes:
    """A person's view, of a player who keeps facing the bot until it fires from some way off."""
    with closing(open_game(level="gallery")) as game, sync_playwright() as playwright:
        match = LocalMatch(game, [Entrant(ebnlang.load("veteran"))], standard_registry())
        human, bot = Human(game, None), match.seats[0].agent.bot
        with PlayServer(header_of(match), human) as server:
            browser = playwright.chromium.launch(executable_path=chromium)
            tab = browser.new_page(viewport={"width": 1100, "height": 620})
            tab.goto(server.player_url)
            server.was_opened.wait()
            while True:
                match.step()
                server.show(match)
                line = bot.location - human.known.me.location
                if human.known.enemy and game.scene().shots and line.length > APART:
                    break
                human.obey(Controls(yaw=Rotation.along(line).yaw))
            tab.wait_for_function(f"seat.sight?.time === {game.time}")
            tab.evaluate(
                "performance.now = () => 1e9; seat.view.take(seat.sight)"
            )  # stops the fading
            return tab.screenshot()


def crafter() -> tuple[str, int]:
    """The page of an episode, and a moment at which the agent is on its way to iron."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "crafter.jsonl"
        play = ["run", "network.ebn", "--game", "game.py", "--trace", str(path)]
        subprocess.run([sys.executable, "-m", "ebnlang", *play], cwd=CRAFTER, check=True)
        trace = read_trace(path, NotesPart)
    moment = next(n for n, step in enumerate(trace.steps) if CRAFTED in step.turns[0].states)
    return replay_page(trace._replace(steps=trace.steps[: 2 * moment]), NotesView), moment


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    (IMAGES / "veteran.svg").write_bytes(draw(ebnlang.load("veteran"), "svg"))
    (IMAGES / "gallery-map.svg").write_bytes(picture_of(load_level("gallery")).encode())
    chromium = shutil.which("chromium") or sys.exit("there is no `chromium` on the PATH")
    trace = played()
    moment = trace.steps.index(max(trace.steps, key=interest))
    page = replay_page(trace, MatchView)
    (IMAGES / "replay.png").write_bytes(screenshot(page, moment, EXPLAINED, chromium))
    (IMAGES / "playing.png").write_bytes(in_play(chromium))
    (IMAGES / "crafter.png").write_bytes(screenshot(*crafter(), CRAFTED, chromium))


if __name__ == "__main__":
    main()
