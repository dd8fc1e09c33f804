"""What both dialects share: lines of the form `KIND {Key value} {Key value}`."""

import re
from collections.abc import Iterable

# A line's values, by lower-case key.
Fields = dict[str, str]

LINE_END = "\r\n"  # a UT2004 server hears nothing without the CR
LONGEST_LINE = 65_536  # bytes; Pogamut's NavigationBot sends one of 4,627

_UNSAFE = re.compile(r"[{}\x00-\x1f\x7f-\x9f\u2028\u2029]")
_STAND_INS = {"{": "(", "}": ")"}


class LineSplitter:
    """Cuts a stream into lines wherever its chunks end, and skips a line that is too long."""

    def __init__(self, longest: int) -> None:
        self.overflowed = False
        self._longest = longest
        self._unfinished = b""

    def feed(self, chunk: bytes) -> list[str]:
        *lines, rest = (self._unfinished + chunk).replace(b"\r", b"\n").split(b"\n")
        # One byte over the limit is enough to know the line for too long when it ends.
        self._unfinished = rest[: self._longest + 1]
        if max(map(len, (rest, *lines))) > self._longest:
            self.overflowed = True
        return [line.decode(errors="replace") for line in lines if 0 < len(line) <= self._longest]


def parse(line: str) -> tuple[str, Fields]:
    """A line's kind in upper case, and its fields. No line fails, and none takes long."""
    fields = {}
    for piece in line.split("}")[:-1]:
        key, _, value = piece.partition("{")[2].partition(" ")
        fields[key.lower()] = value
    return line.partition("{")[0].strip(" \t\0").upper(), fields


def plain(text: str) -> str:
    """Text that cannot end a value or a line, since the protocol has no escapes."""
    return _UNSAFE.sub(lambda found: _STAND_INS.get(found[0], " "), text)


def compose(kind: str, /, **fields: object) -> str:
    """A line from keys and values; a value of None is left out."""
    pairs = (
        f" {{{key} {plain(str(value))}}}" for key, value in fields.items() if value is not None
    )
    return kind + "".join(pairs)


def encode(lines: Iterable[str]) -> bytes:
    return "".join([line + LINE_END for line in lines]).encode(errors="replace")
