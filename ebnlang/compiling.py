"""From a Network to an .ebnc file."""

import io
from pathlib import Path

import numpy as np

from ebnlang.engine.layout import lower
from ebnlang.link.ebnc import pack
from ebnlang.link.network import Network, StoredArrays
from ebnlang.source.files import write_whole


def write_compiled(network: Network, path: Path) -> None:
    layout = lower(network)
    files = {}
    for name, array in layout.arrays.items():
        np.save(file := io.BytesIO(), array, allow_pickle=False)
        files[name] = file.getvalue()
    write_whole(path, pack(network, StoredArrays(layout.version, files)))
