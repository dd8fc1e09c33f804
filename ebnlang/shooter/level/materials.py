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


_RESERVED = _rules(
    (r"(^|/)(nodraw|skip|null)$", _UNSEEN),
    (r"(^|/)(bot|monster|missile|weap(on)?)_?clip$", NOTHING),
    (r"(^|/)(player_?|full_?|metal_?)?clip\d*$", CLIP),
    (r"(^|/)(hint_?(skip|local)?\d*|trigger|origin|nodrop|donotenter|lightgrid|ladder)$", NOTHING),
    (r"nonsolid$|(^|/)(area|cluster|anti)portal$|^[*!]tele|liquids?/tele", NOTHING),
    (r"(^[*!]|liquids?\w*/|common/).*fog", NOTHING),
    (r"(^[*!]|liquids?\w*/|common/).*(lava|slime|acid)|(^|/)(lava|slime)$", LAVA),
    (r"^[*!]|liquids?\w*/|(^|/)water(caulk)?$", WATER),
    (r"(^|/)decals?/", NOTHING),
)
_EFFECT = re.compile(r"sfx/.*(fog|flame|beam|flare|glow)|(^|/)fogs?/|flame[^/]*$")

# Names run words together, as `greenwater` and `lavahell` do, but `lavatory` holds no lava.
_ENDING = (
    "(s|hell|dark|dense|clear|calm|deep|pool|flow|falls?|ripples?|surf(ace)?|cloud|volume"
    "|red|green|blue|brown)?(?![a-z])"
)
_WORDS = _rules(
    (f"(lava|slime|magma|sludge|(?<!pl)acid){_ENDING}", LAVA),
    (f"(?<!under)(?<!break)(water|liquid){_ENDING}", WATER),
    (f"fog{_ENDING}", NOTHING),
)
_LIQUID_LETTERS = re.compile("water|lava|slime")
# With one of these, the name is of something that is only wet, scorched or seen in a fog.
_BUILDING = re.compile(
    "floor|flr|wall|ceil|roof|rock|stone|brick|block|tile|metal|wood|plank|concrete|ground|sand"
    "|dirt|grass|trim|pipe|grate|panel|door|step|stair|tank|tower|crate|barrel|sign|stain|sky"
)
_GRATING = re.compile("grate|grill|fence|floor")  # can be seen through, but not walked through
_NAMES = {LAVA: "lava", WATER: "water", NOTHING: "fog"}


class Material(NamedTuple):
    contents: int  # SOLID, CLIP, WATER, LAVA or NOTHING
    guess: str = ""  # what to warn of


def material_of(textures: list[str], flags: int = 0, starred: bool = False) -> Material:
    """`starred` is for Quake's own levels, where a liquid's name always begins with a star."""
    for bits, contents in _CONTENT_FLAGS:
        if flags & bits:
            return Material(contents)
    faces = [_reserved(texture) for texture in textures]
    for contents in (LAVA, WATER, CLIP, NOTHING):
        if contents in faces:
            return Material(contents)
    seen = [name for name, face in zip(textures, faces, strict=True) if face == SOLID]
    shown = [name for name in seen if not name.endswith("caulk")]
    guessed = Material(SOLID)
    if not flags & _FLAGGED_SOLID and not (starred and "/" not in "".join(shown)):
        guessed = _by_words(shown)
    if guessed.contents != SOLID:
        return guessed
    # Quake III's nodraw is not solid: it is the back of a flame, a banner or a decal.
    if 2 * len(seen) < len(faces) and any(texture.endswith("nodraw") for texture in textures):
        return Material(CLIP if any(map(_GRATING.search, textures)) else NOTHING)
    # Quake's bare `skip` only hides a face, and its brush still blocks.
    if textures and all(texture.endswith("/skip") for texture in textures):
        return Material(NOTHING)
    return guessed


@lru_cache(maxsize=4096)
def _reserved(texture: str) -> int:
    is_effect = _EFFECT.search(texture) and _telling_part(texture)
    matches = (contents for pattern, contents in _RESERVED if pattern.search(texture))
    return next(matches, NOTHING if is_effect else SOLID)


def _by_words(textures: list[str]) -> Material:
    """A liquid or a fog shows nothing else on any face."""
    faces = [_named(texture) for texture in textures]
    if faces and SOLID not in faces:
        name = _NAMES[faces[0]]
        return Material(faces[0], f"the texture {textures[0][:60]!r} is taken for {name}")
    for texture, face in zip(textures, faces, strict=True):
        if face in (WATER, LAVA) or _LIQUID_LETTERS.search(_telling_part(texture)):
            return Material(SOLID, f"the texture {texture[:60]!r} is taken for a solid")
    return Material(SOLID)


@lru_cache(maxsize=4096)
def _named(texture: str) -> int:
    name = _telling_part(texture)
    return next((contents for pattern, contents in _WORDS if pattern.search(name)), SOLID)


@lru_cache(maxsize=4096)
def _telling_part(texture: str) -> str:
    """The name without its folder; or nothing, if it is plainly that of a solid."""
    name = texture.rpartition("/")[2]
    return "" if _BUILDING.search(name) else name
