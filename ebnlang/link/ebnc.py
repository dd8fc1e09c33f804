"""The .ebnc file: a zip of a network's JSON form and, as a cache, its flat arrays."""

import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Callable
from contextlib import suppress

from ebnlang.link.json_form import from_json, to_json
from ebnlang.link.network import Network
from ebnlang.source.errors import UserError
from ebnlang.source.limits import COMPILED_BYTES

_NETWORK, _ARRAYS = "network.json", "arrays.bin"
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


def pack(network: Network, arrays_for: Callable[[Network, bytes], bytes]) -> bytes:
    """The same network always gives the same bytes."""
    form = json.dumps(to_json(network)).encode()
    members = {_NETWORK: form, _ARRAYS: arrays_for(network, form)}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(data: bytes, name: str) -> tuple[Network, tuple[bytes, bytes] | None]:
    """The network, and any arrays with the form that they are tied to. `name` is for errors."""
    stored = None
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > COMPILED_BYTES.most:
                raise UserError(COMPILED_BYTES.refusal)
            if _NETWORK not in archive.namelist():
                raise UserError(f"it is a zip file with no {_NETWORK}, so not an .ebnc")
            form = _member(archive, _NETWORK)
            network = from_json(json.loads(form))
            with suppress(KeyError, *_DAMAGE):  # a cache is simply made again
                stored = form, _member(archive, _ARRAYS)
    except UserError as error:
        raise UserError(f"cannot read {name}: {error}") from error
    except _DAMAGE as error:
        cause = "it is damaged, or was not written by `ebn compile`; compile its source again"
        raise UserError(f"cannot read {name}: {cause}") from error
    return network, stored


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as member:  # with a size, so that a false header costs no memory
        return member.read(archive.getinfo(name).file_size + 1)
