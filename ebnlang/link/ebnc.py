"""The .ebnc file: a zip of a network's JSON form and, as a cache, its flat arrays."""

import hashlib
import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress

from ebnlang.link.json_form import from_json, to_json
from ebnlang.link.network import Network, StoredArrays
from ebnlang.source.errors import UserError
from ebnlang.source.limits import COMPILED_BYTES

_NETWORK, _INDEX = "network.json", "arrays.json"
# What zipfile and json raise for damage, which has no one type.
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


def pack(network: Network, arrays: StoredArrays) -> bytes:
    """The same network always gives the same bytes."""
    form = json.dumps(to_json(network), ensure_ascii=True).encode()
    index = {"layout": arrays.layout_version, "sha256": _digest(form, arrays.files)}
    members = {_NETWORK: form, _INDEX: json.dumps(index).encode()}
    members |= {f"arrays/{name}.npy": data for name, data in arrays.files.items()}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(data: bytes, name: str) -> Network:
    """`name` is what an error calls the file."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > COMPILED_BYTES.most:
                raise UserError(COMPILED_BYTES.refusal)
            if _NETWORK not in archive.namelist():
                raise UserError(f"it is a zip file with no {_NETWORK}, so not an .ebnc")
            form = _member(archive, _NETWORK)
            network = from_json(json.loads(form))
            with suppress(KeyError, TypeError, *_DAMAGE):  # a cache is simply made again
                object.__setattr__(network, "stored_arrays", _arrays(archive, form))
    except UserError as error:
        raise UserError(f"cannot read {name}: {error}") from error
    except _DAMAGE as error:
        cause = "it is damaged, or was not written by `ebn compile`; compile its source again"
        raise UserError(f"cannot read {name}: {cause}") from error
    return network


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:  # with a size, so that a false header costs no memory
        return member.read(archive.getinfo(name).file_size + 1)


def _arrays(archive: zipfile.ZipFile, form: bytes) -> StoredArrays | None:
    """None unless they were made from this very network."""
    index = json.loads(_member(archive, _INDEX))
    files = {
        name.removeprefix("arrays/").removesuffix(".npy"): _member(archive, name)
        for name in archive.namelist()
        if name.startswith("arrays/") and name.endswith(".npy")
    }
    return StoredArrays(index["layout"], files) if index["sha256"] == _digest(form, files) else None


def _digest(form: bytes, files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256(form)
    for name in sorted(files):
        digest.update(name.encode() + files[name])
    return digest.hexdigest()
