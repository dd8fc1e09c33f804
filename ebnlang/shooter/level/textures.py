"""What a brush is made of, guessed from its textures, since the shader files are not available."""

import re
from collections.abc import Iterable
from functools import lru_cache

from ebnlang.shooter.level.kernels.level_arrays import CLIP, LAVA, SOLID, WATER

NOTHING = -1
_UNSEEN = -2  # a face that says nothing of its brush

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


@lru_cache(maxsize=4096)
def _contents_of_face(texture: str) -> int:
    return next((contents for pattern, contents in _RULES if pattern.search(texture)), SOLID)


def contents_of(textures: Iterable[str]) -> int:
    """SOLID, CLIP, WATER, LAVA or NOTHING."""
    textures = list(textures)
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
