"""Doom's weapons and pickups, and the Unreal class that stands for each."""

from typing import NamedTuple

from ebnlang.shooter.arena.doom.frames import LEVEL, SCALE, TICS_PER_SECOND
from ebnlang.shooter.common import weapons

_PER_TIC = SCALE * TICS_PER_SECOND


class Gun(NamedTuple):
    class_name: str
    obituary: str  # words of the notice of a death by it
    ammo_per_shot: int = 1
    missile: str | None = None
    missile_speed: float | None = None
    # Bullets stray, and a launcher just raised stays silent, unless the trigger is let go
    # between shots. The others lose time by that.
    tapped: bool = True

    @property
    def id(self) -> str:
        return f"{LEVEL}.{self.class_name}"


# By slot, from worst to best, as in Unreal.
GUNS = {
    1: Gun(weapons.HAMMER.name, "beaten up", ammo_per_shot=0),
    2: Gun(weapons.ENFORCER.name, "handgun"),
    6: Gun(weapons.SHOCK_RIFLE.name, "energy", 1, "PlasmaBall", 25 * _PER_TIC, False),
    4: Gun(weapons.MINIGUN.name, "minigun"),
    3: Gun(weapons.FLAK_CANNON.name, "shotgun", 2, tapped=False),
    5: Gun(weapons.ROCKET_LAUNCHER.name, "missile", 1, "Rocket", 20 * _PER_TIC),
    7: Gun("WarheadLauncher", "SKAG", 40, "BFGBall", 25 * _PER_TIC),
}


class Pickup(NamedTuple):
    class_name: str
    notice: str  # how the engine's notice of taking it begins


# By Doom's class: all that the level has.
PICKUPS = {
    "Medikit": Pickup("MedBox", "Took a large health"),
    "GreenArmor": Pickup("ThighPads", "Put on a force"),
    "BlueArmor": Pickup("Armor2", "Put on the attuned"),
    "Clip": Pickup("EClip", "Picked up some bullets"),
    "ClipBox": Pickup("Miniammo", "Picked up a case"),
    "ShellBox": Pickup("FlakAmmo", "Picked up a box"),
    "RocketAmmo": Pickup("RocketPack", "Picked up a missile"),
    "RocketBox": Pickup("RocketPack", "Picked up a crate"),
    "Cell": Pickup("ShockCore", "Picked up an energy"),
    "CellPack": Pickup("ShockCore", "Picked up a large energy"),
    "SuperShotgun": Pickup(GUNS[3].class_name, "Got the double"),
    "Chaingun": Pickup(GUNS[4].class_name, "Got the minigun"),
    "RocketLauncher": Pickup(GUNS[5].class_name, "Got the missile"),
    "PlasmaRifle": Pickup(GUNS[6].class_name, "Got the polaric"),
    "BFG9000": Pickup(GUNS[7].class_name, "Got the SKAG"),
}


def loaded_slots(ammo: dict[int, int]) -> list[int]:
    """The weapons that are owned and can fire, from worst to best."""
    return [slot for slot, gun in GUNS.items() if ammo.get(slot, -1) >= gun.ammo_per_shot]
