"""Follows a log that grows, and that may be missing, truncated or replaced at any moment."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from io import FileIO
from pathlib import Path

from ebnlang.bridges.score.lines import Line, LineDecoder
from ebnlang.source.errors import UserError

_CHUNK_BYTES = 2**20
_TAIL_BYTES = 4096  # of the last bytes read: if they change, the log was written anew
_POLLS_TO_CONFIRM = 3  # with a new time but the same size, before a log counts as rewritten
# A log that is held open can be read to its end after it has been moved away. But on Windows the
# game could then neither move nor replace it, so there it is open only while it has news.
HOLDS_OPEN = sys.platform != "win32"


class Follower:
    def __init__(self, path: Path, note: Callable[[str], None]) -> None:
        self.path = path
        self._note = note
        self._file: FileIO | None = None
        self._identity: os.stat_result | None = None
        self._rewind()

    def lines(self) -> Iterator[Line]:
        """The lines that have been finished since the last call."""
        try:
            if self._file:  # a log that has been moved away may still have lines for us
                yield from self._read(self._file)
            if file := self._file_with_news():
                self.close()
                self._file, status = file, os.fstat(file.fileno())
                if self._identity and not os.path.samestat(status, self._identity):
                    self._note(f"{self.path} was replaced; reading the new one")
                    self._rewind()
                self._identity = status
                yield from self._read(file)
        except OSError as error:
            raise UserError(f"cannot read {self.path}: {error.strerror}") from error
        finally:
            if not HOLDS_OPEN:
                self.close()

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    def _rewind(self) -> None:
        self._decoder = LineDecoder()
        self._offset = 0
        self._tail = b""
        self._written_at: int | None = None
        self._suspect_polls = 0

    def _file_with_news(self) -> FileIO | None:
        try:
            status = self.path.stat()
            is_same = self._identity and os.path.samestat(status, self._identity)
            is_read = (status.st_size, status.st_mtime_ns) == (self._offset, self._written_at)
            if is_same and (self._file or is_read):
                return None
            if not stat.S_ISREG(status.st_mode):  # opening a pipe could wait for ever
                raise UserError(f"cannot follow {self.path}: it is not a file")
            return FileIO(self.path)
        except FileNotFoundError:
            return None
        except PermissionError:
            if HOLDS_OPEN or not self._identity:
                raise
            return None  # Windows refuses for a moment, while the game replaces the file

    def _read(self, file: FileIO) -> Iterator[Line]:
        before = os.fstat(file.fileno())  # reading may change the time of access
        file.seek(self._offset - len(self._tail))
        if file.read(len(self._tail)) != self._tail or self._was_rewritten(before):
            self._note(f"{self.path} was truncated; reading it from the top")
            self._rewind()
            file.seek(0)
        while data := file.read(_CHUNK_BYTES):
            self._offset += len(data)
            self._tail = (self._tail + data)[-_TAIL_BYTES:]
            self._written_at = None
            yield from self._decoder.feed(data)
        status = os.fstat(file.fileno())
        if self._written_at is None and status.st_size == self._offset:
            self._written_at, self._suspect_polls = status.st_mtime_ns, 0

    def _was_rewritten(self, status: os.stat_result) -> bool:
        """A short log can be emptied and filled with the same text between two polls."""
        # `touch` sets both times, and a write only one.
        if (
            status.st_atime_ns == status.st_mtime_ns
            and self._written_at
            and not self._suspect_polls
        ):
            self._written_at = status.st_mtime_ns
        is_newer = self._written_at not in (None, status.st_mtime_ns)
        self._suspect_polls += is_newer and 0 < status.st_size == self._offset <= _TAIL_BYTES
        return self._suspect_polls >= _POLLS_TO_CONFIRM and status.st_size == self._offset
