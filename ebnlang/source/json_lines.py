"""Reads JSON Lines files whose writer may have been killed in the middle of a line."""

from typing import Any, NamedTuple

from msgspec import DecodeError, ValidationError, json

from ebnlang.source.decoding import decode

# All that msgspec raises for a bad line. A ValidationError is a DecodeError.
DECODE_ERRORS = (DecodeError, UnicodeDecodeError, RecursionError)


class JsonLines(NamedTuple):
    lines: list[tuple[int, bytes]]  # each line that is not blank, as UTF-8, after its number
    cut_off: bool  # the last line was incomplete, and has been left out


def split_json_lines(data: bytes, name: str, record: Any = Any) -> JsonLines:
    """`name` is what an error calls the file, and `record` is the type of a line after the first.

    The first line is always kept, and so is a last line of the wrong type: no interrupted write
    leaves one, so the caller must report it.
    """
    # A file as we write it is not decoded, since its last character may be cut in two.
    if not data.startswith(b'{"'):
        data = decode(data, name).encode()
    lines = [(number, line) for number, line in enumerate(data.splitlines(), 1) if line.strip()]
    try:
        if len(lines) > 1:
            json.decode(lines[-1][1], type=record)
    except DECODE_ERRORS as error:
        if not isinstance(error, ValidationError):
            return JsonLines(lines[:-1], cut_off=True)
    return JsonLines(lines, cut_off=False)
