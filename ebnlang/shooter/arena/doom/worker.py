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
from pathlib import Path
from typing import Any

import vizdoom

from ebnlang.shooter.arena.doom.equipment import GUNS, PICKUPS
from ebnlang.shooter.arena.doom.frames import (
    CLIENT,
    FULL_THRUST,
    SCALE,
    TICS_PER_SECOND,
    ClientPlayer,
    Controls,
    Frame,
    LevelLayout,
    Line,
    Sector,
    Thing,
)
from ebnlang.shooter.common.body import HALF_HEIGHT
from ebnlang.shooter.common.vector import FULL_TURN, UNITS_PER_DEGREE, ZERO, Rotation, Vector

LAVA_SECTOR = 0  # of this level; the engine does not say which sectors hurt
RUN = 50  # a movement button's value for full thrust

BUTTONS = (
    "MOVE_FORWARD_BACKWARD_DELTA",
    "MOVE_LEFT_RIGHT_DELTA",
    "LOOK_UP_DOWN_DELTA",
    "TURN_LEFT_RIGHT_DELTA",
    "ATTACK",
    "JUMP",
    *(f"SELECT_WEAPON{slot}" for slot in GUNS),
)
VARIABLES = (
    *("POSITION_X", "POSITION_Y", "POSITION_Z", "VELOCITY_X", "VELOCITY_Y", "PITCH", "ANGLE"),
    *("HEALTH", "ARMOR", "SELECTED_WEAPON", "ATTACK_READY", "DAMAGE_TAKEN", "DAMAGECOUNT"),
    *(f"{what}{slot}" for slot in GUNS for what in ("WEAPON", "AMMO")),
)
MISSILES = {gun.missile for gun in GUNS.values()}
WOUNDS = {"Blood", "BFGExtra"}

# With one host the engine opens no port. With two it would listen on every interface.
ARGUMENTS = (
    "-host 1 -deathmatch +sv_forcerespawn 1 +sv_noautoaim 1 +sv_respawnprotect 1 "
    "+sv_spawnfarthest 1 +sv_nocrouch 1 +sv_weaponstay 0 +viz_respawn_delay 1 "
    f"+neverswitchonpickup 1 +name {CLIENT}"
)


class Session:
    """A running engine, translated to and from Unreal's units."""

    def __init__(self, doom: Any) -> None:
        self._doom = doom
        self._yaw = 0.0
        self._places: dict[int, Vector] = {}

    def layout(self) -> LevelLayout:
        def line(raw: Any) -> Line:
            start, end = (raw.x1 * SCALE, raw.y1 * SCALE), (raw.x2 * SCALE, raw.y2 * SCALE)
            return Line(start, end, raw.is_blocking)

        state = self._doom.get_state()
        sectors = [
            Sector(
                sector.floor_height * SCALE,
                sector.ceiling_height * SCALE,
                [line(raw) for raw in sector.lines],
                hurts=index == LAVA_SECTOR,
            )
            for index, sector in enumerate(state.sectors)
        ]
        self._doom.set_sectors_info_enabled(False)  # nothing in this level moves
        things = sorted(Thing(raw.id, raw.name, _place(raw)) for raw in state.objects)
        return LevelLayout(
            sectors,
            [thing for thing in things if thing.kind in PICKUPS],
            [thing.location for thing in things if thing.kind == "ExplosiveBarrel"],
        )

    def step(self, controls: Controls) -> Frame:
        if controls.add_bot:
            self._doom.send_game_command("addbot")
        turn = controls.yaw / UNITS_PER_DEGREE
        ahead, left, _ = controls.thrust.turned(-self._yaw - turn) * (RUN / FULL_THRUST)
        self._doom.set_action(
            [round(ahead), round(-left), controls.pitch / UNITS_PER_DEGREE, -turn]
            + [controls.attack, controls.jump]
            + [slot == controls.slot for slot in GUNS]
        )
        self._doom.advance_action()
        return self._frame()

    def _frame(self) -> Frame:
        state, server = self._doom.get_state(), self._doom.get_server_state()
        before, self._places = self._places, {}
        rivals, missiles, wounds, blasts = {}, [], [], []
        body = None
        for raw in state.objects:
            number = raw.id
            kind = raw.name
            if kind == "DoomPlayer" and raw.category == "Self":
                body = self._moving(raw, before)
            elif kind == "DoomPlayer":
                rivals[number] = self._moving(raw, before)
            elif kind in MISSILES:
                missiles.append(self._moving(raw, before))
            elif kind in WOUNDS:
                self._places[number] = _place(raw)
                if number not in before:
                    wounds.append(self._places[number])
            elif kind == "DeadExplosiveBarrel":
                blasts.append(_place(raw))
        players = zip(server.players_names, server.players_frags, strict=True)
        return Frame(
            self._client(dict(zip(VARIABLES, state.game_variables.tolist(), strict=True)), body),
            rivals,
            missiles,
            wounds,
            blasts,
            on_screen=frozenset(label.object_id for label in state.labels),
            notices=(state.notifications_buffer or "").splitlines(),
            frags=dict(list(players)[: server.player_count]),
        )

    def _moving(self, raw: Any, before: dict[int, Vector]) -> Thing:
        place = self._places[raw.id] = _place(raw)
        velocity = (place - before.get(raw.id, place)) * TICS_PER_SECOND
        return Thing(raw.id, raw.name, place, _units(raw.angle), velocity)

    def _client(self, values: dict[str, float], body: Thing | None) -> ClientPlayer:
        self._yaw = values["ANGLE"]
        place = _centre(values["POSITION_X"], values["POSITION_Y"], values["POSITION_Z"])
        momentum = Vector(values["VELOCITY_X"], values["VELOCITY_Y"], 0) * SCALE * TICS_PER_SECOND
        owned = (slot for slot in GUNS if values[f"WEAPON{slot}"])
        return ClientPlayer(
            body or Thing(-1, "DeadDoomPlayer", place, _units(self._yaw), ZERO),
            Rotation(_units(-values["PITCH"]), _units(self._yaw)),
            momentum,
            health=max(0, int(values["HEALTH"])),
            armor=int(values["ARMOR"]),
            slot=int(values["SELECTED_WEAPON"]),
            ready=bool(values["ATTACK_READY"]),
            ammo={slot: int(values[f"AMMO{slot}"]) for slot in owned},
            damage_taken=int(values["DAMAGE_TAKEN"]),
            damage_done=int(values["DAMAGECOUNT"]),
        )


def _units(degrees: float) -> int:
    return round(degrees * UNITS_PER_DEGREE) % FULL_TURN


def _centre(x: float, y: float, feet: float) -> Vector:
    return Vector(x * SCALE, y * SCALE, feet * SCALE + HALF_HEIGHT)


def _place(raw: Any) -> Vector:
    return _centre(raw.position_x, raw.position_y, raw.position_z)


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

    with contextlib.suppress(EOFError, OSError), answers:  # a closed pipe is EINVAL on Windows
        try:
            with (
                tempfile.TemporaryDirectory(prefix="ebn-doom-") as folder,
                contextlib.chdir(folder),
                contextlib.closing(_configured(seed)) as doom,
            ):
                doom.init()
                session = Session(doom)
                send((folder, doom.get_instance_id(), session.layout()))
                while True:
                    send(session.step(pickle.load(requests)))
        except Exception as error:  # vizdoom's own have no common base
            send(str(error) or type(error).__name__)


if __name__ == "__main__":
    main(int(sys.argv[1]))
