"""A Form maps a line's keys to a record's attributes, so one table both writes and reads."""

from typing import Any, Generic, TypeVar

from ebnlang.shooter.gamebots.lines import Fields
from ebnlang.shooter.gamebots.values import Value

Record = TypeVar("Record", covariant=True)

# A key as it is written, the attribute that it fills, and its type.
Field = tuple[str, str, Value]


class Form(Generic[Record]):
    def __init__(self, kind: str, record: type[Record], *fields: Field, **defaults: Any) -> None:
        """`defaults` are for attributes that a line leaves out, or that its kind implies."""
        self.kind = kind
        self.record = record
        self._defaults = defaults
        self._writers = [(f" {{{key} ", name, value.write) for key, name, value in fields]
        self._readers = [(key.lower(), name, value.read) for key, name, value in fields]

    def write(self, record: object) -> str:
        line = self.kind
        for opening, name, write in self._writers:
            if (value := getattr(record, name)) is not None:
                line += f"{opening}{write(value)}}}"
        return line

    def read(self, fields: Fields) -> Record:
        """Raises ValueError for a bad value, or for a missing one that the record needs."""
        attributes = self._defaults.copy()
        for key, name, read in self._readers:
            if key in fields and (value := read(fields[key])) is not None:
                attributes[name] = value
        try:
            return self.record(**attributes)
        except TypeError:
            raise ValueError(f"{self.kind} lacks a value") from None
