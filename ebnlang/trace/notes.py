"""The part of a trace that any game may add: notes, and a picture of its own drawing."""

import io
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ebnlang.engine.errors import RefusalError
from ebnlang.trace.lines import GamePart, StepLine, TurnEntry

# A picture may come with every step, and the page holds them all.
MOST_PICTURE_SIDE = 4096
_PNG_LEVEL = 3  # the default takes twice as long, to save a tenth


class Notes(NamedTuple):
    notes: Sequence[str] = ()
    picture: bytes | None = None  # a PNG; None while there has been none


class _StepLine(StepLine):
    notes: Sequence[str] = ()
    picture: bytes | None = None


class NotesPart(GamePart):
    line_type: ClassVar = _StepLine
    blank_scene: ClassVar = Notes()
    version: ClassVar = 2

    def step_line(self, time: float, bots: list[TurnEntry], scene: Any, last: Any) -> StepLine:
        picture = None if scene.picture == last.picture else scene.picture
        return _StepLine(time, bots, scene.notes, picture)

    def read_scene(self, line: _StepLine, last: Notes) -> Notes:
        return Notes(line.notes, line.picture or last.picture)


def as_png(picture: ArrayLike) -> bytes:
    """From rows of pixels: grey, RGB or RGBA, as whole numbers to 255 or as floats to 1."""
    from PIL import Image

    pixels = np.asarray(picture)
    is_image = pixels.ndim == 2 or (pixels.ndim == 3 and pixels.shape[2] in (3, 4))
    if not is_image or pixels.dtype.kind not in "biuf" or not pixels.size:
        raise RefusalError(
            "a picture is an array of numbers by row, column and colour, "
            f"not one of {pixels.dtype} with the shape {pixels.shape}"
        )
    if max(pixels.shape) > MOST_PICTURE_SIDE:
        raise RefusalError(f"a picture has at most {MOST_PICTURE_SIDE:,} pixels a side")
    most = 255 if pixels.dtype.kind in "iu" else 1
    if not 0 <= pixels.min() <= pixels.max() <= most:
        raise RefusalError(f"the colours of a picture of {pixels.dtype} go from 0 to {most}")
    scaled = pixels if most == 255 else np.rint(pixels * 255.0)
    Image.fromarray(scaled.astype(np.uint8)).save(
        file := io.BytesIO(), "PNG", compress_level=_PNG_LEVEL
    )
    return file.getvalue()
