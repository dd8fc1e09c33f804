"""What the page shows to a person who plays: only what that player knows or has in sight."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ebnlang.shooter.bot.things import Event, Thing
from ebnlang.shooter.common.body import SIGHT_RANGE, VIEW_CONE_COSINE, VIEW_CONE_DEGREES
from ebnlang.shooter.common.scene import FLAG, POINT, Scene
from ebnlang.shooter.common.teams import NO_TEAM
from ebnlang.shooter.common.vector import Rotation, Vector
from ebnlang.shooter.common.weapons import WEAPONS
from ebnlang.shooter.level.kernels.level_arrays import CENTRE, IS_PAD
from ebnlang.shooter.level.level import Level
from ebnlang.shooter.match.human import Human
from ebnlang.shooter.view.log_text import event_text

RAYS = 60  # across the view cone, to light the floor that is in sight
SHOT_PIECE = 100.0  # a shot is shown piece by piece, so that it gives away no hidden shooter

_TOLD = ("chat", "team_chat", "died", "killed", "noise", "picked_up", "pickup_heard", "projectile")
# What a person calls the pickups and weapons whose class is not plain words.
_TITLES = {
    "ImpactHammer": "Impact Hammer",
    "ShockRifle": "Shock Rifle",
    "Minigun2": "Minigun",
    "UT_FlakCannon": "Flak Cannon",
    "UT_Eightball": "Rocket Launcher",
    "EClip": "bullets",
    "Miniammo": "bullets",
    "ShockCore": "shock cores",
    "FlakAmmo": "flak shells",
    "RocketPack": "rockets",
    "MedBox": "a medical kit",
    "HealthVial": "a health vial",
    "HealthPack": "a health pack",
    "ThighPads": "thigh pads",
    "Armor2": "body armor",
    "UT_ShieldBelt": "a shield belt",
}


def fixtures_of(level: Level) -> list[tuple[str, list[int]]]:
    """What a plan of the level marks beside its floors."""
    triggers = level.geometry.triggers.tolist()
    return [
        *(("lift" if each.is_lift else "door", _whole(each.location)) for each in level.movers),
        *(("pad" if row[IS_PAD] else "teleporter", _whole(row[CENTRE:][:3])) for row in triggers),
    ]


def sight_of(human: Human) -> dict[str, Any]:
    known, is_alive = human.known, human.is_alive
    me, scores, scene = known.me, human.game.scores(), human.game.scene()
    names = {id: score.name for id, score in scores.items()}
    players = [each for each in known.players.values() if each.visible]
    ammo = known.inventory.weapons
    is_newborn = is_alive and known.spawned_at == known.time  # its first weapons are no news
    events = [event for event in known.events if event.kind in _TOLD and not is_newborn]
    return {
        "time": human.game.time,
        "me": {
            "id": human.id,
            "name": names[human.id],
            "team": me.team,
            "at": _whole(me.location),
            "yaw": me.rotation.yaw,
            "health": me.health * is_alive,
            "armor": me.armor * is_alive,
            "weapon": me.weapon,
            "hasFlag": is_alive and known.game.have_flag is not None,
        },
        "weapons": [
            (name, ammo.get(name), bool(each.ammo), _TITLES.get(name, name))
            for name, each in WEAPONS.items()
        ],
        "players": [
            {"id": each.id, "name": each.name, "team": each.team, "at": _whole(each.location)}
            | {"yaw": Rotation.along(each.facing).yaw}
            for each in players
        ],
        "things": list(_things(human)),
        "light": _light(human) if is_alive else [],
        "shots": list(_shots(human, scene)) if is_alive else [],
        "isHurt": any(event.kind == "damaged" for event in known.events),
        "hasHit": any(event.kind == "hit" for event in known.events),
        "events": [event_text(_titled(event), human.id, names, as_you=True) for event in events],
        "incoming": [
            Rotation.along(event.direction).yaw
            for event in events
            if event.kind == "projectile" and event.direction
        ],
        "flagStolen": known.game.enemy_has_flag,
        "frags": [(score.name, score.team, score.frags) for score in scores.values()],
        "scores": list(scene.team_scores.items()),  # the dead are sent none
    }


def _titled(event: Event) -> Event:
    is_pickup = event.kind == "picked_up"
    return event._replace(what=_TITLES.get(event.what, event.what)) if is_pickup else event


def _things(human: Human) -> Iterator[dict[str, Any]]:
    """Each as it was last seen. One that is out of sight is not `present`."""
    known = human.known

    def entry(thing: Thing, class_name: str, team: int = NO_TEAM) -> dict[str, Any]:
        present = thing.visible and human.is_alive
        at = _whole(thing.location)
        return {"className": class_name, "at": at, "team": team, "present": present}

    yield from (entry(each, each.class_name) for each in known.items.values())
    yield from (entry(each, POINT, each.controller) for each in known.points.values())
    yield from (entry(each, FLAG, each.team) for each in known.flags.values())


def _light(human: Human) -> list[list[int]]:
    """Where level rays across the view cone end."""
    eyes, ahead = human.eyes, Rotation(0, human.known.me.rotation.yaw).direction * SIGHT_RANGE
    ends = (eyes + ahead.turned(VIEW_CONE_DEGREES * (ray / RAYS - 0.5)) for ray in range(RAYS + 1))
    return [_whole((human.game.trace(eyes, end) or [end])[0][:2]) for end in ends]


def _shots(human: Human, scene: Scene) -> Iterator[list[int]]:
    eyes, facing = human.eyes, human.known.me.rotation.direction
    for start, end in scene.shots:
        pieces = math.ceil(start.distance_to(end) / SHOT_PIECE) or 1
        points = (start + (end - start) * (cut / pieces) for cut in range(pieces + 1))
        for first, last in pairwise(points):
            middle = (first + last) / 2
            in_cone = (middle - eyes).unit.dot(facing) >= VIEW_CONE_COSINE
            if in_cone and not human.game.trace(eyes, middle):
                yield _whole((*first[:2], *last[:2]))


def _whole(numbers: Vector | tuple[float, ...] | list[float]) -> list[int]:
    return [round(number) for number in numbers]
