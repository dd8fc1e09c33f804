"""Which of a file's entities are in the game: not those of an omitted layer, or of other modes."""

import re
from collections import defaultdict
from dataclasses import replace

from ebnlang.shooter.level.entities import Entity, MapReporter
from ebnlang.shooter.level.places import DOMINATION_POINT, FLAGS, SPAWNS

# What Quake III, OpenArena and Quake Live call each of our modes. Early Quake Live has numbers.
_GAME_TYPES = {
    "dm": {"dm", "ffa", "0"},
    "tdm": {"tdm", "team", "3"},
    "ctf": {"ctf", "5"},
    "dom": {"dom", "domination"},
}
_NOT_IN_DEATHMATCH = 2048  # a bit of spawnflags in Quake and Quake II, whose team games obey it too
_SPECTATORS_ONLY = 1  # a bit of a teleporter's spawnflags in Quake III; players only, in Quake
_QUAKE_3_EXITS = ("misc_teleporter_dest", "target_position")


def entities_in_play(entities: list[Entity], mode: str, reporter: MapReporter) -> list[Entity]:
    exported = _exported(entities, reporter)
    exits = {each.keys.get("targetname") for each in exported if each.kind in _QUAKE_3_EXITS}

    def is_for_spectators(entity: Entity) -> bool:
        is_quake_3s = entity.kind == "trigger_teleport" and entity.keys.get("target", "") in exits
        return is_quake_3s and bool(reporter.flags(entity) & _SPECTATORS_ONLY)

    unwanted = [
        each for each in exported if is_for_spectators(each) or not _is_for(each, mode, reporter)
    ]
    spawns = [entity for entity in unwanted if entity.kind in SPAWNS]
    if spawns and len(spawns) == sum(entity.kind in SPAWNS for entity in exported):
        reporter.warn(spawns[0].line, f"no spawn is meant for {mode}, so all of them are used")
        unwanted = [entity for entity in unwanted if entity.kind not in SPAWNS]
    for entity in unwanted:
        reporter.warn(entity.line, f"this entity is not meant for {mode}; it is left out")
    left_out = set(map(id, unwanted))
    return [entity for entity in exported if id(entity) not in left_out]


def _exported(entities: list[Entity], reporter: MapReporter) -> list[Entity]:
    """As TrenchBroom exports them. A member names only the group or layer that is next above it."""
    members = defaultdict(list)
    for entity in entities:
        if entity.kind != "worldspawn" and entity.keys.get("_tb_type") != "_tb_layer":
            members[entity.keys.get("_tb_group") or entity.keys.get("_tb_layer")].append(entity)
    pending = [each for each in entities if reporter.number(each, "_tb_layer_omit_from_export", 0)]
    for layer in pending:
        name = layer.keys.get("_tb_name", "Default Layer")[:40]
        reporter.warn(layer.line, f"the layer {name!r} is omitted from export; it is left out")
    omitted = set()
    while pending:
        omitted.add(id(entity := pending.pop()))
        if entity.kind == "worldspawn":  # the default layer, which has whatever names no other
            pending += members.pop(None, [])
        elif "_tb_id" in entity.keys:
            pending += members.pop(entity.keys["_tb_id"], [])
    return [
        replace(entity, brushes=[], patches=[]) if id(entity) in omitted else entity
        for entity in entities
        if id(entity) not in omitted or entity.kind == "worldspawn"
    ]


def _is_for(entity: Entity, mode: str, reporter: MapReporter) -> bool:
    if entity.kind == "worldspawn":
        return True
    # Only one mode uses these, and a report of the level should show them whatever its mode.
    mode = "ctf" if entity.kind in FLAGS else "dom" if entity.kind == DOMINATION_POINT else mode

    def names_mode(key: str) -> bool:
        words = re.findall(r"\w+", entity.keys.get(key, "").lower())
        return not _GAME_TYPES[mode].isdisjoint(words)

    return not (
        reporter.flags(entity) & _NOT_IN_DEATHMATCH
        or reporter.number(entity, "notfree" if mode == "dm" else "notteam", 0)
        or reporter.number(entity, "notq3a", 0)  # it stands in for one that is marked `notta`
        or reporter.number(entity, "notvq3", 0)  # or for one that is marked `notcpm`
        or any(reporter.number(entity, f"not{name}", 0) for name in _GAME_TYPES[mode])
        or not _passes_filter(entity.keys.get("gametypefilter", "").lower(), mode)
        or names_mode("not_gametype")
        or names_mode("!gametype")
        or (entity.keys.get("gametype") and not names_mode("gametype"))
    )


def _passes_filter(written: str, mode: str) -> bool:
    """Xonotic lists the modes that have an entity; or after a minus, those that lack it."""
    names = {mode, "noteams" if mode == "dm" else "teams"}
    return not written or names.isdisjoint(re.findall(r"\w+", written)) == written.startswith("-")
