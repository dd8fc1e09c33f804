"""Turns a player by one tick, according to its standing orders."""

import math

from ebnlang.shooter.arena.builtin.player import Player, Spin, Spot
from ebnlang.shooter.common.body import EYE_HEIGHT, TURN_RATE
from ebnlang.shooter.common.clock import TICK_SECONDS
from ebnlang.shooter.common.vector import (
    FULL_TURN,
    UNITS_PER_RADIAN,
    Rotation,
    signed,
)

TURN_PER_TICK = round(TURN_RATE * TICK_SECONDS)
UNDERFOOT = 4.0  # the direction to a place this near is meaningless


def rotation_to(player: Player, spot: Spot) -> Rotation:
    (x, y, z), (to_x, to_y, to_z) = player.location, spot.location
    distance = math.hypot(to_x - x, to_y - y)
    if distance < UNDERFOOT:
        return player.rotation
    # A place is given at the height of a body's centre, so looking at one nearby is looking level.
    height = to_z - z - (EYE_HEIGHT if spot is player.aim and not spot.player else 0.0)
    pitch = 0.0 if spot is player.destination else math.atan2(height, distance)
    yaw = math.atan2(to_y - y, to_x - x)
    return Rotation(
        round(pitch * UNITS_PER_RADIAN) % FULL_TURN, round(yaw * UNITS_PER_RADIAN) % FULL_TURN
    )


def is_turned_by_aim(player: Player) -> bool:
    return player.aim is not None and (player.facing is None or player.facing_settled)


def apply_turn(player: Player) -> None:
    """Let orders follow the players that they name, and turn."""
    if in_sight := player.in_sight:
        for spot in (player.destination, player.facing, player.aim):
            if type(spot) is Spot and spot.player and spot.player in in_sight:
                spot.location = spot.player.location
    if is_turned_by_aim(player):
        player.facing = None
    facing = player.facing or player.aim
    if facing is None:
        return
    pitch, yaw, _ = player.rotation
    if isinstance(facing, Spin):
        turn = _limited(facing.yaw)
        facing.yaw -= turn
        player.rotation = Rotation(pitch, (yaw + turn) % FULL_TURN)
        if not facing.yaw:
            player.facing = None
        return
    wanted = rotation_to(player, facing) if isinstance(facing, Spot) else facing
    if wanted != player.rotation:
        player.rotation = Rotation(_towards(pitch, wanted[0]), _towards(yaw, wanted[1]))
    if player.destination is None and player.rotation == wanted:
        player.facing_settled = True


def _towards(angle: int, wanted: int) -> int:
    return (angle + _limited(signed(wanted - angle))) % FULL_TURN


def _limited(turn: int) -> int:
    return TURN_PER_TICK if turn > TURN_PER_TICK else max(turn, -TURN_PER_TICK)
