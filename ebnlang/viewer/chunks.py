"""Packs frames for the page, in chunks that it unpacks one at a time.

A chunk's outlines are left uncompressed, since the timeline needs all of the match at once. The
rest is compressed, with whatever repeats from frame to frame kept once in a table.
"""

import base64
import zlib
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from ebnlang.trace.lines import encode
from ebnlang.viewer.game import GameView

CHUNK_STEPS = 50  # few enough to unpack within one frame of the screen
_ZLIB_LEVEL = 3  # the default takes three times as long, to save a fifth of the size


class Outline(NamedTuple):
    """What the timeline shows of one bot in one step."""

    drawing: int
    selected: list[int] | None  # the modules' indexes in the drawing; None while it is dead
    marks: list[str]


class Frame(NamedTuple):
    time: float
    scene: Any  # from the game's view
    outlines: list[Outline]
    bots: list[dict[str, Any]]


def pack(first: int, frames: Sequence[Frame], game: GameView) -> dict[str, Any]:
    """`first` is the number of the first frame."""
    table: dict[Hashable, int] = {}

    def intern(values: Iterable[Hashable]) -> list[int]:
        return [table.setdefault(value, len(table)) for value in values]

    packed, uncompressed = game.pack([frame.scene for frame in frames], intern)
    for keys, frame in zip(packed, frames, strict=True):
        keys["bots"] = [each | {"words": intern(each.get("words", ()))} for each in frame.bots]
    content = zlib.compress(encode({"table": list(table), "frames": packed}), _ZLIB_LEVEL)
    return uncompressed | {
        "first": first,
        "times": [frame.time for frame in frames],
        "outlines": [frame.outlines for frame in frames],
        "content": base64.b64encode(content).decode(),
    }
