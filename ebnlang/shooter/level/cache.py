"""Keeps built levels on disk, under a digest of the file and of the code that built them."""

import hashlib
import io
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ebnlang.shooter.common.scene import Floor
from ebnlang.shooter.common.vector import Vector
from ebnlang.shooter.level.graph import Graph
from ebnlang.shooter.level.kernels.level_arrays import Geometry, Lattice
from ebnlang.shooter.level.level import Parts
from ebnlang.shooter.level.places import Flag, Item, Places, Point, Spawn
from ebnlang.source.digest import code_digest
from ebnlang.source.errors import UserError
from ebnlang.source.files import cache_folder, write_whole

_GROUPS: dict[str, Any] = {"geometry": Geometry, "lattice": Lattice, "graph": Graph}
_MASKS = ("connected", "leads_in", "led_to")


def _path_for(content: bytes) -> Path | None:
    folder = cache_folder("levels")
    code = code_digest("shooter/level", "shooter/common").encode()
    return folder and folder / f"{hashlib.sha256(code + content).hexdigest()[:32]}.level"


def store(content: bytes, parts: Parts) -> None:
    arrays: dict[str, Any] = {name: getattr(parts, name) for name in _MASKS}
    for group in _GROUPS:
        arrays |= {
            f"{group}.{name}": array for name, array in getattr(parts, group)._asdict().items()
        }
    rest = json.dumps([parts.places, parts.floors, parts.warnings, parts.brushes]).encode()
    np.savez(packed := io.BytesIO(), rest=np.frombuffer(rest, np.uint8), **arrays)
    if path := _path_for(content):
        with suppress(UserError):  # a full disk only costs the next run its time
            write_whole(path, hashlib.sha256(packed.getvalue()).digest() + packed.getvalue())


def fetch(content: bytes) -> Parts | None:
    """None unless the entry is there and whole."""
    try:
        stored = path.read_bytes() if (path := _path_for(content)) else b""
    except OSError:
        return None
    digest, packed = stored[:32], stored[32:]
    if digest != hashlib.sha256(packed).digest():
        return None
    with np.load(io.BytesIO(packed)) as archive:
        arrays = {name: array if array.ndim else array.item() for name, array in archive.items()}
    places, floors, warnings, brushes = json.loads(arrays["rest"].tobytes())
    kinds: list[Any] = [Spawn, Item, Flag, Point]
    groups: dict[str, Any] = {
        group: kind(*(arrays[f"{group}.{name}"] for name in kind._fields))
        for group, kind in _GROUPS.items()
    }
    return Parts(
        **groups,
        **{name: arrays[name] for name in _MASKS},
        places=Places(
            *(
                [kind(Vector(*at), *rest) for at, *rest in rows]
                for kind, rows in zip(kinds, places, strict=True)
            )
        ),
        floors=[
            Floor(height, [[(x, y) for x, y in ring] for ring in rings], kind)
            for height, rings, kind in floors
        ],
        warnings=[(line, message) for line, message in warnings],
        brushes=brushes,
    )
