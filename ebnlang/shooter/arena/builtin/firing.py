"""What each weapon fires while its trigger is held or when it is let go, and where it aims."""

from dataclasses import replace
from math import dist
from random import Random

from ebnlang.shooter.arena.builtin.ballistics import (
    GUNFIRE_EARSHOT,
    Ballistics,
    FireMode,
    distance_to_body,
)
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.turning import is_turned_by_aim, rotation_to
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.common.clock import TICK_SECONDS
from ebnlang.shooter.common.vector import FULL_TURN, Vector, signed
from ebnlang.shooter.common.weapons import (
    ENFORCER,
    FLAK_CANNON,
    HAMMER,
    HAMMER_CHARGE_RATE,
    HAMMER_FULL_CHARGE,
    HAMMER_REACH,
    MINIGUN,
    ROCKET_LAUNCHER,
    SHOCK_RIFLE,
)
from ebnlang.shooter.gamebots.messages import NoiseHeard

# How far to the side of its facing a player can point a weapon, and how far above or below.
YAW_TOLERANCE = FULL_TURN * 30 // 360
PITCH_TOLERANCE = FULL_TURN * 45 // 360

# A shot misses by a normally distributed error. Its deviation is the weapon's spread times the
# range, plus the distance that the target moves sideways in this time.
TRACKING_LAG_SECONDS = 0.05

CHUNK_SPREAD = 0.05  # of flak, about the line of the shot
# The hammer strikes by itself only with this charge, or at close range every blow would be weak.
HAMMER_LEAST_CHARGE = 0.5

_MAIN = {
    fire.weapon.name: fire
    for fire in (
        FireMode(HAMMER, 0.0, "impact"),
        FireMode(ENFORCER, 0.02, "shot"),
        FireMode(SHOCK_RIFLE, 0.012, "jolted"),
        FireMode(MINIGUN, 0.03, "shot"),
        FireMode(FLAK_CANNON, 0.02, "shredded"),
        FireMode(ROCKET_LAUNCHER, 0.02, "RocketDeath"),
    )
}

_JAB = replace(HAMMER, damage=(20, 20))
_SHOCK_BALL = replace(SHOCK_RIFLE, damage=(55, 55), projectile_speed=1000.0, splash_radius=70.0)
_FLAK_SHELL = replace(
    FLAK_CANNON,
    damage=(70, 70),
    interval=1.0,
    projectile_speed=1200.0,
    projectiles=(1, 1),
    splash_radius=150.0,
)
_ALTERNATE = _MAIN | {
    fire.weapon.name: fire
    for fire in (
        FireMode(_JAB, 0.0, "impact"),
        FireMode(replace(ENFORCER, interval=0.27), 0.05, "shot"),
        FireMode(_SHOCK_BALL, 0.012, "jolted"),
        FireMode(replace(MINIGUN, interval=0.08), 0.06, "shot"),
        FireMode(_FLAK_SHELL, 0.02, "FlakDeath"),
    )
}


class Firing:
    def __init__(self, world: World, ballistics: Ballistics) -> None:
        self._world, self._ballistics = world, ballistics

    def work_weapon(self, player: Player) -> None:
        if self._world.time < player.weapon_ready_time:
            return
        fire = (_ALTERNATE if player.alt_firing else _MAIN)[player.weapon.name]
        if fire.weapon is HAMMER:
            self._work_hammer(player, fire)
        elif fire.weapon is _JAB:
            player.hammer_charge = 0.0
            if player.firing:
                self._swing(player, fire, self._line_to_enemy_in_reach(player), 1.0)
        elif not is_turned_by_aim(player) or _faces_aim(player):
            self._fire(player, fire)

    def _fire(self, player: Player, fire: FireMode) -> None:
        weapon, inventory, random = fire.weapon, player.inventory, self._world.random
        direction = _shot_direction(player, fire, random)
        if speed := weapon.projectile_speed:
            count = random.randint(*weapon.projectiles)
            for _ in range(count):
                heading = _scattered(direction, CHUNK_SPREAD, random) if count > 1 else direction
                self._ballistics.launch(player, fire, heading, speed)
            self._ballistics.warn(player, direction, speed)
        else:
            self._ballistics.strike(player, fire, direction)
        self._recover(player, fire)
        if weapon.ammo:
            inventory.ammo[weapon.ammo] -= 1
        if not inventory.can_fire(weapon):
            player.hold(inventory.best_weapon(), self._world.time)

    def _work_hammer(self, player: Player, fire: FireMode) -> None:
        charge = player.hammer_charge
        if player.firing:
            charge = min(HAMMER_FULL_CHARGE, charge + HAMMER_CHARGE_RATE * TICK_SECONDS)
            player.hammer_charge = charge
            if charge < HAMMER_LEAST_CHARGE:
                return
        direction = self._line_to_enemy_in_reach(player)
        if direction or not player.firing:
            player.hammer_charge = 0.0
            self._swing(player, fire, direction, charge)

    def _swing(self, player: Player, fire: FireMode, line: Vector | None, force: float) -> None:
        direction = line or player.rotation.direction
        self._ballistics.strike(player, fire, direction, HAMMER_REACH, force)
        self._recover(player, fire)

    def _line_to_enemy_in_reach(self, player: Player) -> Vector | None:
        eyes = player.eyes
        for other in sorted(player.in_sight, key=lambda other: dist(other.location, eyes)):
            line = (other.location - eyes).unit
            if (
                not self._world.are_allies(player, other)
                and distance_to_body(eyes, line, other) < HAMMER_REACH
            ):
                return line
        return None

    def _recover(self, player: Player, fire: FireMode) -> None:
        # In steady fire, count from when the shot was due: ticks then do not lower the rate.
        due, now = player.weapon_ready_time, self._world.time
        start = due if now - due < TICK_SECONDS else now
        player.weapon_ready_time = start + fire.weapon.interval
        noise = NoiseHeard(player.id, player.weapon.name)
        self._world.sound(noise, player, player.location, GUNFIRE_EARSHOT)


def _faces_aim(player: Player) -> bool:
    if player.aim is None:
        return True
    wanted = rotation_to(player, player.aim)
    return (
        abs(signed(wanted.yaw - player.rotation.yaw)) <= YAW_TOLERANCE
        and abs(signed(wanted.pitch - player.rotation.pitch)) <= PITCH_TOLERANCE
    )


def _shot_direction(player: Player, fire: FireMode, random: Random) -> Vector:
    """Towards the player's aim if it roughly faces that, and otherwise straight ahead."""
    spread = fire.spread
    aim, eyes = player.aim, player.eyes
    if aim is None or not _faces_aim(player):
        return _scattered(player.rotation.direction, spread, random)
    line = aim.location - eyes
    if (target := aim.player) and target in player.in_sight:
        line = target.location - eyes
        along = line.unit
        sideways = target.velocity - along * target.velocity.dot(along)
        spread += TRACKING_LAG_SECONDS * sideways.length / max(line.length, 1.0)
        if speed := fire.weapon.projectile_speed:
            line = _lead(line, target.velocity.flat, speed)
    return _scattered(line.unit if any(line) else player.rotation.direction, spread, random)


def _scattered(direction: Vector, spread: float, random: Random) -> Vector:
    error = Vector(random.gauss(0, spread), random.gauss(0, spread), random.gauss(0, spread))
    return (direction + error - direction * error.dot(direction)).unit


def _lead(line: Vector, velocity: Vector, speed: float) -> Vector:
    """Towards where the target will be. Each guess gives a better time of flight for the next."""
    ahead = line
    for _ in range(3):
        ahead = line + velocity * (ahead.length / speed)
    return ahead
