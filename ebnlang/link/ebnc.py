"""The .ebnc file: a zip of a network's JSON form and, as a cache, its flat arrays."""

import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

from ebnlang.link.json_form import from_json_text, to_json
from ebnlang.link.network import Network
from ebnlang.source.errors import UserError
from ebnlang.source.limits import COMPILED_BYTES, COMPILED_VALUES

_NETWORK, _ARRAYS, _ALLOWED = "network.json", "arrays.bin", "allowed.txt"
# What zipfile and msgspec raise for damage, which has no one type.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    OverflowError,
    RuntimeError,
    ValueError,
)


class Compiled(NamedTuple):
    network: Network
    form: bytes  # its JSON form, to which the arrays are tied
    arrays: bytes  # empty where they are missing or damaged
    allowed: frozenset[str]  # the codes of the warnings that its source silenced


def pack(
    network: Network, arrays_for: Callable[[Network, bytes], bytes], allowed: Collection[str]
) -> bytes:
    """The same network always gives the same bytes."""
    form = json.dumps(to_json(network)).encode()
    members = {_NETWORK: form, _ARRAYS: arrays_for(network, form)}
    if allowed:
        members[_ALLOWED] = "".join(f"{code}\n" for code in sorted(allowed)).encode()
    _check_values(form)  # what could not be read back is not written
    if sum(map(len, members.values())) > COMPILED_BYTES.most:
        raise UserError(COMPILED_BYTES.refusal)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(data: bytes, name: str) -> Compiled:
    """`name` is what an error calls the file."""
    arrays = allowed = b""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > COMPILED_BYTES.most:
                raise UserError(COMPILED_BYTES.refusal)
            if _NETWORK not in archive.namelist():
                raise UserError(f"it is a zip file with no {_NETWORK}, so not an .ebnc")
            form = _member(archive, _NETWORK)
            _check_values(form)
            network = from_json_text(form)
            with suppress(KeyError, *_DAMAGE):  # a cache is simply made again
                arrays = _member(archive, _ARRAYS)
            if _ALLOWED in archive.namelist():
                allowed = _member(archive, _ALLOWED)
    except UserError as error:
        raise UserError(f"cannot read {name}: {error}") from error
    except _DAMAGE as error:
        cause = "it is damaged, or was not written by `ebn compile`; compile its source again"
        raise UserError(f"cannot read {name}: {cause}") from error
    return Compiled(network, form, arrays, frozenset(allowed.decode(errors="replace").split()))


def _check_values(form: bytes) -> None:
    """Counted without parsing. Keys take no memory, and only an `expect`'s are many."""
    keys = sum(map(form.count, (b'"expect":', b'"not":', b'"for":')))
    if form.count(b'"') // 2 - keys + form.count(b"[") + form.count(b"{") > COMPILED_VALUES.most:
        raise UserError(COMPILED_VALUES.refusal)


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:  # with a size, so that a false header costs no memory
        return member.read(archive.getinfo(name).file_size + 1)
