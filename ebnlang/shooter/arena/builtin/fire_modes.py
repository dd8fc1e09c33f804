"""What each weapon fires, by the trigger that is held."""

from dataclasses import replace
from typing import NamedTuple

from ebnlang.shooter.arena.builtin.player import Player
from ebnlang.shooter.common.weapons import (
    ENFORCER,
    FLAK_CANNON,
    HAMMER,
    MINIGUN,
    ROCKET_LAUNCHER,
    SHOCK_RIFLE,
    Weapon,
)


class FireMode(NamedTuple):
    weapon: Weapon
    spread: float  # the deviation of a shot from its aim, as a share of the range
    damage_type: str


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

JAB = replace(HAMMER, damage=(20, 20))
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
        FireMode(JAB, 0.0, "impact"),
        FireMode(replace(ENFORCER, interval=0.27), 0.05, "shot"),
        FireMode(_SHOCK_BALL, 0.012, "jolted"),
        FireMode(replace(MINIGUN, interval=0.08), 0.06, "shot"),
        FireMode(_FLAK_SHELL, 0.02, "FlakDeath"),
    )
}


def fire_mode_of(player: Player) -> FireMode:
    return (_ALTERNATE if player.alt_firing else _MAIN)[player.weapon.name]
