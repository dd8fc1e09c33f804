"""Reads bytes as a connection does: a line that is unknown or unreadable is skipped."""

from contextlib import suppress

from ebnlang.shooter.gamebots.lines import LONGEST_LINE, LineSplitter


def read_all(read_line, *chunks):
    splitter, found = LineSplitter(LONGEST_LINE), []
    for chunk in chunks:
        for line in splitter.feed(chunk):
            with suppress(ValueError):
                found.append(read_line(line))
    return [each for each in found if each is not None]


def byte_by_byte(data):
    return [data[at : at + 1] for at in range(len(data))]
