"""Finds the flags in a line, translates them in either direction, and passes files through."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ebnlang.bridges.score.lines import LineDecoder
from ebnlang.bridges.score.table import PLACEHOLDER, FlagTable
from ebnlang.source.decoding import read_bytes
from ebnlang.source.errors import UserError
from ebnlang.source.files import refuse_overwriting, write_whole
from ebnlang.source.wording import quote

Warn = Callable[[str], None]

_MARKER = r"SCORE\s+(FOUND|SAYS)#"
_FLAG = re.compile(rf"{_MARKER}\s*+((?:(?!{_MARKER})[^\s\0\x1a])*+)", re.IGNORECASE)
# A name may have arguments, and may be followed by punctuation or by the next field of a record.
_NAME = re.compile(r"(\w++)(?:\([\w,]*+\))?(?:\W*+|[\"',;|\])}]*[\",|<].*)")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")  # in a log that was caught from a terminal
_STATE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def flags_in(line: str, kind: str) -> Iterator[str]:
    """The name after each `SCORE KIND#`; or, where that is no name, whatever stands there."""
    if "#" not in line:  # most lines of a log, and this is the quickest test
        return
    for found in _FLAG.finditer(_COLOUR.sub("", line)):
        if found[1].upper() == kind:
            name = _NAME.fullmatch(found[2])
            yield name[1] if name else found[2]


def known_flags(line: str, table: FlagTable, warn: Warn) -> Iterator[str]:
    for flag in flags_in(line, "FOUND"):
        if known := table.find(flag):
            yield known
        else:
            warn(table.complaint(flag))


def state_change(state: str, template: str) -> str:
    """The only script that is ever written."""
    if not _STATE.fullmatch(state):
        raise UserError(f"{quote(state)} cannot be a state: its name is ASCII letters, digits or _")
    return template.replace(PLACEHOLDER, state)


class Stage(ABC):
    """A step of the chain from the game's log back to the game: lines in, and lines out."""

    def __init__(self, table: FlagTable) -> None:
        self.table = table
        self.paths = [table.path]  # the files that it was made from

    @abstractmethod
    def read(self, line: str, warn: Warn) -> Iterable[str]: ...

    def idle(self) -> Iterable[str]:
        """What it writes unprompted."""
        return ()


class ToActs(Stage):
    def read(self, line: str, warn: Warn) -> Iterator[str]:
        return (self.table.acts[flag] for flag in known_flags(line, self.table, warn))


class ToStates(Stage):
    def read(self, line: str, warn: Warn) -> Iterator[str]:
        for state in flags_in(line, "SAYS"):
            try:
                yield state_change(state, self.table.template)
            except UserError as error:
                warn(str(error) if state else "a flag has no name")


def at_line(path: Path, number: int, warn: Warn) -> Warn:
    return lambda message: warn(f"{path}:{number}: {message}")


def translate(stage: Stage, source: Path, target: Path, warn: Warn) -> int:
    """Pass a finished file through. Gives how many lines were written."""
    data = read_bytes(source)
    refuse_overwriting(target, [source, *stage.paths])
    written = list(stage.idle())
    for number, line in LineDecoder().feed(data, is_last=True):
        written += stage.read(line, at_line(source, number, warn))
    write_whole(target, "".join(f"{line}\n" for line in written))
    return len(written)
