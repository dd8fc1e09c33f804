"""The state file of a run: a header that says what is being played, then a line for each match."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from filelock import FileLock, Timeout
from msgspec import Struct, ValidationError, convert, to_builtins

from ebnlang.lab.results import MatchResult
from ebnlang.lab.schedule import MatchKey, ScheduledMatch
from ebnlang.link.json_form import from_json
from ebnlang.source.decoding import read_bytes
from ebnlang.source.errors import UserError
from ebnlang.source.files import write_whole
from ebnlang.source.json_lines import split_json_lines
from ebnlang.source.wording import listing, too_new

VERSION = 2
FORMATS = {"tournament": "ebnlang-tournament", "tune": "ebnlang-tuning"}

# Settings that came with version 2. A run without them still writes version 1.
_OPTIONAL = ("frags",)
# Settings that are kept as digests, which a message must not show.
_DIGESTED = {"levels": "levels", "scripts": "--with files"}
_OF_A_GAME = {"scripts": "--game or --with files"}
_DAMAGE = (ValidationError, ValueError, KeyError, OverflowError, RecursionError)

Stats = TypeVar("Stats")


class StateHeader(Struct):
    """The first line, after its format and version."""

    code: str  # the versions of Python and of the code that plays
    settings: dict[str, Any]
    sides: dict[str, list[Any]]  # each player's network, in its JSON form


class _Label(Struct):
    format: Any
    version: Any = None  # checked only once the format is known to be ours


class _MatchLine(Struct, Generic[Stats]):
    sides: tuple[str, str]
    level: str
    seed: int | float  # some tools write every number as a float
    swapped: bool | int
    a: Stats
    b: Stats


class Checkpoint:
    """The matches played so far, in a file that no other run may use until `close`.

    With no path, they are kept only in memory. A file that `is_cache` was not asked for, so if
    anything goes wrong with it, the run goes on in memory.
    """

    def __init__(
        self,
        path: Path | None,
        command: str,
        header: StateHeader,
        stats: Any,
        warn: Callable[[str], None],
        is_cache: bool = False,
    ) -> None:
        self._path, self._command, self._header = path, command, header
        self._warn, self._is_cache = warn, is_cache
        self._line_type = _MatchLine[stats]
        self._results: dict[MatchKey, MatchResult] = {}
        version = VERSION if header.settings.keys() & _OPTIONAL else 1
        # What the file must hold before a match is added, or None if it holds that already.
        self._rewrite: bytes | None = _line(_Label(FORMATS[command], version), header)
        self._lock_failure: str | None = None
        with ExitStack() as stack:
            if path:
                with self._tolerating_cache_errors():
                    self._lock(path, stack)
                    self._resume(path)
            self._held = stack.pop_all()
        self._unused = set(self._results)

    def __len__(self) -> int:
        return len(self._results)

    @property
    def can_resume(self) -> bool:
        return bool(self._path and self._results)

    def find(self, match: ScheduledMatch) -> MatchResult | None:
        self._unused.discard(match.key)
        return self._results.get(match.key)

    def prepare(self) -> None:
        """Write the file now, so that no match is played whose result could not be kept."""
        if self._path and self._rewrite is not None:
            with self._tolerating_cache_errors():
                write_whole(self._path, self._rewrite)
            self._rewrite = None
        if self._path and self._lock_failure:
            self._warn(f"cannot lock {self._path} ({self._lock_failure}): let no other run use it")

    def add(self, match: ScheduledMatch, a: Any, b: Any) -> None:
        entry = _MatchLine(*match.key, a, b)
        if self._path:
            with self._tolerating_cache_errors():
                _append(self._path, _line(entry))
        self._remember(entry)

    def close(self, is_finished: bool) -> None:
        with self._held:
            # Matches that this run had no use for are those of a longer one, which may resume.
            if self._path and self._is_cache and is_finished and not self._unused:
                _remove(self._path)

    @contextmanager
    def _tolerating_cache_errors(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            if not self._is_cache:
                raise
            self._path = None
            self._warn(f"{error}. This run goes on, but only --state would let it resume.")

    def _lock(self, path: Path, stack: ExitStack) -> None:
        """The lock is a file of its own, since the state's may be replaced. A kill releases it."""
        target = Path(os.path.realpath(path))
        if not os.path.isdir(target.parent):  # noqa: PTH112 (Path.is_dir raises for a bad name)
            return  # filelock would make the folder, and `prepare` reports that it is missing
        beside = target.parent / f"{target.name}.lock"
        try:
            stack.enter_context(FileLock(beside, timeout=0))
        except Timeout:
            remedy = "" if self._is_cache else ": wait for it to end, or name another state file"
            raise UserError(f"another run is using {path}{remedy}") from None
        except OSError as error:  # a finished run in a read-only folder can still be shown
            self._lock_failure = error.strerror
        else:
            stack.callback(_remove, beside)

    def _resume(self, path: Path) -> None:
        try:
            if os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a bad name)
                self._read(path)
        except UserError:
            if not self._is_cache:
                raise
            self._results.clear()

    def _remember(self, entry: _MatchLine[Any]) -> None:
        where = entry.level, int(entry.seed), bool(entry.swapped)
        self._results[entry.sides, *where] = MatchResult(*where, entry.a, entry.b)

    def _read(self, path: Path) -> None:
        if not path.is_file():
            raise UserError(f"cannot keep the state in {path}: it is not a file")
        data = read_bytes(path)
        lines, cut_off = split_json_lines(data, str(path), json.loads)
        if not lines or (len(lines) == 1 and self._is_torn_header(lines[0][1])):
            return
        self._check_header(path, lines[0][1])
        for number, line in lines[1:]:
            with _reporting_damage(path, number):
                self._remember(_parse(line, self._line_type))
        if cut_off:
            self._warn(f"the last line of {path} is cut off or damaged, so its match is not kept")
        whole = b"".join(line + b"\n" for _, line in lines)
        self._rewrite = None if whole == data else whole

    def _is_torn_header(self, line: bytes) -> bool:
        with suppress(*_DAMAGE):
            json.loads(line)
            return False
        return line.startswith(f'{{"format":"{FORMATS[self._command]}"'.encode())

    def _check_header(self, path: Path, line: bytes) -> None:
        try:
            label = _parse(line, _Label)
        except _DAMAGE:
            label = _Label(None)
        if label.format != FORMATS[self._command]:
            raise UserError(f"{path} is not a state file of `ebn {self._command}`: name another")
        with _reporting_damage(path, 1):
            if convert(label.version, float) > VERSION:
                raise UserError(too_new(str(path), label.version, VERSION))
            ours, theirs = self._header, _parse(line, StateHeader)
            if ("game" in ours.settings) != ("game" in theirs.settings):
                raise UserError(f"{path} is from a run of another game: name another state file")
            digested = _DIGESTED | _OF_A_GAME if "game" in ours.settings else _DIGESTED
            unset = dict.fromkeys(_OPTIONAL, "none")
            found = unset | theirs.settings
            changes = [
                digested.get(key) or f"--{key} (it has {found[key]})"
                for key, value in (unset | ours.settings).items()
                if found[key] != value
            ]
        before, now = _networks(theirs, path), _networks(ours, path)
        if changed := [name for name in before | now if before.get(name) != now.get(name)]:
            changes.append(f"networks or teams ({listing(changed)})")
        if changes:
            raise UserError(
                f"{path} is from a run that differs in its {listing(changes)}: "
                "name another state file, or delete this one"
            )
        if theirs.code != ours.code:
            self._warn(
                f"{path} was begun by another version of ebnlang or of Python, "
                "whose matches may differ"
            )


def _append(path: Path, line: bytes) -> None:
    try:
        # Not "ab", which would make a deleted file again without its header.
        with path.open("r+b") as file:
            file.seek(0, os.SEEK_END)
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def _networks(header: StateHeader, path: Path) -> dict[str, Any]:
    """Compared as networks, since a later release may give them another JSON form."""
    try:
        return {name: list(map(from_json, forms)) for name, forms in header.sides.items()}
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


# These two use Python's JSON, since msgspec's refuses the name of a file that is not UTF-8.
def _line(*records: Struct) -> bytes:
    fields = {key: value for record in records for key, value in to_builtins(record).items()}
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def _parse(line: bytes, record: Any) -> Any:
    return convert(json.loads(line), record)


@contextmanager
def _reporting_damage(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        remedy = "delete the line to play that match again" if number > 1 else "name another file"
        raise UserError(f"{path}:{number}: this line is damaged: {remedy}") from None
