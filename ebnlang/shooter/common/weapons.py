"""The weapons, with Unreal Tournament's numbers before its "hardcore" factor."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Weapon:
    name: str
    damage: tuple[int, int]  # the least and the most, for one bullet, rocket or chunk
    interval: float  # seconds between shots
    ammo: str | None = None  # weapons that name the same ammo share it
    ammo_with_it: int = 0
    projectile_speed: float | None = None  # None: it hits at once
    projectiles: tuple[int, int] = (1, 1)
    splash_radius: float = 0.0


HAMMER_REACH = 120.0
HAMMER_CHARGE_RATE = 0.75  # a second; damage is multiplied by the charge
HAMMER_FULL_CHARGE = 1.5

HAMMER = Weapon("ImpactHammer", (60, 60), 0.5)
ENFORCER = Weapon("Enforcer", (17, 17), 0.41, "bullets", 30)
SHOCK_RIFLE = Weapon("ShockRifle", (40, 40), 0.79, "cores", 20)
MINIGUN = Weapon("Minigun2", (9, 14), 0.13, "bullets", 50)
ROCKET_LAUNCHER = Weapon("UT_Eightball", (75, 75), 0.9, "rockets", 6, 900.0, splash_radius=220.0)
FLAK_CANNON = Weapon("UT_FlakCannon", (16, 16), 0.73, "shells", 10, 2500.0, projectiles=(6, 8))

# From worst to best, as a request for the best weapon ranks them.
WEAPONS = {
    weapon.name: weapon
    for weapon in (HAMMER, ENFORCER, SHOCK_RIFLE, MINIGUN, FLAK_CANNON, ROCKET_LAUNCHER)
}

MOST_AMMO = {"bullets": 199, "cores": 50, "rockets": 48, "shells": 50}
