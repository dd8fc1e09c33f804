"""The state file of a run: a line that says what is being played, then a line for each match."""

import json
import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ebnlang.lab.fixtures import Fixture, Key
from ebnlang.lab.results import Played, Tally
from ebnlang.link.json_form import from_json
from ebnlang.source.decoding import decode, read_bytes
from ebnlang.source.errors import UserError
from ebnlang.source.files import write_whole
from ebnlang.source.wording import listing, too_new

VERSION = 1
FORMATS = {"tournament": "ebnlang-tournament", "tune": "ebnlang-tuning"}

_DIGESTED = {"levels": "levels", "scripts": "--with files"}


class Ledger:
    """`header` has the `settings`, the `sides` and the `code`. With no path, nothing is kept."""

    def __init__(
        self, path: Path | None, command: str, header: dict[str, Any], warn: Callable[[str], None]
    ) -> None:
        self._path = path
        self._command = command
        self._header: dict[str, Any] = {"format": FORMATS[command], "version": VERSION} | header
        self._played: dict[Key, Played] = {}
        # What the file must hold before a match is added, where it does not hold that yet.
        self._rewrite: str | None = _line(self._header)
        if path and os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a bad name)
            self._read(path, warn)

    def __len__(self) -> int:
        return len(self._played)

    def find(self, fixture: Fixture) -> Played | None:
        return self._played.get(fixture.key)

    def prepare(self) -> None:
        """Make the file ready for matches, so that none is played which could not be kept."""
        if self._path and self._rewrite is not None:
            write_whole(self._path, self._rewrite)
            self._rewrite = None

    def add(self, fixture: Fixture, a: Tally, b: Tally) -> None:
        entry = Played(fixture.level.name, fixture.seed, fixture.swapped, a, b)._asdict()
        entry |= {"a": a._asdict(), "b": b._asdict()}
        line = _line({"sides": [fixture.a.name, fixture.b.name]} | entry)
        if self._path:
            try:
                with self._path.open("ab") as file:
                    file.write(line.encode())
                    file.flush()
                    os.fsync(file.fileno())
            except OSError as error:
                raise UserError(f"cannot write {self._path}: {error.strerror}") from error
        self._take(json.loads(line))

    def _read(self, path: Path, warn: Callable[[str], None]) -> None:
        if not path.is_file():
            raise UserError(f"cannot keep the state in {path}: it is not a file")
        data = read_bytes(path)
        text = decode(data, str(path))
        lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
        if not lines:
            return
        self._check(path, lines[0][1], warn)
        for number, line in lines[1:]:
            if number == lines[-1][0] and not _is_json(line):
                lines.pop()  # the run was killed as it wrote this
                break
            with _blaming(path, number):
                self._take(json.loads(line))
        whole = "".join(f"{line}\n" for _, line in lines)
        self._rewrite = None if whole.encode() == data else whole

    def _check(self, path: Path, line: str, warn: Callable[[str], None]) -> None:
        ours = self._header
        theirs = json.loads(line) if _is_json(line) else None
        if not isinstance(theirs, dict) or theirs.get("format") != ours["format"]:
            raise UserError(f"{path} is not a state file of `ebn {self._command}`: name another")
        with _blaming(path, 1):
            if theirs["version"] > VERSION:
                raise UserError(too_new(str(path), theirs["version"], VERSION))
            changes = [
                _DIGESTED.get(key) or f"--{key} (it has {theirs['settings'][key]})"
                for key, value in ours["settings"].items()
                if theirs["settings"][key] != value
            ]
            before, now = _networks(theirs, path), _networks(ours, path)
            if changed := [name for name in before | now if before.get(name) != now.get(name)]:
                changes.append(f"networks or teams ({listing(changed)})")
            if changes:
                raise UserError(
                    f"{path} is from a run that differs in its {listing(changes)}: "
                    "name another state file, or delete this one"
                )
            if theirs["code"] != ours["code"]:
                warn(f"{path} was begun by another version of ebnlang, whose matches may differ")

    def _take(self, entry: Any) -> None:
        played = Played(
            entry["level"], entry["seed"], entry["swapped"], _tally(entry["a"]), _tally(entry["b"])
        )
        is_deathmatch = self._header["settings"]["mode"] == "dm"
        if any((side.team_score is None) != is_deathmatch for side in (played.a, played.b)):
            raise ValueError
        a, b = entry["sides"]
        self._played[a, b, played.level, played.seed, played.swapped] = played


def _tally(entry: Any) -> Tally:
    tally = Tally(**entry)
    if not all(map(math.isfinite, (*tally[:-2], tally.points, *tally.modules.values()))):
        raise ValueError
    return tally


def _networks(header: Any, path: Path) -> dict[str, Any]:
    """Compared as networks, since a later release may give them another JSON form."""
    try:
        return {name: list(map(from_json, forms)) for name, forms in header["sides"].items()}
    except UserError as error:
        raise UserError(f"{path}: {error}") from error


def _line(entry: object) -> str:
    return json.dumps(entry, separators=(",", ":")) + "\n"


def _is_json(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


@contextmanager
def _blaming(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, OverflowError, RecursionError, TypeError, ValueError):
        remedy = "delete the line to play that match again" if number > 1 else "name another file"
        raise UserError(f"{path}:{number}: this line is damaged: {remedy}") from None
