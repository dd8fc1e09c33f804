"""The pickups, by their Unreal Tournament class."""

from dataclasses import dataclass
from functools import lru_cache

from ebnlang.shooter.common.weapons import HAMMER, MOST_AMMO, WEAPONS


@dataclass(frozen=True, slots=True)
class Pickup:
    name: str
    kind: str  # "health", "armor", "ammo" or "weapon"
    amount: int
    respawn_seconds: float = 30.0
    limit: int = 0  # health or ammo is not raised past this
    absorption: float = 0.0  # the share of damage that armor takes
    ammo: str | None = None


def _ammo(name: str, ammo: str, amount: int) -> Pickup:
    return Pickup(name, "ammo", amount, limit=MOST_AMMO[ammo], ammo=ammo)


PICKUPS = {
    pickup.name: pickup
    for pickup in (
        Pickup("MedBox", "health", 20, 20.0, limit=100),
        Pickup("HealthVial", "health", 5, 30.0, limit=199),
        Pickup("HealthPack", "health", 100, 100.0, limit=199),
        Pickup("ThighPads", "armor", 50, absorption=0.5),
        Pickup("Armor2", "armor", 100, absorption=0.75),
        Pickup("UT_ShieldBelt", "armor", 150, 60.0, absorption=1.0),
        _ammo("EClip", "bullets", 20),
        _ammo("Miniammo", "bullets", 50),
        _ammo("ShockCore", "cores", 10),
        _ammo("RocketPack", "rockets", 12),
        _ammo("FlakAmmo", "shells", 10),
        *(
            Pickup(weapon.name, "weapon", weapon.ammo_with_it, ammo=weapon.ammo)
            for weapon in WEAPONS.values()
            if weapon is not HAMMER
        ),
    )
}

_SPELLINGS = {name.lower(): name for name in (*PICKUPS, *WEAPONS)}


@lru_cache(maxsize=256)
def class_name(written: str) -> str:
    """Our spelling of a class, without its package: `Botpack.enforcer` is `Enforcer`."""
    bare = written.rpartition(".")[2]
    return _SPELLINGS.get(bare.lower(), bare)
