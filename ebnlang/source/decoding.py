"""From bytes, as people's editors and shells save them, to text."""

import codecs
from pathlib import Path

from ebnlang.source.errors import UserError
from ebnlang.source.limits import Limit

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DOS_END_OF_FILE = "\x1a"
_SNIFFED_BYTES = 64  # enough to see whether every second byte is zero


class TooLargeError(UserError):
    """A file is past the limit that its reader set."""


def read_bytes(path: Path, limit: Limit | None = None) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit.most + 1 if limit else -1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    except ValueError as error:
        raise UserError(f"cannot read {str(path)!r}: no file can have that name") from error
    if limit and len(data) > limit.most:
        raise TooLargeError(f"cannot read {path}: {limit.refusal}")
    return data


def read_text(path: Path, limit: Limit | None = None) -> str:
    return decode(read_bytes(path, limit), str(path))


def decode(data: bytes, name: str) -> str:
    """Line ends stay as they are. `name` is what an error calls the file."""
    encoding = _marked_encoding(data) or _unmarked_utf16(data)
    try:
        text = data.decode(encoding) if encoding else _decode_narrow(data)
    except UnicodeDecodeError as error:
        if encoding:
            cause = f"it starts as {encoding.removesuffix('-sig').upper()} but is damaged"
        else:
            cause = "it is a binary file, or text in neither UTF-8 nor Windows-1252"
        raise UserError(f"cannot read {name}: {cause} (at byte {error.start})") from error
    if "\0" in text:
        raise UserError(f"cannot read {name}: it is a binary file, not text")
    return text.removesuffix(_DOS_END_OF_FILE)


def wide_encoding(opening: bytes) -> str | None:
    """UTF-16 or UTF-32, by a file's first bytes; None where ASCII takes one byte."""
    encoding = _marked_encoding(opening) or _unmarked_utf16(opening)
    return None if encoding == "utf-8-sig" else encoding


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:_SNIFFED_BYTES:2], data[1:_SNIFFED_BYTES:2]
    for low, high, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
        if high and all(low) and not any(high):
            return encoding
    return None


def _decode_narrow(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252")
