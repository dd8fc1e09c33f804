"""From a log's bytes, in pieces of any size, to its whole lines."""

import codecs

from ebnlang.source.decoding import OPENING_BYTES, wide_encoding
from ebnlang.source.span import LINE_BREAK

_LONGEST_MARK = 4  # bytes

Line = tuple[int, str]  # its number, from 1, and its text


class LineDecoder:
    """Unlike a source file, a log is read on past damage: a crash must not cost its other lines."""

    def __init__(self) -> None:
        self._opening = b""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._is_narrow = False
        self._unfinished: list[str] = []
        self._after_return = False
        self._count = 0

    def feed(self, data: bytes, is_last: bool = False) -> list[Line]:
        if self._decoder is None:
            data = self._opening = self._opening + data
            if len(data) < _bytes_to_judge(data) and not is_last:
                return []
            encoding = wide_encoding(data)
            self._is_narrow = encoding is None
            self._decoder = codecs.getincrementaldecoder(encoding or "latin-1")("replace")
        text = self._decoder.decode(data, is_last)
        if text:  # a CR ends its line at once, so the LF of a CRLF may come later
            skips, self._after_return = self._after_return, text.endswith("\r")
            text = text.removeprefix("\n") if skips else text
        *lines, rest = LINE_BREAK.split(text + "\n" * is_last)
        if lines:
            lines[0] = "".join([*self._unfinished, lines[0]])
            self._unfinished.clear()
        if rest:
            self._unfinished.append(rest)
        first, self._count = self._count + 1, self._count + len(lines)
        return list(enumerate(map(_decode_line, lines) if self._is_narrow else lines, first))


def _bytes_to_judge(opening: bytes) -> int:
    if b"\0" in opening[:2]:  # perhaps UTF-16 with no mark, which takes longer to recognise
        return OPENING_BYTES
    return 2 if opening.isascii() else _LONGEST_MARK


def _decode_line(line: str) -> str:
    """Each line is UTF-8 or Windows-1252 by itself, since several programs may write one log.

    Running chardet on every line would be hundreds of times slower.
    """
    data = line.encode("latin-1")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
