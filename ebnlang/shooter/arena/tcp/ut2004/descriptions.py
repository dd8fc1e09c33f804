"""What UT2004 tells a bot about bodies, damage, volumes and items, with the arena's numbers."""

from ebnlang.shooter.common import body
from ebnlang.shooter.common.pickups import PICKUPS, Pickup
from ebnlang.shooter.common.weapons import HAMMER, HAMMER_REACH, MOST_AMMO, WEAPONS, Weapon
from ebnlang.shooter.gamebots import messages as m
from ebnlang.shooter.gamebots.lines import compose
from ebnlang.shooter.gamebots.ut2004.classes import INVENTORY_TYPES, PICKUP_TYPES
from ebnlang.shooter.gamebots.ut2004.forms import NUMBER, VECTOR
from ebnlang.shooter.gamebots.values import ROTATION

_AMMO_TYPES = {
    "ImpactHammer": "XWeapons.ShieldAmmo",
    "Enforcer": INVENTORY_TYPES["EClip"],
    "ShockRifle": INVENTORY_TYPES["ShockCore"],
    "Minigun2": INVENTORY_TYPES["Miniammo"],
    "UT_FlakCannon": INVENTORY_TYPES["FlakAmmo"],
    "UT_Eightball": INVENTORY_TYPES["RocketPack"],
}
PROJECTILE_TYPES = {"UT_FlakCannon": "XWeapons.FlakChunk", "UT_Eightball": "XWeapons.RocketProj"}
# The arena's types of damage and the Doom engine's. In UT2004 flak counts as bullets too.
_BULLETS = ("shot", "shredded", "Enforcer", "Minigun2", "UT_FlakCannon")
SHIELD_GUN_CHARGE = 100  # the hammer needs no ammo, but Pogamut will not draw an empty weapon


def pickup_type(name: str) -> str:
    return PICKUP_TYPES.get(name, name)


def amount_of(name: str) -> int:
    return rounds_of(name, PICKUPS[name].amount if name in PICKUPS else 0)


def rounds_of(name: str, rounds: int) -> int:
    return SHIELD_GUN_CHARGE if name == HAMMER.name else rounds


def describe_settings(player: str, name: str, vision_time: float, tracing: bool) -> str:
    return compose(
        "CONFCH",
        Id=f"{player}_CONFCH",
        BotId=player,
        ManualSpawn=False,
        AutoTrace=tracing,
        Invulnerable=False,
        Name=name,
        SpeedMultiplier=NUMBER.write(1),
        RotationRate=ROTATION.write((body.TURN_RATE, body.TURN_RATE, 0)),
        VisionTime=NUMBER.write(vision_time),
        ShowDebug=False,
        ShowFocalPoint=False,
        DrawTraceLines=False,
        SynchronousOff=False,
        AutoPickupOff=False,
    )


def describe_body(player: str) -> str:
    return compose(
        "INITED",
        BotId=player,
        HealthStart=body.STARTING_HEALTH,
        HealthFull=PICKUPS["MedBox"].limit,
        HealthMax=PICKUPS["HealthVial"].limit,
        AdrenalineStart=0,
        AdrenalineMax=100,
        ShieldStrengthStart=0,
        ShieldStrengthMax=PICKUPS["UT_ShieldBelt"].amount,
        MaxMultiJump=0,
        DamageScaling=NUMBER.write(1),
        GroundSpeed=NUMBER.write(body.RUN_SPEED),
        AirSpeed=NUMBER.write(body.RUN_SPEED),
        AccelRate=NUMBER.write(body.ACCELERATION),
        JumpZ=NUMBER.write(body.JUMP_SPEED),
        MultiJumpBoost=0,
    )


def weapon_traits(damage_type: str) -> dict[str, bool]:
    """In UT2004 all damage by a weapon is direct, a blast's too."""
    is_bullet = damage_type in _BULLETS
    return {"Flaming": False, "DirectDamage": True, "BulletHit": is_bullet, "VehicleHit": False}


def damage_traits(damage_type: str, attacker: str | None) -> dict[str, bool]:
    """The Doom engine names no attacker, and either no type or the weapon."""
    by_world = attacker is None and damage_type not in ("", *WEAPONS)
    return weapon_traits(damage_type) | {"DirectDamage": not by_world, "CausedByWorld": by_world}


def describe_volume(zone: str) -> str:
    """The volume that stands for a zone, given by its id."""
    kind = zone.rpartition(".")[2]
    is_lava = kind.startswith(m.LAVA)
    return compose(
        "VCH",
        Id=zone,
        ZoneVelocity=VECTOR.write((0, 0, 0)),
        ZoneGravity=VECTOR.write((0, 0, -body.GRAVITY)),
        WaterVolume=kind.startswith(m.WATER),
        PainCausing=is_lava,
        Destructive=False,
        DamagePerSec=NUMBER.write(body.LAVA_DAMAGE_RATE * is_lava),
        DamageType="Burned" if is_lava else "None",
        NoInventory=False,
        MoveProjectiles=False,
        NeutralZone=False,
    )


def describe_item_classes() -> list[str]:
    """Pogamut cannot use an item whose class it was not told of."""
    others = (pickup for pickup in PICKUPS.values() if pickup.name not in WEAPONS)
    by_type = {PICKUP_TYPES[pickup.name]: pickup for pickup in reversed(list(others))}
    return [*map(_describe_weapon, WEAPONS.values()), *map(_describe_pickup, by_type.values())]


def _item_class(name: str, category: str, **details: object) -> str:
    return compose(
        "ITC",
        InventoryType=INVENTORY_TYPES.get(name, "None"),
        PickupType=PICKUP_TYPES[name],
        ItemCategory=category,
        **details,
    )


def _describe_weapon(weapon: Weapon) -> str:
    least, most = weapon.damage
    speed = weapon.projectile_speed
    most_ammo = rounds_of(weapon.name, MOST_AMMO.get(weapon.ammo or "", 0))
    return _item_class(
        weapon.name,
        "Weapon",
        Melee=weapon is HAMMER,
        Sniping=False,
        UsesAltAmmo=False,
        PriSplashDamage=weapon.splash_radius > 0,
        PriLeadTarget=speed is not None,
        PriInstantHit=speed is None,
        PriFireRate=NUMBER.write(weapon.interval),
        PriAmmoPerFire=int(weapon.ammo is not None),
        PriDamageMin=least,
        PriDamageMax=most,
        PriAmmoType=_AMMO_TYPES[weapon.name],
        PriInitialAmount=amount_of(weapon.name),
        PriMaxAmount=most_ammo,
        PriMaxRange=NUMBER.write(HAMMER_REACH if weapon is HAMMER else body.SIGHT_RANGE),
        PriProjType=PROJECTILE_TYPES.get(weapon.name, "None"),
        PriDamage=NUMBER.write(most),
        PriSpeed=NUMBER.write(speed or 0),
        PriDamageRadius=NUMBER.write(weapon.splash_radius),
        SecAmmoType=_AMMO_TYPES[weapon.name],
        SecMaxAmount=most_ammo,
    )


def _describe_pickup(pickup: Pickup) -> str:
    name, amount = pickup.name, pickup.amount
    if pickup.kind == "ammo":
        ammo_type = INVENTORY_TYPES[name]
        return _item_class(
            name, "Ammo", PriAmmoType=ammo_type, PriMaxAmount=pickup.limit, Amount=amount
        )
    if pickup.kind == "health":
        return _item_class(
            name, "Health", Amount=amount, SuperHeal=pickup.limit > body.STARTING_HEALTH
        )
    return _item_class(name, "Shield", Amount=amount)
