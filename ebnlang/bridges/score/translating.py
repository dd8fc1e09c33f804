"""Finds the flags in a line, and translates whole files in either direction."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from ebnlang.bridges.score.lines import LineDecoder
from ebnlang.bridges.score.table import Table
from ebnlang.source.decoding import read_bytes
from ebnlang.source.errors import UserError
from ebnlang.source.files import write_whole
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
    for found in _FLAG.finditer(_COLOUR.sub("", line)):
        if found[1].upper() == kind:
            name = _NAME.fullmatch(found[2])
            yield name[1] if name else found[2]


def known_flags(line: str, table: Table, warn: Warn) -> Iterator[str]:
    for flag in flags_in(line, "FOUND"):
        if known := table.find(flag):
            yield known
        else:
            warn(table.complaint(flag))


def state_change(state: str) -> str:
    """The only script that is ever written."""
    if not _STATE.fullmatch(state):
        raise UserError(f"{quote(state)} cannot be a state: its name is ASCII letters, digits or _")
    return f"GotoState('{state}')"


def to_acts(source: Path, target: Path, table: Table, warn: Warn) -> int:
    refuse_overwriting(target, table.path)

    def acts(line: str, warn: Warn) -> Iterator[str]:
        return (table.acts[flag] for flag in known_flags(line, table, warn))

    return _translate(source, target, acts, warn)


def to_states(source: Path, target: Path, warn: Warn) -> int:
    def changes(line: str, warn: Warn) -> Iterator[str]:
        for state in flags_in(line, "SAYS"):
            try:
                yield state_change(state)
            except UserError as error:
                warn(str(error) if state else "a flag has no name")

    return _translate(source, target, changes, warn)


def at_line(path: Path, number: int, warn: Warn) -> Warn:
    return lambda message: warn(f"{path}:{number}: {message}")


def refuse_overwriting(target: Path, *inputs: Path) -> None:
    for path in inputs:
        try:
            same = target.samefile(path) and path.is_file()
        except OSError:  # one of them is not there yet
            same = os.path.realpath(target) == os.path.realpath(path)
        if same:
            raise UserError(f"cannot write {target}: this command reads that file")


def _translate(
    source: Path, target: Path, translate: Callable[[str, Warn], Iterator[str]], warn: Warn
) -> int:
    """How many lines were written."""
    data = read_bytes(source)
    refuse_overwriting(target, source)
    written = [
        f"{result}\n"
        for number, line in LineDecoder().feed(data, is_last=True)
        if "#" in line
        for result in translate(line, at_line(source, number, warn))
    ]
    write_whole(target, "".join(written))
    return len(written)
