"""From bytes, as people's editors and shells save them, to text."""

import re
from pathlib import Path

from ebnlang.source.bundled import is_bundled
from ebnlang.source.errors import UserError
from ebnlang.source.limits import Limit

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_CONTROLS = re.compile(rb"[\a\f\x1b]")  # even one makes chardet call a short sample binary
_DOS_END_OF_FILE = "\x1a"
OPENING_BYTES = 12  # the fewest whole characters in which chardet sees UTF-16 with no mark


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
    data = read_bytes(path, limit)
    return data.decode() if is_bundled(path) else decode(data, str(path))


def decode(data: bytes, name: str) -> str:
    """Line ends stay as they are. `name` is what an error calls the file."""
    encoding = detect_encoding(data)
    try:
        # chardet has checked all of a UTF-8 file but a last character that is cut short.
        text = data.decode(encoding, "replace" if "utf-8" in encoding else "strict")
    except UnicodeDecodeError as error:
        if encoding == "cp1252":
            cause = "it is a binary file, or text in neither UTF-8 nor Windows-1252"
        else:
            cause = f"it starts as {encoding.upper()} but is damaged"
        raise UserError(f"cannot read {name}: {cause} (at byte {error.start})") from error
    if "\0" in text:
        raise UserError(f"cannot read {name}: it is a binary file, not text")
    if text.startswith("ï»¿"):  # the UTF-8 mark, read as Windows-1252
        raise UserError(f"cannot read {name}: it starts as UTF-8 but is damaged")
    return text.removesuffix(_DOS_END_OF_FILE)


def detect_encoding(data: bytes) -> str:
    import chardet  # slow to import, and bundled files do not need it

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1, compat_names=False
    )
    # chardet gives None if 1% of the bytes are control characters, as in a short DOS file.
    return found["encoding"] or "cp1252"


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, judged by the opening alone so that later damage cannot hide it."""
    opening = data[: min(OPENING_BYTES, len(data) // 4 * 4)]  # no UTF-32 character is cut
    encoding = detect_encoding(_CONTROLS.sub(b" ", opening))
    return encoding if encoding.startswith(("utf-16", "utf-32")) else None
