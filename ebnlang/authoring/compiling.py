"""From a Network to an .ebnc file."""

from collections.abc import Collection
from pathlib import Path

from ebnlang.engine.stored import store_layout
from ebnlang.link.ebnc import pack
from ebnlang.link.network import Network
from ebnlang.source.errors import UserError
from ebnlang.source.files import write_whole
from ebnlang.syntax.front_ends import is_compiled


def compiled_path(net: str, asked: Path | None) -> Path:
    """Beside its source, or for a bundled network in the working folder."""
    path = asked or Path(net).with_suffix(".ebnc")
    if not is_compiled(path):
        raise UserError(f"cannot write {path}: the name of a compiled network ends in .ebnc")
    return path


def write_compiled(network: Network, path: Path, allowed: Collection[str] = ()) -> None:
    """Warnings with an `allowed` code stay silent when the file is linted."""
    write_whole(path, pack(network, store_layout, allowed))
