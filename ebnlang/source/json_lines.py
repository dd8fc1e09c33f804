"""Reads JSON Lines files whose writer may have been killed in mid-line, or lost its power."""

from collections.abc import Callable

from msgspec import ValidationError

from ebnlang.source.decoding import decode, wide_encoding

# All that msgspec or Python's json raises for a bad line.
DECODE_ERRORS = (ValueError, RecursionError)


def split_json_lines(
    data: bytes, name: str, parse: Callable[[bytes], object]
) -> tuple[list[tuple[int, bytes]], bool]:
    """Each line that is not blank, after its number; and whether a torn last one was left out.

    `name` is what an error calls the file, and `parse` reads a line after the first. A last line
    of the wrong type is kept: no interrupted write leaves one, so the caller must report it.
    """
    data = without_padding(data)
    # A file as we write it is not decoded, since its last character may be cut in two.
    if not data.startswith(b'{"'):
        data = decode(data, name).encode()
    lines = [(number, line) for number, line in enumerate(data.splitlines(), 1) if line.strip()]
    try:
        if len(lines) > 1:
            parse(lines[-1][1])
    except DECODE_ERRORS as error:
        if not isinstance(error, ValidationError):
            return lines[:-1], True
    return lines, False


def without_padding(data: bytes) -> bytes:
    """After a power cut, a file may have its new length, with zeros for what was last written."""
    end = len(data.rstrip(b"\0"))
    if 0 < end < len(data) and (wide := wide_encoding(data)):
        end += -end % (2 if wide.startswith("utf-16") else 4)  # the last character's own zeros
    return data[:end]
