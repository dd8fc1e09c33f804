"""UT2004's names for things, and the nearest UT99 names, which are ours."""

from functools import lru_cache

from ebnlang.shooter.common.pickups import PICKUPS
from ebnlang.shooter.common.weapons import WEAPONS
from ebnlang.shooter.gamebots.lines import plain

# What a player holds. A weapon's or an ammo's class on the ground has `Pickup` appended.
INVENTORY_TYPES = {
    "ImpactHammer": "XWeapons.ShieldGun",
    "Enforcer": "XWeapons.AssaultRifle",
    "ShockRifle": "XWeapons.ShockRifle",
    "Minigun2": "XWeapons.Minigun",
    "UT_FlakCannon": "XWeapons.FlakCannon",
    "UT_Eightball": "XWeapons.RocketLauncher",
    "EClip": "XWeapons.AssaultAmmo",
    "ShockCore": "XWeapons.ShockAmmo",
    "Miniammo": "XWeapons.MinigunAmmo",
    "FlakAmmo": "XWeapons.FlakAmmo",
    "RocketPack": "XWeapons.RocketAmmo",
}
PICKUP_TYPES = {name: f"{held}Pickup" for name, held in INVENTORY_TYPES.items()} | {
    "HealthVial": "XPickups.MiniHealthPack",
    "MedBox": "XPickups.HealthPack",
    "HealthPack": "XPickups.SuperHealthPack",
    "ThighPads": "XPickups.ShieldPack",
    "UT_ShieldBelt": "XPickups.SuperShieldPack",  # UT2004 has no belt: the amount tells them apart
    "Armor2": "XPickups.SuperShieldPack",
}

# By our name; the others are the same in both.
GAME_TYPES = {"BotDeathMatchPlus": "BotDeathMatch", "BotDomination": "BotDoubleDomination"}


def _bare(written: str) -> str:
    return written.strip().rpartition(".")[2].removesuffix("Pickup")


_OUR_CLASSES = {
    _bare(theirs).lower(): ours for ours, theirs in (PICKUP_TYPES | INVENTORY_TYPES).items()
}
_OUR_GAMES = {theirs.lower(): ours for ours, theirs in GAME_TYPES.items()}


@lru_cache(maxsize=256)
def our_class(written: str, amount: int | None = None) -> str:
    """A class with no counterpart keeps its own name, without package or `Pickup`."""
    bare = _bare(plain(written))
    name = _OUR_CLASSES.get(bare.lower().removesuffix("pickup"), bare)
    if name == "Armor2" and amount == PICKUPS["UT_ShieldBelt"].amount:
        return "UT_ShieldBelt"
    return "" if name.lower() == "none" else name


def our_game_type(written: str) -> str:
    bare = _bare(plain(written))
    return _OUR_GAMES.get(bare.lower(), bare)


def is_weapon(name: str) -> bool:
    """Of the things that stay in an inventory, all but ammo are."""
    return name in WEAPONS or (name not in PICKUPS and "ammo" not in name.lower())
