"""Writes the small network that a new user starts from."""

import os
from pathlib import Path

from ebnlang.source.errors import UserError
from ebnlang.source.files import write_whole


def write_starter(name: str) -> Path:
    """`name` is a path, with or without its .ebn. Nothing is ever overwritten."""
    if not os.path.basename(name).removesuffix(".ebn").strip(". "):  # noqa: PTH119 - keeps a last /
        raise UserError(f"{name!r} is not a name for a file; try: ebn new scout")
    path = Path(name if name.lower().endswith(".ebn") else f"{name}.ebn")
    if os.path.lexists(path):
        raise UserError(f"{path} exists already; choose another name")
    write_whole(path, Path(__file__).with_name("starter.ebn").read_bytes())
    return path
