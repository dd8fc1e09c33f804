"""The lines of a trace file, as docs/viewer.md describes them. None stands for "as before"."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json, to_builtins

from ebnlang.link.network import Network
from ebnlang.shooter.bot.things import Event
from ebnlang.shooter.common.scene import Floor, PlayerView, Scene, ThingView
from ebnlang.shooter.common.vector import Vector
from ebnlang.trace.records import Turn

FORMAT = "ebnlang-trace"
VERSION = 1

# JSON has no infinity, and a measure may be one.
Infinity = Literal["Infinity", "-Infinity"]

BLANK_SCENE = Scene([], [], [], {})


class Label(Struct):
    """What the first line has in every version."""

    format: str
    version: Annotated[int, Meta(ge=1)]


class BotEntry(Struct):
    name: str
    network: dict[str, Any]


class HeaderLine(Label):
    level: str
    bots: Annotated[list[BotEntry], Meta(min_length=1)]
    floors: list[Floor]


class TurnEntry(Struct, omit_defaults=True, forbid_unknown_fields=True):
    player: str | None = None
    network: dict[str, Any] | None = None
    fresh: bool = False
    # Those that changed, with None for one that is gone. Absent when there was no cycle.
    inputs: dict[str, float | Infinity | None] | None = None
    states: dict[str, str] | None = None
    commands: Sequence[tuple[str, dict[str, Any]]] = ()
    events: Sequence[Event] = ()
    route: Sequence[Vector] | None = None
    sees: Sequence[str] | None = None


class StepLine(Struct, omit_defaults=True, forbid_unknown_fields=True):
    time: float
    bots: list[TurnEntry]
    players: list[PlayerView]
    things: list[ThingView] | None = None  # those that are new or have changed
    gone: Sequence[str] = ()  # ids of things
    shots: Sequence[tuple[Vector, Vector]] = ()
    scores: dict[int, int] | None = None


def blank_turn(network: Network) -> Turn:
    """What a bot's first turn is compared with."""
    return Turn("", network, False, None, {}, route=[], sees=[])


def encode(value: object) -> bytes:
    try:
        return _encoder.encode(value)
    except UnicodeEncodeError:  # a name from a command line that was not UTF-8
        from json import dumps

        plain = to_builtins(value, enc_hook=float)
        return dumps(plain, ensure_ascii=False).encode(errors="replace")


# A behaviour may have worked out a place with numpy's numbers.
_encoder = json.Encoder(enc_hook=float)
