"""The compressed form of a run of frames, which `unpack` in the page's replay.js undoes."""

import base64
import zlib
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from ebnlang.trace.lines import encode

CHUNK_STEPS = 50  # few enough to unpack within one frame of the screen
_ZLIB_LEVEL = 3  # the default takes three times as long, to save a fifth of the size

# Enters values in a chunk's table, where each is stored once, and gives their indexes.
Intern = Callable[[Iterable[Hashable]], list[int]]


class InternTable(dict[Hashable, int]):
    def __missing__(self, value: Hashable) -> int:
        self[value] = index = len(self)
        return index

    def intern(self, values: Iterable[Hashable]) -> list[int]:
        return [*map(self.__getitem__, values)]


def packed(frames: list[Any], table: InternTable) -> str:
    content = encode({"table": list(table), "frames": frames})
    return base64.b64encode(zlib.compress(content, _ZLIB_LEVEL)).decode()
