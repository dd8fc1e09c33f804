"""The brushes and patches of a level's entities as solids, each with what it is made of."""

from typing import NamedTuple

import numpy as np

from ebnlang.shooter.level.entities import FARTHEST, SCALE, Entity, MapReporter, Patch, is_for_quake
from ebnlang.shooter.level.hulls import Hull, facets_of, hulls_of, planes_through
from ebnlang.shooter.level.kernels.level_arrays import (
    CLIP,
    LAVA,
    PAD,
    PIT,
    SOLID,
    TELEPORTER,
    WATER,
    Floats,
)
from ebnlang.shooter.level.materials import NOTHING, material_of

MOST_SOLIDS = 150_000  # brushes and facets of patches; keeps a build within a gigabyte
MOST_PATCH_SIDE = 99  # the editors stop at 31 control points
DEADLY_DAMAGE = 50  # a trigger_hurt that does this much is a pit
_STARTS_OFF = 1  # a bit of its spawnflags; nothing here would switch it on

MOVERS = ("func_door", "func_door_secret", "func_plat")
_KEPT_STILL = ("func_bobbing", "func_conveyor", "func_water")
_FIXED = ("worldspawn", "func_group", "func_wall", "func_static", "func_button", *_KEPT_STILL)
_IN_ANOTHER_FILE = ("misc_external_map", "misc_prefab")
_SOLID_MODEL = 2  # a bit of a misc_model's spawnflags; a model without it blocks nothing
_TRIGGERS = {"trigger_teleport": TELEPORTER, "trigger_push": PAD}
_INTANGIBLE = ("trigger_", "func_areaportal")  # how their names begin


class Solid(NamedTuple):
    hull: Hull
    contents: int
    entity: Entity


def solids_of(entities: list[Entity], reporter: MapReporter) -> list[Solid]:
    shapes: list[Floats] = []
    sources: list[tuple[Entity, int, int | None]] = []  # with the line of a brush; None for a facet
    is_quake = is_for_quake(entities)

    def contents_of(entity: Entity, line: int, textures: list[str], flags: int = 0) -> int:
        if (contents := _contents_by_kind(entity, reporter)) is not None:
            return contents
        contents, guess = material_of(textures, flags, is_quake)
        if entity.kind == "func_water":
            return LAVA if contents == LAVA else WATER
        if guess:
            reporter.warn(line, guess)
        if entity.kind in MOVERS and contents in (WATER, LAVA):
            reporter.warn(entity.line, "a liquid that moves is not supported, and is left out")
            return NOTHING
        return contents

    for entity in entities:
        for brush in entity.brushes:
            contents = contents_of(entity, brush.line, brush.textures, brush.flags)
            if contents != NOTHING:
                points = _scaled(brush.points).reshape(-1, 9)
                shapes.append(planes_through(points))
                sources.append((entity, contents, brush.line))
                _check_count(shapes, brush.line, reporter)
        for patch in entity.patches:
            contents = contents_of(entity, patch.line, [patch.texture])
            if contents in (SOLID, CLIP) and _is_sound(patch, reporter):
                facets = facets_of(_scaled(patch.rows))
                shapes += facets
                sources += [(entity, contents, None)] * len(facets)
                _check_count(shapes, patch.line, reporter)
        if entity.kind in _KEPT_STILL:
            reporter.warn(entity.line, f"a {entity.kind} is kept still")
        elif entity.kind in _IN_ANOTHER_FILE or (
            entity.kind == "misc_model" and reporter.flags(entity) & _SOLID_MODEL
        ):
            reporter.warn(entity.line, f"a {entity.kind} is in another file, and is left out")

    solids = []
    for index, hull in sorted(hulls_of(shapes), key=lambda pair: pair[0]):
        entity, contents, line = sources[index]
        if isinstance(hull, Hull):
            if np.abs(hull.box).max() > FARTHEST:
                limit = f"{FARTHEST / SCALE:,.0f} units of the origin"
                raise reporter.error(line or entity.line, f"a level must lie within {limit}")
            solids.append(Solid(hull, contents, entity))
        elif line is not None:
            reporter.warn(line, f"this brush {hull}; it is left out")
    return solids


def _check_count(shapes: list[Floats], line: int, reporter: MapReporter) -> None:
    if len(shapes) > MOST_SOLIDS:
        raise reporter.error(line, f"a level may have at most {MOST_SOLIDS:,} brushes and facets")


def _scaled(points: object) -> Floats:
    # The points of a face need not be corners, so they may lie well outside the level.
    return np.clip(np.array(points, dtype=np.float64), -1e9, 1e9) * SCALE


def _is_sound(patch: Patch, reporter: MapReporter) -> bool:
    sides = {len(patch.rows), *map(len, patch.rows)}
    is_grid = len(set(map(len, patch.rows))) == 1
    if is_grid and all(side % 2 and 3 <= side <= MOST_PATCH_SIDE for side in sides):
        return True
    rule = f"an odd number of control points each way, from 3 to {MOST_PATCH_SIDE}"
    reporter.warn(patch.line, f"this patch needs {rule}; it is left out")
    return False


def _contents_by_kind(entity: Entity, reporter: MapReporter) -> int | None:
    """None if that depends on each brush."""
    kind = entity.kind
    if kind in _TRIGGERS:
        return _TRIGGERS[kind]
    if kind == "trigger_hurt":
        if "targetname" in entity.keys and reporter.flags(entity) & _STARTS_OFF:
            reporter.warn(entity.line, "this trigger_hurt starts switched off; it is left out")
            return NOTHING
        return PIT if reporter.number(entity, "dmg", 5) >= DEADLY_DAMAGE else LAVA
    if "illusionary" in kind or kind.startswith(_INTANGIBLE):
        return NOTHING
    if kind in _FIXED + MOVERS or kind.startswith("func_detail"):
        return None
    name = kind[:40] or "brush with no classname"
    reporter.warn(entity.line, f"a {name} is not supported, and is left out")
    return NOTHING
