"""What a brush is made of, from its content flags or else the names of its textures.

The games keep this in shader and texture files, which a .map does not include. Flags and the names
that the games reserve are sure. Any other name is judged by its words, which is a guess.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from ebnlang.shooter.level.kernels.level_arrays import CLIP, LAVA, SOLID, WATER

NOTHING = -1
_UNSEEN = -2  # a face that says nothing of its brush

# Quake II's, strongest first.
_CONTENT_FLAGS = (
    (0x8 | 0x10, LAVA),  # or slime
    (0x20, WATER),
    (0x10000, CLIP),
    (0x40 | 0x8000 | 0x20000 | 0x1000000, NOTHING),  # mist, area portal, monster clip, origin
)
_FLAGGED_SOLID = 0x1 | 0x2  # or a window


def _rules(*rules: tuple[str, int]) -> list[tuple[re.Pattern[str], int]]:
    return [(re.compile(pattern), contents) for pattern, contents in rules]


_LIQUIDS = r"liquids?(?![a-z])\w*/"  # a folder
_RESERVED = _rules(
    (r"(^|/)(nodraw|skip|null)$", _UNSEEN),
    (r"(^|/)(bot|monster|missile|weap(on)?)_?clip$", NOTHING),
    (r"(^|/)(player_?|full_?|metal_?)?clip\d*$", CLIP),
    (r"(^|/)(hint_?(skip|local)?\d*|trigger|origin|nodrop|donotenter|lightgrid|ladder)$", NOTHING),
    (r"nonsolid$|(^|/)(area|cluster|anti)portal$|^[*!]tele|liquids?/tele", NOTHING),
    (f"(^[*!]|{_LIQUIDS}|common/).*fog", NOTHING),
    (f"(^[*!]|{_LIQUIDS}|common/).*(lava|slime|acid)|(^|/)(lava|slime)$", LAVA),
    (f"^[*!]|{_LIQUIDS}|(^|/)water(caulk)?$", WATER),
    (r"(^|/)decals?/", NOTHING),
)
_EFFECT = re.compile(r"sfx/.*(fog|flame|beam|flare|glow)|(^|/)fogs?/|flame[^/]*$")

# Names run words together, as `greenwater` and `lavahell` do, but `lavatory` holds no lava.
_ENDING = (
    "(s|hell|dark|dense|clear|calm|deep|pool|flow|falls?|ripples?|surf(ace)?|cloud|volume"
    "|shallow|murky|dirty|clean|still|fast|slow|hot|cold|waves?|trans|warp|anim|scroll|top|plane"
    "|light|red|green|blue|brown|gr[ae]y|black|white|yellow)?(?![a-z])"
)
_WORDS = _rules(
    (f"(lava|slime|magma|sludge|nukage|ooze|(?<!pl)acid){_ENDING}", LAVA),
    (f"(?<!under)(?<!break)(water|liquid|ocean){_ENDING}", WATER),
    (f"fog{_ENDING}", NOTHING),
)
_LIQUID_LETTERS = re.compile("water|lava|slime")
_LIQUID_FOLDER = re.compile(r"(^|/)(water|lava|slime)s?/[^/]*$")
# With one of these, the name is of something that is only wet, scorched or seen in a fog.
_BUILDING = re.compile(
    "floor|flr|wall|ceil|roof|stone|brick|block|tile|metal|steel|iron|wood|plank|concrete|trim|pipe"
    "|grate|panel|door|step|stair|tank|tower|crate|barrel|sign|stain|sky"
    "|(rock|sand|dirt|grass)(?!y)|(?<!under)ground(?!water)"
)
_GRATING = re.compile("grate|grill|fence|floor")  # can be seen through, but not walked through
_NAMES = {LAVA: "lava", WATER: "water", NOTHING: "fog", SOLID: "a solid"}


class Material(NamedTuple):
    contents: int  # SOLID, CLIP, WATER, LAVA or NOTHING
    guess: str = ""  # what to warn of


def material_of(textures: list[str], flags: int = 0, is_quake: bool = False) -> Material:
    """In the first Quake's levels a liquid's name always begins with a star, so none is guessed."""
    for bits, contents in _CONTENT_FLAGS:
        if flags & bits:
            return Material(contents)
    faces = [_reserved(texture) for texture in textures]
    for contents in (LAVA, WATER, CLIP, NOTHING):
        if contents in faces:
            name = textures[faces.index(contents)]
            is_doubtful = contents in (LAVA, WATER) and "/" in name and not _telling_part(name)
            return _guess(name, contents) if is_doubtful else Material(contents)
    is_solid = flags & _FLAGGED_SOLID
    if not is_solid and any(map(_is_effect, textures)):
        return Material(NOTHING, "this brush is taken for a fog, flame or beam; it is left out")
    seen = [name for name, face in zip(textures, faces, strict=True) if face == SOLID]
    shown = [name for name in seen if not name.endswith(("caulk", "__tb_empty"))]
    guessed = Material(SOLID)
    if not is_solid and not (is_quake and "/" not in "".join(shown)):
        guessed = _by_words(shown)
    if guessed.contents != SOLID or is_solid:
        return guessed
    # Quake III's nodraw is not solid: it is the back of a flame, a banner or a decal.
    if 2 * len(seen) < len(faces) and any(texture.endswith("nodraw") for texture in textures):
        if any(map(_GRATING.search, textures)):
            return Material(CLIP)
        return Material(NOTHING, "this brush is mostly nodraw; it is left out" if shown else "")
    # Quake's bare `skip` only hides a face, and its brush still blocks.
    if textures and all(texture.endswith("/skip") for texture in textures):
        return Material(NOTHING)
    return guessed


@lru_cache(maxsize=4096)
def _reserved(texture: str) -> int:
    return next((contents for pattern, contents in _RESERVED if pattern.search(texture)), SOLID)


@lru_cache(maxsize=4096)
def _is_effect(texture: str) -> bool:
    return bool(_EFFECT.search(texture) and _telling_part(texture))


def _guess(texture: str, contents: int) -> Material:
    return Material(contents, f"the texture {texture[:60]!r} is taken for {_NAMES[contents]}")


def _by_words(textures: list[str]) -> Material:
    """A liquid or a fog shows nothing else on any face."""
    faces = [_named(texture) for texture in textures]
    if faces and SOLID not in faces:
        return _guess(textures[0], faces[0])
    for texture, face in zip(textures, faces, strict=True):
        if face in (WATER, LAVA) or _LIQUID_LETTERS.search(texture.rpartition("/")[2]):
            return _guess(texture, SOLID)
    return Material(SOLID)


@lru_cache(maxsize=4096)
def _named(texture: str) -> int:
    name = _telling_part(texture)
    if name and (folder := _LIQUID_FOLDER.search(texture)):
        name += f" {folder[2]}"
    return next((contents for pattern, contents in _WORDS if pattern.search(name)), SOLID)


@lru_cache(maxsize=4096)
def _telling_part(texture: str) -> str:
    """The name without its folder; or nothing, if it is plainly that of a solid."""
    name = texture.rpartition("/")[2]
    return "" if _BUILDING.search(name) else name
