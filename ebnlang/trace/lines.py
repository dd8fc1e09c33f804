"""The lines of a trace file, as docs/your-game/viewer.md has them. None means "as before"."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, json, to_builtins

FORMAT = "ebnlang-trace"
VERSION = 2

# JSON has no infinity, and a measure may be one.
Infinity = Literal["Infinity", "-Infinity"]


class VersionLine(Struct):
    """What the first line has in every version."""

    format: str
    version: Annotated[int, Meta(ge=1)]


class BotEntry(Struct):
    name: str
    network: dict[str, Any]


class HeaderLine(VersionLine):
    level: str
    bots: Annotated[list[BotEntry], Meta(min_length=1)]


class TurnEntry(Struct, omit_defaults=True):
    player: str | None = None
    network: dict[str, Any] | None = None
    fresh: bool = False
    # Those that changed, with None for one that is gone. Absent when there was no cycle.
    inputs: dict[str, float | Infinity | None] | None = None
    states: dict[str, str] | None = None
    # Version 2: what else changed the mind before this cycle.
    snapshot: dict[str, Any] | None = None
    outcomes: Sequence[tuple[str, bool]] = ()


class StepLine(Struct, omit_defaults=True):
    time: float
    bots: Sequence[TurnEntry]


class GamePart(Struct):
    """The keys that a game adds to a trace. This base writes none, and skips any that it reads.

    A game's subclass has its keys of the header as fields, and extends StepLine and TurnEntry.
    `last` is always the scene or the activity of the step before, or at first the blank one.
    """

    line_type: ClassVar[type[StepLine]] = StepLine
    version: ClassVar[int] = 1  # the oldest that holds what this game writes
    blank_scene: ClassVar[Any] = None
    blank_activity: ClassVar[Any] = None

    def step_line(self, time: float, bots: list[TurnEntry], scene: Any, last: Any) -> StepLine:
        return StepLine(time, bots)

    def turn_entry(self, mind: tuple[Any, ...], activity: Any, last: Any) -> TurnEntry:
        """`mind` has the values of TurnEntry's own fields."""
        return TurnEntry(*mind)

    def read_scene(self, line: Any, last: Any) -> Any:
        return None

    def read_activity(self, entry: Any, last: Any) -> Any:
        return None


def encode_lines(records: Sequence[object]) -> bytes:
    try:
        return _encoder.encode_lines(records)
    except UnicodeEncodeError:
        return b"".join(encode(each) + b"\n" for each in records)


def encode(value: object) -> bytes:
    try:
        return _encoder.encode(value)
    except UnicodeEncodeError:  # a name from a command line that was not UTF-8
        from json import dumps

        plain = to_builtins(value, enc_hook=float)
        return dumps(plain, ensure_ascii=False).encode(errors="replace")


# A behaviour may have computed a value with numpy's numbers.
_encoder = json.Encoder(enc_hook=float)
