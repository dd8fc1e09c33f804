"""Spawns, pickups, flags and domination points, set down where a body can stand, or hung."""

from itertools import product
from typing import NamedTuple

from ebnlang.shooter.common.body import HALF_HEIGHT, RADIUS, STEP_HEIGHT
from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.common.vector import FULL_TURN, Vector
from ebnlang.shooter.level.entities import FARTHEST, SCALE, Entity, MapReporter, is_for_quake
from ebnlang.shooter.level.kernels.collision import first_zone_on, is_free, trace, zones_at
from ebnlang.shooter.level.kernels.level_arrays import (
    IN_PIT,
    ON_PAD,
    TELEPORTED,
    Floats,
    Geometry,
    triple,
)

_LONGEST_SETTLING = 4096.0

_TEAM_SPAWNS = {
    "team_ctf_redspawn": 0,
    "team_ctf_bluespawn": 1,
    "info_player_team1": 0,
    "info_player_team2": 1,
}
SPAWNS = (*_TEAM_SPAWNS, "info_player_deathmatch", "info_player_start")
DOMINATION_POINT = "domination_point"
FLAGS = {"team_ctf_redflag": 0, "team_ctf_blueflag": 1, "item_flag_team1": 0, "item_flag_team2": 1}
_OUR_PICKUPS = {
    name: pickup
    for pickup, names in {
        "MedBox": "item_health item_health_large holdable_medkit",
        "HealthVial": "item_health_small",
        "HealthPack": "item_health_mega item_regen",
        "ThighPads": "item_armor_shard item_armor_jacket item_armor1",
        "Armor2": "item_armor_combat item_armor2",
        "UT_ShieldBelt": "item_armor_body item_armorinv item_quad item_invis item_haste item_enviro"
        " item_artifact_super_damage item_artifact_invulnerability item_artifact_invisibility",
        "Enforcer": "weapon_machinegun",
        "ShockRifle": "weapon_railgun weapon_plasmagun weapon_hyperblaster",
        "Minigun2": "weapon_lightning weapon_nailgun weapon_supernailgun weapon_chaingun",
        "UT_Eightball": "weapon_rocketlauncher weapon_grenadelauncher weapon_bfg"
        " weapon_prox_launcher",
        "UT_FlakCannon": "weapon_shotgun weapon_supershotgun",
        "EClip": "ammo_bullets",
        "Miniammo": "ammo_lightning ammo_nails ammo_belt item_spikes item_cells",
        "ShockCore": "ammo_slugs ammo_cells",
        "RocketPack": "ammo_rockets ammo_grenades ammo_bfg ammo_mines item_rockets",
        "FlakAmmo": "ammo_shells item_shells",
    }.items()
    for name in names.split()
}
_QUAKE_MEGAHEALTH = 2  # a bit of item_health's spawnflags
_SUSPENDED = 1  # a bit of a pickup's spawnflags in Quake III
# In Quake that same bit gives the size of these, and of item_health.
_QUAKE_AMMUNITION = ("item_shells", "item_spikes", "item_rockets", "item_cells")
_PICKUP_PREFIXES = ("item_", "weapon_", "ammo_", "holdable_")

# Where to look for room round an origin, nearest first: editors put items closer to walls and
# floors than a body can be.
_ASIDE, _UPWARDS = (0, -10, 10, -20, 20, -35, 35), (0, 10, 22, 41, 60, -15)
_NUDGES = sorted(
    map(Vector._make, product(_ASIDE, _ASIDE, _UPWARDS)),
    key=lambda nudge: 3 * nudge.flat.length + abs(nudge.z),
)


class Spawn(NamedTuple):
    location: Vector
    yaw: int
    team: int
    connected: bool = False


class Item(NamedTuple):
    location: Vector
    pickup: str
    connected: bool = False
    hangs: bool = False


class Flag(NamedTuple):
    location: Vector
    team: int


class Point(NamedTuple):
    location: Vector
    name: str  # may be empty


class Places(NamedTuple):
    spawns: list[Spawn]
    items: list[Item]
    flags: list[Flag]
    points: list[Point]

    def every(self) -> list[Spawn | Item | Flag | Point]:
        """In the order of their nodes, which are the graph's first."""
        return [*self.spawns, *self.items, *self.flags, *self.points]


