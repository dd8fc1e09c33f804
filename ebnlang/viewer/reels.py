"""Packs frames for the page, in reels that it unpacks one at a time.

A reel's outline is plain, since the timeline needs all of the match at once. The rest is
compressed, with whatever repeats from frame to frame kept once in a table.
"""

import base64
import zlib
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from ebnlang.shooter.common.scene import Scene, ThingView
from ebnlang.shooter.common.vector import Vector
from ebnlang.trace.lines import encode

_QUICK = 3  # zlib's default takes three times as long, for a fifth less


class Outline(NamedTuple):
    """What the timeline shows of one bot in one step."""

    chart: int
    selected: list[int] | None  # the modules' places in the chart; None while it is dead
    marks: list[str]


class Frame(NamedTuple):
    time: float
    scene: Scene
    shots: Sequence[Sequence[tuple[Vector, Vector]]]  # of the last few steps, the latest first
    outlines: list[Outline]
    thoughts: list[dict[str, Any]]


def pack(first: int, frames: Sequence[Frame]) -> dict[str, Any]:
    """`first` is the number of the first frame."""
    table: dict[Hashable, int] = {}

    def entered(values: Iterable[Hashable]) -> list[int]:
        return [table.setdefault(value, len(table)) for value in values]

    packed = []
    places: set[Sequence[float]] = set()
    last_things: list[ThingView] | None = None
    for _, (players, things, _, scores), shots, _, thoughts in frames:
        if things != last_things:
            last_things = things
            flat = [each._replace(location=_flat(each.location)) for each in things]
            entries = entered(flat)
            places.update(each.location for each in flat)
        people = [each._replace(location=_flat(each.location)) for each in players]
        places.update(each.location for each in people)
        packed.append(
            {
                "players": people,
                "things": entries,
                "scores": scores,
                "shots": [[_flat(start) + _flat(end) for start, end in aged] for aged in shots],
                "bots": [each | {"words": entered(each.get("words", ()))} for each in thoughts],
            }
        )
    content = zlib.compress(encode({"table": list(table), "frames": packed}), _QUICK)
    return {
        "first": first,
        "times": [frame.time for frame in frames],
        "outlines": [frame.outlines for frame in frames],
        "corners": [
            [extreme(axis) for axis in zip(*places, strict=True)] for extreme in (min, max)
        ],
        "content": base64.b64encode(content).decode(),
    }


def _flat(place: Vector) -> Any:
    return round(place[0]), round(place[1])
