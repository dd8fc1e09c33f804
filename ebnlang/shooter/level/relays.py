"""Teleporters, pads and pits that a level spells in a roundabout way, as the plain triggers."""

from dataclasses import replace

from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.entities import SCALE, Brush, Entity, MapReporter, face_on
from ebnlang.shooter.level.places import origin_of

_PAD_TRIGGER = Vector(-8, -8, 8), Vector(8, 8, 24)  # round the origin of Quake II's teleporter
_AXES = Vector(1, 0, 0), Vector(0, 1, 0), Vector(0, 0, 1)


def with_plain_triggers(entities: list[Entity], reporter: MapReporter) -> list[Entity]:
    relays = {
        entity.keys["targetname"]: entity
        for entity in entities
        if entity.kind in ("target_teleporter", "target_push", "target_kill")
        and "targetname" in entity.keys
    }
    plain = []
    for entity in entities:
        if entity.kind == "trigger_multiple" and entity.keys.get("target") in relays:
            entity = replace(entity, keys=_keys_for(relays[entity.keys["target"]], reporter))
        elif entity.kind == "misc_teleporter" and (origin := origin_of(entity, reporter)):
            low, high = (origin / SCALE + corner for corner in _PAD_TRIGGER)
            faces = [face_on(axis, axis.dot(high)) for axis in _AXES]
            faces += [face_on(axis * -1, -axis.dot(low)) for axis in _AXES]
            keys = entity.keys | {"classname": "trigger_teleport"}
            entity = Entity(entity.line, keys, [Brush(entity.line, faces, [])])
        plain.append(entity)
    return plain


def _keys_for(relay: Entity, reporter: MapReporter) -> dict[str, str]:
    """Of the trigger that does by itself what Quake III's relay does to whoever sets it off."""
    keys = {key: relay.keys[key] for key in relay.keys if key in ("target", "angle", "angles")}
    if relay.kind == "target_kill":
        return {"classname": "trigger_hurt", "dmg": "1000"}
    if relay.kind == "target_teleporter":
        return keys | {"classname": "trigger_teleport"}
    speed = reporter.number(relay, "speed", 1000) / 10  # a trigger's is in tens of units
    return keys | {"classname": "trigger_push", "speed": str(speed)}
