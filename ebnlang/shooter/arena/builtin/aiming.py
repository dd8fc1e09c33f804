"""Where a shot goes: aim correction, leading, and the error that lets a dodge work."""

from random import Random

from ebnlang.shooter.arena.builtin.fire_modes import FireMode
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.turning import rotation_to
from ebnlang.shooter.common.vector import FULL_TURN, Vector, signed

# How far to the side of its facing a player can point a weapon, and how far above or below.
YAW_TOLERANCE = FULL_TURN * 30 // 360
PITCH_TOLERANCE = FULL_TURN * 45 // 360

# A shot misses by a normally distributed error. Its deviation is the weapon's spread times the
# range, plus the distance that the target moves sideways in this time.
TRACKING_LAG_SECONDS = 0.05


def faces_aim(player: Player) -> bool:
    if player.aim is None:
        return True
    wanted = rotation_to(player, player.aim)
    return (
        abs(signed(wanted.yaw - player.rotation.yaw)) <= YAW_TOLERANCE
        and abs(signed(wanted.pitch - player.rotation.pitch)) <= PITCH_TOLERANCE
    )


def shot_direction(player: Player, fire: FireMode, random: Random) -> Vector:
    """Towards the player's aim if it roughly faces that, and otherwise straight ahead."""
    spread = fire.spread
    aim, eyes = player.aim, player.eyes
    if aim is None or not faces_aim(player):
        return scattered(player.rotation.direction, spread, random)
    line = aim.location - eyes
    if (target := aim.player) and target in player.in_sight:
        line = target.location - eyes
        along = line.unit
        sideways = target.velocity - along * target.velocity.dot(along)
        spread += TRACKING_LAG_SECONDS * sideways.length / max(line.length, 1.0)
        if speed := fire.weapon.projectile_speed:
            line = _lead(line, target.velocity.flat, speed)
    return scattered(line.unit if any(line) else player.rotation.direction, spread, random)


def scattered(direction: Vector, spread: float, random: Random) -> Vector:
    error = Vector(random.gauss(0, spread), random.gauss(0, spread), random.gauss(0, spread))
    return (direction + error - direction * error.dot(direction)).unit


def _lead(line: Vector, velocity: Vector, speed: float) -> Vector:
    """Towards where the target will be. Each guess gives a better time of flight for the next."""
    ahead = line
    for _ in range(3):
        ahead = line + velocity * (ahead.length / speed)
    return ahead
