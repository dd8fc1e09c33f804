"""`ebn run --human`: opens the page in which a person plays."""

import sys
from subprocess import DEVNULL, Popen

from ebnlang.cli.console import err
from ebnlang.shooter.view.play_server import PlayServer

OPENING_SECONDS = 10.0  # the match waits this long for its page


def open_page(server: PlayServer) -> None:
    err.print(f"Play at {server.player_url}", style="bold", soft_wrap=True)
    # In a process of its own, so that a browser neither writes to our terminal nor dies of Ctrl-C.
    command = [sys.executable, "-I", "-m", "webbrowser", server.player_url]
    Popen(command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True)
    server.was_opened.wait(OPENING_SECONDS)
