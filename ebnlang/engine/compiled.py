"""A network's flat arrays as bytes, for a compiled file to carry. Nothing here imports numba.

They are only a cache: whatever is stale, damaged or unsafe is ignored, and lowered afresh.
"""

import hashlib
import struct
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ebnlang.engine.kernels.tables import CYCLES_LIMIT, NO_SLOT, STRENGTHS, TABLES, TABLES_VERSION
from ebnlang.engine.lowering import (
    Arrays,
    cooling_modules,
    latches_of,
    remember_tables,
    tables_of,
    tracked_propositions,
)
from ebnlang.link.ebnc import pack
from ebnlang.link.network import Network
from ebnlang.source.files import write_whole

# The layout's version and the length of each table. The tables follow, and then a digest.
# All are in this machine's byte order, so in the other the version will not match.
_HEADER = struct.Struct(f"={1 + len(TABLES)}I")
_DIGEST_BYTES = hashlib.sha256().digest_size


def write_compiled(network: Network, path: Path, allowed: Collection[str] = ()) -> None:
    """Warnings with an `allowed` code stay silent when the file is linted."""
    write_whole(path, pack(network, store_tables, allowed))


def store_tables(network: Network, form: bytes) -> bytes:
    """The arrays, tied to `form`: the stored network that they belong with."""
    arrays = tables_of(network).values()
    body = _HEADER.pack(TABLES_VERSION, *map(len, arrays))
    body += b"".join(array.tobytes() for array in arrays)
    return body + hashlib.sha256(form + body).digest()


def offer_tables(network: Network, form: bytes, data: bytes) -> bool:
    """Let minds and crowds of this network use the stored arrays. Returns whether they will."""
    body, digest = data[:-_DIGEST_BYTES], data[-_DIGEST_BYTES:]
    if len(body) < _HEADER.size or hashlib.sha256(form + body).digest() != digest:
        return False
    version, *lengths = _HEADER.unpack_from(body)
    sizes = [length * row.itemsize for length, row in zip(lengths, TABLES.values(), strict=True)]
    if version != TABLES_VERSION or _HEADER.size + sum(sizes) != len(body):
        return False
    arrays, start = {}, _HEADER.size
    for (name, row), size in zip(TABLES.items(), sizes, strict=True):
        arrays[name] = np.frombuffer(body[start : start + size], np.uint8).copy().view(row)
        start += size
    if not (_has_the_shape_of(network, arrays) and _is_safe(arrays)):
        return False
    remember_tables(network, arrays)
    return True


def _has_the_shape_of(network: Network, arrays: Arrays) -> bool:
    private = sum(not module.uses for module in network.modules)
    lengths = {
        "options": 1,
        "settings": STRENGTHS + len(network.goals),
        "slots": len(network.givable),
        "propositions": len(tracked_propositions(network)),
        "goals": len(network.goals),
        "moods": len(network.moods),
        "modules": len(network.modules),
        "ranking": len(network.modules),
        "resources": len(network.resources) + private,
        "latches": len(latches_of(network)),
        "cooldowns": len(cooling_modules(network)),
    }
    planned = network.parameters.is_planned
    lengths |= {"steps": planned * len(network.modules), "aims": planned * len(network.goals)}
    lengths["cooldown_steps"] = planned * lengths["cooldowns"]
    runnable = bool(network.modules and network.goals)
    if not (runnable and all(len(arrays[name]) == length for name, length in lengths.items())):
        return False
    # These decide which arrays of the state exist.
    options = arrays["options"][0]
    return bool(
        options["planned"] == planned and options["learning"] == network.parameters.learning
    )


def _is_safe(arrays: Arrays) -> bool:
    """The kernels check no index, so every index in a stored file is checked here."""
    counts = {name: len(array) for name, array in arrays.items()}
    literals = 2 * counts["propositions"]
    sources = counts["modules"] + 1 + counts["pools"]
    # What each index must be below, by its field or by its table.
    ends = dict.fromkeys(["literals", "literal", "opposite"], literals)
    ends |= dict.fromkeys(["members", "needing", "opposing"], sources)
    ends |= dict.fromkeys(["module", "rank"], counts["modules"])
    ends |= dict.fromkeys(["slot", "measure"], counts["slots"])
    ends["cycles"] = CYCLES_LIMIT
    single = "setting", "claim", "goal", "resource", "proposition", "count", "step"
    ends |= {name: counts[f"{name}s"] for name in single}

    def holds(name: str, column: NDArray[Any]) -> Any:
        if name in ("cost", "miss", "expectation"):  # a negative one would make a loop endless
            return np.isfinite(column) & (column >= 0)
        if column.dtype.kind == "f":
            return ~np.isnan(column) if name in ("least", "greatest") else np.isfinite(column)
        if column.dtype.kind == "b":
            return column.view(np.uint8) <= 1
        prefix, _, table = name.partition("_")
        if prefix in ("first", "end"):
            return column <= counts[f"{table}s"]
        return (column >= (NO_SLOT if name in ("measure", "count") else 0)) & (column < ends[name])

    return all(
        holds(field or table, array[field] if field else array).all()
        for table, array in arrays.items()
        for field in array.dtype.names or [""]
    )