def origin_of(entity: Entity, reporter: MapReporter) -> Vector | None:
    origin = Vector(*reporter.numbers(entity, "origin", [FARTHEST] * 3)) * SCALE
    if max(map(abs, origin)) <= FARTHEST:
        return origin
    reporter.warn(entity.line, f"this {entity.kind} has no origin within the level; it is left out")
    return None


def yaw_of(entity: Entity, reporter: MapReporter) -> int:
    return round(reporter.angles(entity)[1] % 360 / 360 * FULL_TURN) % FULL_TURN


def standing_place(
    geometry: Geometry, movers: Floats, origin: Vector, drop: float = _LONGEST_SETTLING
) -> Vector | None:
    """The nearest room for a body, lowered on to the floor if that is within `drop`."""
    for nudge in _NUDGES:
        x, y, z = map(float, origin + nudge)
        if is_free(geometry, (x, y, z)):
            share = trace(geometry, movers, (x, y, z), (x, y, z - drop), RADIUS, HALF_HEIGHT)[0]
            # A little above, so that rounding cannot put it in the floor.
            return Vector(round(x, 2), round(y, 2), round(z - drop * share * (share < 1) + 0.02, 2))
    return None


def resting_place(geometry: Geometry, movers: Floats, origin: Vector, zones: int) -> Vector | None:
    """The standing place, unless it has no floor, or the way down meets one of these zones."""
    top, place = (standing_place(geometry, movers, origin, drop) for drop in (0, _LONGEST_SETTLING))
    if top is None or place is None:
        return None
    below = triple(place - Vector(0, 0, 1))
    has_floor = trace(geometry, movers, triple(place), below, RADIUS, HALF_HEIGHT)[2] >= 0
    met = zones_at(geometry, first_zone_on(geometry, triple(top), triple(place), zones))[0]
    return place if has_floor and not met & zones else None


def places_of(
    entities: list[Entity], geometry: Geometry, movers: Floats, reporter: MapReporter
) -> Places:
    places = Places([], [], [], [])
    has_deathmatch = any(entity.kind == "info_player_deathmatch" for entity in entities)
    teams = _TEAM_SPAWNS | {
        "info_player_deathmatch" if has_deathmatch else "info_player_start": NO_TEAM
    }
    gifts = {entity.keys.get("target", "") for entity in entities if entity.kind == "target_give"}
    never_suspended = _QUAKE_AMMUNITION + ("item_health",) * is_for_quake(entities)
    for entity in entities:
        kind = entity.kind
        if not (kind in teams or kind in _OUR_PICKUPS or kind in FLAGS or kind == DOMINATION_POINT):
            if kind.startswith(_PICKUP_PREFIXES) and kind != "item_botroam":  # only a hint for bots
                reporter.warn(entity.line, f"no pickup is like {kind[:40]}; it is left out")
            continue
        if (origin := origin_of(entity, reporter)) is None:
            continue
        room = standing_place(geometry, movers, origin, 0.0)
        if kind in teams and room is None:
            reporter.warn(entity.line, "this spawn has no room for a body; it is left out")
            continue
        zones = IN_PIT | TELEPORTED | ON_PAD if kind in teams else IN_PIT
        floor = resting_place(geometry, movers, origin, zones)
        location, falls_out = floor or room or origin, bool(room and not floor)
        if kind in teams:
            places.spawns.append(Spawn(location, yaw_of(entity, reporter), teams[kind]))
        elif kind in FLAGS:
            places.flags.append(Flag(location, FLAGS[kind]))
        elif kind == DOMINATION_POINT:
            places.points.append(Point(location, entity.keys.get("message", "")))
        elif entity.keys.get("targetname") in gifts:
            reporter.warn(entity.line, "this pickup is for a target_give; it is left out")
        else:
            options = reporter.flags(entity)
            is_mega = kind == "item_health" and options & _QUAKE_MEGAHEALTH
            pickup = "HealthPack" if is_mega else _OUR_PICKUPS[kind]
            is_aloft = falls_out or origin.z - location.z > STEP_HEIGHT
            if is_aloft and options & _SUSPENDED and kind not in never_suspended:
                places.items.append(
                    Item(Vector(*(round(x, 2) for x in origin)), pickup, hangs=True)
                )
            elif falls_out:
                reporter.warn(entity.line, "this pickup falls into a pit; it is left out")
            else:
                places.items.append(Item(location, pickup))
    if not places.spawns:
        raise reporter.error(None, "the level has no usable spawn; add an info_player_deathmatch")
    return places
