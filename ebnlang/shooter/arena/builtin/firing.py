"""What a weapon does while its trigger is held, and when it is let go."""

from math import dist

from ebnlang.shooter.arena.builtin.aiming import faces_aim, scattered, shot_direction
from ebnlang.shooter.arena.builtin.ballistics import GUNFIRE_EARSHOT, Ballistics, distance_to_body
from ebnlang.shooter.arena.builtin.fire_modes import JAB, FireMode, fire_mode_of
from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.arena.builtin.turning import is_turned_by_aim
from ebnlang.shooter.arena.builtin.world import World
from ebnlang.shooter.arena.game import TICK_SECONDS
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.common.weapons import (
    HAMMER,
    HAMMER_CHARGE_RATE,
    HAMMER_FULL_CHARGE,
    HAMMER_REACH,
)
from ebnlang.shooter.gamebots.messages import NoiseHeard

CHUNK_SPREAD = 0.05  # of flak, about the line of the shot
# The hammer strikes by itself only with this charge, or at close range every blow would be weak.
HAMMER_LEAST_CHARGE = 0.5


def work_weapon(player: Player, world: World, ballistics: Ballistics) -> None:
    if world.time < player.weapon_ready_time:
        return
    fire = fire_mode_of(player)
    if fire.weapon is HAMMER:
        _work_hammer(player, fire, world, ballistics)
    elif fire.weapon is JAB:
        player.hammer_charge = 0.0
        if player.firing:
            _swing(player, fire, _line_to_enemy_in_reach(player, world), 1.0, world, ballistics)
    elif not is_turned_by_aim(player) or faces_aim(player):
        _fire(player, fire, world, ballistics)


def _fire(player: Player, fire: FireMode, world: World, ballistics: Ballistics) -> None:
    weapon, inventory, random = fire.weapon, player.inventory, world.random
    direction = shot_direction(player, fire, random)
    if speed := weapon.projectile_speed:
        count = random.randint(*weapon.projectiles)
        for _ in range(count):
            heading = scattered(direction, CHUNK_SPREAD, random) if count > 1 else direction
            ballistics.launch(player, fire, heading, speed)
        ballistics.warn(player, direction, speed)
    else:
        ballistics.strike(player, fire, direction)
    _recover(player, fire, world)
    if weapon.ammo:
        inventory.ammo[weapon.ammo] -= 1
    if not inventory.can_fire(weapon):
        player.hold(inventory.best_weapon(), world.time)


def _work_hammer(player: Player, fire: FireMode, world: World, ballistics: Ballistics) -> None:
    charge = player.hammer_charge
    if player.firing:
        charge = min(HAMMER_FULL_CHARGE, charge + HAMMER_CHARGE_RATE * TICK_SECONDS)
        player.hammer_charge = charge
        if charge < HAMMER_LEAST_CHARGE:
            return
    direction = _line_to_enemy_in_reach(player, world)
    if direction or not player.firing:
        player.hammer_charge = 0.0
        _swing(player, fire, direction, charge, world, ballistics)


def _swing(
    player: Player,
    fire: FireMode,
    line: Vector | None,
    force: float,
    world: World,
    ballistics: Ballistics,
) -> None:
    ballistics.strike(player, fire, line or player.rotation.direction, HAMMER_REACH, force)
    _recover(player, fire, world)


def _line_to_enemy_in_reach(player: Player, world: World) -> Vector | None:
    eyes = player.eyes
    for other in sorted(player.in_sight, key=lambda other: dist(other.location, eyes)):
        line = (other.location - eyes).unit
        if (
            not world.are_allies(player, other)
            and distance_to_body(eyes, line, other) < HAMMER_REACH
        ):
            return line
    return None


def _recover(player: Player, fire: FireMode, world: World) -> None:
    # In steady fire, count from when the shot was due: ticks then do not lower the rate.
    due = player.weapon_ready_time
    start = due if world.time - due < TICK_SECONDS else world.time
    player.weapon_ready_time = start + fire.weapon.interval
    noise = NoiseHeard(player.id, player.weapon.name)
    world.sound(noise, player, player.location, GUNFIRE_EARSHOT)
