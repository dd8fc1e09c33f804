"""The brushes and patches of a level's entities as solids, each with what it is made of."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ebnlang.shooter.level.entities import FARTHEST, SCALE, Entity, Patch, Reporter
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

MOST_SOLIDS = 150_000  # brushes and facets of patches; keeps a build within a gigabyte
MOST_PATCH_SIDE = 99  # the editors stop at 31 control points
DEADLY_DAMAGE = 50  # a trigger_hurt that does this much is a pit
_STARTS_OFF = 1  # a bit of its spawnflags; nothing here would switch it on

MOVERS = ("func_door", "func_door_secret", "func_plat")
_FIXED = ("worldspawn", "func_group", "func_wall", "func_static", "func_button", "func_bobbing")
_UNSUPPORTED = ("func_train", "func_rotating", "func_pendulum", "func_door_rotating")
_TRIGGERS = {"trigger_teleport": TELEPORTER, "trigger_push": PAD}

NOTHING = -1
_UNSEEN = -2  # a face that says nothing of its brush

# What a face is made of is guessed from its texture, since the shader files are not available.
_RULES = [
    (re.compile(pattern), contents)
    for pattern, contents in (
        (r"(^|/)(nodraw|skip|null)$", _UNSEEN),
        (r"(^|/)(bot|monster|missile|weap(on)?)_?clip$", NOTHING),
        (r"(^|/)(player_?|full_?|metal_?)?clip\d*$", CLIP),
        (r"(^|/)(hint\w*|trigger|origin|nodrop|\w*nonsolid|donotenter|lightgrid|ladder)$", NOTHING),
        (r"(^|/)(area|cluster|anti)portal$|fog|^[*!]tele|liquids?/tele", NOTHING),
        (r"(^[*!]|liquids?\w*/|common/).*(lava|slime|acid)|(^|/)(lava|slime)$", LAVA),
        (r"^[*!]|liquids?\w*/|(^|/)water(caulk)?$", WATER),
        (r"sfx/.*(flame|beam|flare|glow)|flame[^/]*$|(^|/)decals?/", NOTHING),
    )
]
_GRATING = re.compile("grate|grill|fence|floor")  # can be seen through, but not walked through


class Solid(NamedTuple):
    hull: Hull
    contents: int
    entity: Entity


def solids_of(entities: list[Entity], reporter: Reporter) -> list[Solid]:
    shapes: list[Floats] = []
    sources: list[tuple[Entity, int, int | None]] = []  # with the line of a brush; None for a facet
    for entity in entities:
        for brush in entity.brushes:
            if (contents := _contents(entity, brush.textures, reporter)) != NOTHING:
                points = _scaled(brush.points).reshape(-1, 9)
                shapes.append(planes_through(points))
                sources.append((entity, contents, brush.line))
                _check_count(shapes, brush.line, reporter)
        for patch in entity.patches:
            contents = _contents(entity, [patch.texture], reporter)
            if contents in (SOLID, CLIP) and _is_sound(patch, reporter):
                facets = facets_of(_scaled(patch.rows))
                shapes += facets
                sources += [(entity, contents, None)] * len(facets)
                _check_count(shapes, patch.line, reporter)
        if entity.kind in _UNSUPPORTED:
            reporter.warn(entity.line, f"a {entity.kind} is not supported, and is left out")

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


def _check_count(shapes: list[Floats], line: int, reporter: Reporter) -> None:
    if len(shapes) > MOST_SOLIDS:
        raise reporter.error(line, f"a level may have at most {MOST_SOLIDS:,} brushes and facets")


def _scaled(points: object) -> Floats:
    # The points of a face need not be corners, so they may lie well outside the level.
    return np.clip(np.array(points, dtype=np.float64), -1e9, 1e9) * SCALE


def _is_sound(patch: Patch, reporter: Reporter) -> bool:
    sides = {len(patch.rows), *map(len, patch.rows)}
    is_grid = len(set(map(len, patch.rows))) == 1
    if is_grid and all(side % 2 and 3 <= side <= MOST_PATCH_SIDE for side in sides):
        return True
    rule = f"an odd number of control points each way, from 3 to {MOST_PATCH_SIDE}"
    reporter.warn(patch.line, f"this patch needs {rule}; it is left out")
    return False


def _contents(entity: Entity, textures: list[str], reporter: Reporter) -> int:
    kind = entity.kind
    if kind in _TRIGGERS:
        return _TRIGGERS[kind]
    if kind == "trigger_hurt":
        if (
            "targetname" in entity.keys
            and int(reporter.number(entity, "spawnflags", 0)) & _STARTS_OFF
        ):
            return NOTHING
        return PIT if reporter.number(entity, "dmg", 5) >= DEADLY_DAMAGE else LAVA
    if "illusionary" in kind or not (kind in _FIXED + MOVERS or kind.startswith("func_detail")):
        return NOTHING
    contents = contents_of(textures) if textures else SOLID
    return NOTHING if kind in MOVERS and contents in (WATER, LAVA) else contents


@lru_cache(maxsize=4096)
def _contents_of_face(texture: str) -> int:
    return next((contents for pattern, contents in _RULES if pattern.search(texture)), SOLID)


def contents_of(textures: list[str]) -> int:
    """SOLID, CLIP, WATER, LAVA or NOTHING."""
    faces = [_contents_of_face(texture) for texture in textures]
    for contents in (LAVA, WATER, CLIP, NOTHING):
        if contents in faces:
            return contents
    # Quake III's nodraw is not solid: it is the back of a flame, a banner or a decal.
    is_mostly_unseen = 2 * faces.count(SOLID) < len(faces)
    if is_mostly_unseen and any(texture.endswith("nodraw") for texture in textures):
        return CLIP if any(map(_GRATING.search, textures)) else NOTHING
    # Quake's bare `skip` only hides a face, and its brush still blocks.
    if all(texture.endswith("/skip") for texture in textures):
        return NOTHING
    return SOLID
