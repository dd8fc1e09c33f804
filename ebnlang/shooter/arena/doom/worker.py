"""The process that holds vizdoom: controls come in on standard input, and frames go out.

vizdoom writes into its working folder, and leaves a process and shared memory behind unless it
is closed. Here it has a folder of its own, and is closed when standard input ends, which it does
however the server dies.
"""

import contextlib
import os
import pickle
import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import vizdoom

from ebnlang.shooter.arena.doom.frames import (
    CLIENT,
)
from ebnlang.shooter.arena.doom.session import BUTTONS, VARIABLES, Session

# With one host the engine opens no port. With two it would listen on every interface.
ARGUMENTS = (
    "-host 1 -deathmatch +sv_forcerespawn 1 +sv_noautoaim 1 +sv_respawnprotect 1 "
    "+sv_spawnfarthest 1 +sv_nocrouch 1 +sv_weaponstay 0 +viz_respawn_delay 1 "
    f"+neverswitchonpickup 1 +name {CLIENT}"
)


def _configured(seed: int) -> Any:
    doom = vizdoom.DoomGame()
    doom.set_doom_scenario_path(str(Path(vizdoom.scenarios_path, "cig.wad")))
    doom.set_doom_map("map02")
    doom.set_mode(vizdoom.Mode.PLAYER)
    doom.set_seed(seed % 2**32)
    doom.add_game_args(ARGUMENTS)
    doom.set_window_visible(False)
    doom.set_screen_resolution(vizdoom.ScreenResolution.RES_160X120)
    doom.set_screen_format(vizdoom.ScreenFormat.DOOM_256_COLORS8)
    doom.set_render_weapon(False)  # it would hide things from the labels
    doom.set_labels_buffer_enabled(True)
    doom.set_objects_info_enabled(True)
    doom.set_sectors_info_enabled(True)
    doom.set_notifications_buffer_enabled(True)
    doom.set_notifications_buffer_size(1)
    doom.set_available_buttons([getattr(vizdoom.Button, name) for name in BUTTONS])
    doom.set_available_game_variables([getattr(vizdoom.GameVariable, name) for name in VARIABLES])
    return doom


def _serve(seed: int, folder: str, receive: Callable[[], Any], send: Callable[[Any], None]) -> None:
    doom = _configured(seed)
    try:
        doom.init()
        session = Session(doom)
        send((folder, doom.get_instance_id(), session.layout()))
        while True:
            send(session.step(receive()))
    finally:
        doom.close()


def main(seed: int) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    # The engine must neither read our requests nor print among our answers.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("r+b") as nowhere:
        os.dup2(nowhere.fileno(), 0)
        os.dup2(nowhere.fileno(), 1)

    def send(answer: object) -> None:
        pickle.dump(answer, answers)
        answers.flush()

    with contextlib.suppress(EOFError, BrokenPipeError), answers:
        try:
            with (
                tempfile.TemporaryDirectory(prefix="ebn-doom-") as folder,
                contextlib.chdir(folder),
            ):
                _serve(seed, folder, lambda: pickle.load(requests), send)
        except Exception as error:  # vizdoom's own have no common base
            send(str(error) or type(error).__name__)


if __name__ == "__main__":
    main(int(sys.argv[1]))
