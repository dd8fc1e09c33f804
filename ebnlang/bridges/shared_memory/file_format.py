"""The shared file's layout. ebnlang.h and docs/your-game/shared-memory.md say the same."""

import math
from enum import IntEnum
from itertools import accumulate
from mmap import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.link.network import Network

MAGIC = b"EBNCROWD"
VERSION = 1
# Each side holds a lock on one byte, which the system lets go of however the process ends.
SERVER_BYTE, GAME_BYTE = 0, 1
MESSAGE_BYTES = 256
NONE = 2**32 - 1  # in `bad_agent` and `bad_input`
# Parts begin on cache lines, so that the two sides never write to the same one.
ALIGNMENT = 64


class Command(IntEnum):
    ATTACH = 1
    DETACH = 2
    STEP = 3
    STEP_LISTED = 4
    RESET = 5
    RESET_LISTED = 6


class Status(IntEnum):
    OK = 0
    BAD_INPUT = 1
    BAD_REQUEST = 2


_PARTS = "names", "defaults", "values", "list", "selected"
HEADER = np.dtype(
    [
        ("magic", "S8"),
        *((name, "u4") for name in ("version", "agents", "inputs", "modules")),
        ("size", "u8"),
        *((f"{part}_at", "u8") for part in _PARTS),
        ("spare", "V56"),
        *((name, "u4") for name in ("request", "command", "count")),
        ("spare_for_the_game", "V52"),
        *((name, "u4") for name in ("reply", "status", "bad_agent", "bad_input")),
        ("spare_for_the_server", "V48"),
        ("message", f"S{MESSAGE_BYTES}"),
    ]
)


class FileLayout:
    def __init__(self, network: Network, agents: int) -> None:
        self._network = network
        modules, inputs = network.modules, len(network.inputs)
        names = *network.inputs, *(each.name for each in modules), *(m.action for m in modules)
        self._texts = [name.encode() + b"\0" for name in names]
        self._counts = {"agents": agents, "inputs": inputs, "modules": len(modules)}
        self._parts: dict[str, tuple[np.dtype[Any], tuple[int, ...]]] = {
            "header": (HEADER, ()),
            "names": (np.dtype("u8"), (len(names),)),
            "texts": (np.dtype("u1"), (sum(map(len, self._texts)),)),
            "defaults": (np.dtype("f8"), (inputs,)),
            "values": (np.dtype("f8"), (agents, inputs)),
            "list": (np.dtype("u4"), (agents,)),
            "selected": (np.dtype("?"), (agents, len(modules))),
        }
        self._starts, self.size = {}, 0
        for part, (dtype, shape) in self._parts.items():
            self._starts[part] = self.size
            self.size += -(-dtype.itemsize * math.prod(shape) // ALIGNMENT) * ALIGNMENT

    def view(self, memory: mmap | bytearray, part: str) -> NDArray[Any]:
        dtype, shape = self._parts[part]
        return np.ndarray(shape, dtype, memory, self._starts[part])

    def image(self) -> bytes:
        """The file as a game first finds it, with every agent's values at the defaults."""
        memory = bytearray(self.size)
        header = self.view(memory, "header")
        fields = {"magic": MAGIC, "version": VERSION, "size": self.size, **self._counts}
        fields |= {f"{part}_at": self._starts[part] for part in _PARTS}
        for name, value in fields.items():
            header[name] = value
        lengths = map(len, self._texts[:-1])
        self.view(memory, "names")[:] = list(accumulate(lengths, initial=self._starts["texts"]))
        self.view(memory, "texts")[:] = list(b"".join(self._texts))
        for part in "defaults", "values":
            self.view(memory, part)[:] = self._network.defaults
        return bytes(memory)
